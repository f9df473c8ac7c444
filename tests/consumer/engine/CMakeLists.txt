# A user's project in C. It fetches lasthit from GIT_URL, or else finds an installed copy.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES C)
set(CMAKE_C_STANDARD 99)

if(GIT_URL)
  include(FetchContent)
  set(LASTHIT_BUILD_LIBRARY ON)
  FetchContent_Declare(lasthit GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(lasthit)
else()
  find_package(lasthit REQUIRED engine)
endif()

add_executable(fight fight.c)
target_link_libraries(fight PRIVATE lasthit::engine)
add_executable(fight_static fight.c)
target_link_libraries(fight_static PRIVATE lasthit::engine_static)
