# The library's dependencies for a platform that has none installed. They are built into it.
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -DHWY_COMPILE_ONLY_SCALAR)
  add_link_options(-fwasm-exceptions)
elseif(WIN32)
  # MinGW does not align the stack for AVX.
  add_compile_options(-mssse3 -DSIMDJSON_IMPLEMENTATION_HASWELL=0
                      -DSIMDJSON_IMPLEMENTATION_ICELAKE=0)
endif()
add_compile_options(-ffunction-sections -fdata-sections)

add_library(lasthit_headers INTERFACE)
target_include_directories(lasthit_headers SYSTEM INTERFACE ${LASTHIT_SOURCES}/include)
target_compile_definitions(lasthit_headers INTERFACE
  XXH_INLINE_ALL $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:HWY_COMPILE_ONLY_STATIC>)
foreach(name IN ITEMS hwy::hwy PkgConfig::xxhash)
  add_library(${name} ALIAS lasthit_headers)
endforeach()
link_libraries(lasthit_headers)

# As headers alone, all of fmt would go into each function that is marked `flatten`.
add_library(lasthit_fmt STATIC ${LASTHIT_SOURCES}/fmtlib/src/format.cc)
target_include_directories(lasthit_fmt SYSTEM PUBLIC ${LASTHIT_SOURCES}/fmtlib/include)
add_library(fmt::fmt ALIAS lasthit_fmt)

add_library(lasthit_simdjson STATIC ${LASTHIT_SOURCES}/simdjson/src/simdjson.cpp)
target_include_directories(lasthit_simdjson SYSTEM PUBLIC ${LASTHIT_SOURCES}/simdjson/include
                           PRIVATE ${LASTHIT_SOURCES}/simdjson/src)
add_library(simdjson::simdjson ALIAS lasthit_simdjson)

file(GLOB lua_sources ${LASTHIT_SOURCES}/lua5.4/src/*.c)
list(FILTER lua_sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib)\\.c$")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
add_library(lasthit_lua STATIC ${lua_sources})
set_target_properties(lasthit_lua PROPERTIES UNITY_BUILD OFF)
target_include_directories(lasthit_lua SYSTEM PUBLIC ${LASTHIT_SOURCES}/lua5.4/src)
add_library(PkgConfig::lua ALIAS lasthit_lua)

foreach(target IN ITEMS lasthit_fmt lasthit_simdjson lasthit_lua)
  target_compile_options(${target} PRIVATE -w)
endforeach()
