option(LASTHIT_FUZZ "Link the libFuzzer programs; the fuzz preset has the flags that they need" OFF)

add_library(lasthit_fuzz_targets STATIC
  conversation.cpp
  readers_target.cpp
  request_target.cpp
  sound_world.cpp
  store_targets.cpp
  values_target.cpp
  websocket_target.cpp
  world_target.cpp
)
target_link_libraries(lasthit_fuzz_targets PUBLIC lasthit_net
                      PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson PkgConfig::xxhash)
target_compile_definitions(lasthit_fuzz_targets PUBLIC
  LASTHIT_TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")

lasthit_test(fuzz SOURCES inputs_test.cpp LIBRARIES lasthit_fuzz_targets)

foreach(target IN ITEMS request readers values websocket journal snapshot world)
  add_library(${target}_entry OBJECT EXCLUDE_FROM_ALL entry.cpp)
  target_link_libraries(${target}_entry PUBLIC lasthit_fuzz_targets)
  target_compile_definitions(${target}_entry PRIVATE LASTHIT_FUZZ_TARGET=${target})
  if(LASTHIT_FUZZ)
    add_executable(${target}_fuzzer)
    target_link_libraries(${target}_fuzzer PRIVATE ${target}_entry -fsanitize=fuzzer)
  endif()
endforeach()
if(LASTHIT_FUZZ)
  target_compile_options(lasthit_fuzz_targets PRIVATE -O1)
endif()
