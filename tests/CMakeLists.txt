find_package(doctest REQUIRED)

add_library(lasthit_test_main OBJECT main.cpp)
target_link_libraries(lasthit_test_main PUBLIC doctest::doctest)
target_compile_definitions(lasthit_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# lasthit_test(NAME SOURCES ... LIBRARIES ...) builds NAME_test, with one CTest test for each
# source file.
function(lasthit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE lasthit_test_main ${arg_LIBRARIES})
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(stem ${source} NAME_WE)
    if(stem MATCHES "^(.*)_test$")
      add_test(NAME ${name}.${CMAKE_MATCH_1} COMMAND ${name}_test --source-file=*/${source})
      set_tests_properties(${name}.${CMAKE_MATCH_1} PROPERTIES
        LABELS ${name} TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    endif()
  endforeach()
endfunction()

add_subdirectory(bench)

# Tests take far longer to optimise than to run.
add_compile_options(-O0)
# Clang 19 warns about the inside of libstdc++ 12's std::stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

add_executable(print_openrpc ${PROJECT_SOURCE_DIR}/scripts/openrpc.cpp)
target_link_libraries(print_openrpc PRIVATE lasthit::proto Boost::headers nlohmann_json::nlohmann_json)

add_subdirectory(support)
add_subdirectory(containers)
add_subdirectory(proto)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(e2e)
add_subdirectory(library)
add_subdirectory(model)
add_subdirectory(simulation)
add_subdirectory(consumer)
add_subdirectory(fuzz)
