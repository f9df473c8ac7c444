lasthit_test(e2e
  SOURCES
    cli_test.cpp
    client_game_test.cpp
    game_test.cpp
    library_test.cpp
    methods_test.cpp
    refusals_test.cpp
    startup_test.cpp
    transport_test.cpp
  LIBRARIES lasthit_test_support lasthit::client)

lasthit_test(remote
  SOURCES client_token_test.cpp zones_test.cpp
  LIBRARIES lasthit_test_support lasthit::client)

lasthit_test(import_export SOURCES import_export_test.cpp LIBRARIES lasthit_test_support)
target_compile_definitions(import_export_test PRIVATE LASTHIT_CLI_PATH="$<TARGET_FILE:lasthit>"
  LASTHIT_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")

find_package(valijson REQUIRED)
lasthit_test(documents SOURCES documents_test.cpp LIBRARIES lasthit_test_support valijson)
target_compile_definitions(documents_test PRIVATE LASTHIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

lasthit_test(durability
  SOURCES data_folder_test.cpp durability_test.cpp
  LIBRARIES lasthit_test_support)
target_compile_definitions(durability_test PRIVATE
  LASTHIT_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")

lasthit_test(load SOURCES load_test.cpp LIBRARIES lasthit_test_support Threads::Threads)
target_compile_definitions(load_test PRIVATE LASTHIT_CLI_PATH="$<TARGET_FILE:lasthit>")

lasthit_test(watch SOURCES watch_test.cpp LIBRARIES lasthit_test_support)
target_compile_definitions(watch_test PRIVATE LASTHIT_CLI_PATH="$<TARGET_FILE:lasthit>")

set(operations_sources http_test.cpp limits_test.cpp pressure_test.cpp token_test.cpp)
if(NOT LASTHIT_SANITIZE)
  list(APPEND operations_sources memory_test.cpp)
endif()
lasthit_test(operations SOURCES ${operations_sources} LIBRARIES lasthit_test_support Threads::Threads)
