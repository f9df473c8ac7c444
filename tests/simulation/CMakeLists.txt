add_library(lasthit_simulation STATIC simulation.cpp)
target_link_libraries(lasthit_simulation PRIVATE lasthit_net nlohmann_json::nlohmann_json)
target_compile_definitions(lasthit_simulation PRIVATE
  LASTHIT_SIMULATION_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
lasthit_embed(lasthit_simulation rules_lua ${PROJECT_SOURCE_DIR}/tests/model/rules.lua)
# The model is slow by design, so optimising pays here.
target_compile_options(lasthit_simulation PRIVATE -O1)

add_executable(simulate main.cpp)
target_link_libraries(simulate PRIVATE lasthit_simulation)

# About 40 seconds of seeds.
set(seeds 150)
if(LASTHIT_SANITIZE)
  set(seeds 15)
endif()
lasthit_test(simulation SOURCES simulation_test.cpp LIBRARIES lasthit_simulation)
target_compile_definitions(simulation_test PRIVATE
  LASTHIT_SIMULATION_SEEDS=${seeds})
