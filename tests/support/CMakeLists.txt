add_library(lasthit_test_support STATIC peer.cpp process.cpp programs.cpp socket.cpp)
target_link_libraries(lasthit_test_support PUBLIC doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(lasthit_test_support PUBLIC
  LASTHIT_SERVER_PATH="$<TARGET_FILE:lasthit-server>"
  LASTHIT_CLI_PATH="$<TARGET_FILE:lasthit>")
add_dependencies(lasthit_test_support lasthit-server lasthit)
