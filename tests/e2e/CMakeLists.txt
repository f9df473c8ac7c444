find_package(valijson REQUIRED)
add_compile_definitions(
  LASTHIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LASTHIT_PRINT_OPENRPC_PATH="$<TARGET_FILE:print_openrpc>"
  LASTHIT_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples"
  LASTHIT_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")
link_libraries(lasthit_test_support Threads::Threads)

lasthit_test(protocol
  SOURCES
    protocol/combat_test.cpp
    protocol/documents_test.cpp
    protocol/errors_test.cpp
    protocol/game_test.cpp
    protocol/methods_test.cpp
    protocol/movement_test.cpp
    protocol/refusals_test.cpp
    protocol/renewal_test.cpp
    protocol/sandbox_test.cpp
    protocol/scripts_test.cpp
    protocol/tickets_test.cpp
    protocol/transport_test.cpp
    protocol/worlds_test.cpp
  LIBRARIES valijson lasthit_proto)
add_dependencies(protocol_test print_openrpc)

lasthit_test(client
  SOURCES
    client/cli_test.cpp
    client/combat_test.cpp
    client/game_test.cpp
    client/health_test.cpp
    client/import_export_test.cpp
    client/interrupt_test.cpp
    client/keep_alive_test.cpp
    client/library_test.cpp
    client/load_test.cpp
    client/movement_test.cpp
    client/retry_test.cpp
    client/scenarios_test.cpp
    client/scripts_test.cpp
    client/streams_test.cpp
    client/token_test.cpp
    client/tutorial_test.cpp
    client/unwritable_test.cpp
    client/watch_test.cpp
    client/worlds_test.cpp
    client/zones_test.cpp
  LIBRARIES lasthit::client)

# A program of its own, since it replaces the resolver.
lasthit_test(client_lookup SOURCES client/lookup_test.cpp
  LIBRARIES lasthit::client ${CMAKE_DL_LIBS})

lasthit_test(durability
  SOURCES
    durability/data_folder_test.cpp
    durability/defaults_test.cpp
    durability/durability_test.cpp
    durability/other_users_test.cpp
    durability/releases_test.cpp
    durability/retries_test.cpp
    durability/scripts_test.cpp
    durability/worlds_test.cpp)

if(NOT LASTHIT_SANITIZE)
  set(unsanitized operations/memory_test.cpp)
endif()
lasthit_test(operations
  SOURCES
    operations/http_test.cpp
    operations/limits_test.cpp
    operations/log_test.cpp
    operations/pressure_test.cpp
    operations/startup_test.cpp
    operations/token_test.cpp
    ${unsanitized})
