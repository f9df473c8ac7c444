cmake_minimum_required(VERSION 3.25)
project(lasthit VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Keeps the health of a game's monsters, and knows the weakest")

option(LASTHIT_BUILD_PROGRAMS "Build the server and the client, beside the containers"
       ${PROJECT_IS_TOP_LEVEL})
option(LASTHIT_INSTALL "Install lasthit and its CMake package" ${PROJECT_IS_TOP_LEVEL})
option(LASTHIT_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
set(LASTHIT_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")

add_subdirectory(containers)

if(LASTHIT_BUILD_PROGRAMS)
  include(cmake/compiler.cmake)
  include(cmake/dependencies.cmake)
  include(cmake/embed.cmake)
  add_subdirectory(proto)
  add_subdirectory(server)
  add_subdirectory(client)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(cmake/precompiled.cmake)
  endif()

  option(BUILD_TESTING "Build the tests" ON)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()

if(LASTHIT_INSTALL)
  include(cmake/install.cmake)
endif()
