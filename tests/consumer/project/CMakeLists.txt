# A user's project. It fetches lasthit from GIT_URL, or else finds an installed copy.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
enable_testing()

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(lasthit GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(lasthit)
else()
  find_package(lasthit ${WANTED_VERSION} REQUIRED ${WANTED_COMPONENTS})
endif()

add_executable(use_containers use_containers.cpp)
target_link_libraries(use_containers PRIVATE lasthit::containers)

if(TARGET lasthit::client)
  add_executable(use_client use_client.cpp)
  target_link_libraries(use_client PRIVATE lasthit::client lasthit::proto)
endif()
