find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(hwy REQUIRED)
find_package(FastFloat REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
# In the C++ build, an error unwinds the frames that it passes.
pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
if(NOT LASTHIT_BUILD_PROGRAMS)
  return()
endif()

find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
find_package(wslay REQUIRED CONFIG)
find_package(Boost 1.74 REQUIRED CONFIG)

# Standalone Asio has no CMake package.
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
add_library(asio INTERFACE IMPORTED)
target_include_directories(asio INTERFACE ${ASIO_INCLUDE_DIR})
target_compile_definitions(asio INTERFACE ASIO_NO_DEPRECATED)
target_link_libraries(asio INTERFACE Threads::Threads)

# Nor have these two.
foreach(name IN ITEMS csv unistring)
  find_library(${name}_library ${name} REQUIRED)
  add_library(${name} UNKNOWN IMPORTED)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${${name}_library})
endforeach()
