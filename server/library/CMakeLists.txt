# liblasthit. Whatever its form, it shows only the functions that lasthit.h declares.
add_library(lasthit_library OBJECT lasthit.cpp local_world.cpp options.cpp quiet_log.cpp)
target_include_directories(lasthit_library PUBLIC include)
target_link_libraries(lasthit_library PUBLIC lasthit_rpc PRIVATE fmt::fmt simdjson::simdjson)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/lasthit.h)
file(STRINGS include/lasthit.h functions REGEX "^[a-z].*lasthit_[a-z]+\\(")
string(REGEX MATCHALL "lasthit_[a-z]+\\(" functions "${functions}")
string(REPLACE "(" "" functions "${functions}")

if(EMSCRIPTEN)
  list(TRANSFORM functions PREPEND _)
  list(JOIN functions , exports)
  add_executable(lasthit_shared)
  set_target_properties(lasthit_shared PROPERTIES OUTPUT_NAME lasthit SUFFIX .mjs)
  target_link_libraries(lasthit_shared PRIVATE lasthit_library)
  # The last optimiser of Emscripten 4.0.9 fails on these exceptions at -O2.
  target_link_options(lasthit_shared PRIVATE -O1 -g0 -Wl,--strip-all --no-entry -sASSERTIONS=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sFILESYSTEM=0
    -sEXPORTED_FUNCTIONS=${exports},_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAPU32)
  return()
endif()

add_library(lasthit_shared SHARED)
add_library(lasthit::engine ALIAS lasthit_shared)
set_target_properties(lasthit_shared PROPERTIES OUTPUT_NAME lasthit SOVERSION 0 EXPORT_NAME engine)
target_link_libraries(lasthit_shared PRIVATE lasthit_library)
target_include_directories(lasthit_shared INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_options(lasthit_shared PRIVATE LINKER:--gc-sections)

if(WIN32)
  list(JOIN functions "\n" exports)
  file(CONFIGURE OUTPUT lasthit.def CONTENT "LIBRARY lasthit\nEXPORTS\n${exports}\n")
  target_sources(lasthit_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/lasthit.def)
  set_target_properties(lasthit_shared PROPERTIES PREFIX "")
  target_link_options(lasthit_shared PRIVATE -static -s)
  return()
endif()

file(CONFIGURE OUTPUT exports.map CONTENT "{ global: lasthit_*; local: *; };\n")
target_link_options(lasthit_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map LINKER:--as-needed)
if(LASTHIT_SOURCES)
  return()
endif()

# The archive holds one object, in which all other names are local.
set(archives)
foreach(name IN ITEMS rpc store script engine world server_codec codec)
  list(APPEND archives $<TARGET_FILE:lasthit_${name}>)
endforeach()
add_custom_command(OUTPUT whole.o
  COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o whole.o
          $<TARGET_OBJECTS:lasthit_library> --start-group ${archives} --end-group
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=lasthit_* whole.o
  DEPENDS lasthit_library $<TARGET_OBJECTS:lasthit_library> ${archives}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(lasthit_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/whole.o)
add_library(lasthit::engine_static ALIAS lasthit_static)
set_target_properties(lasthit_static PROPERTIES
  OUTPUT_NAME lasthit EXPORT_NAME engine_static LINKER_LANGUAGE CXX)
target_include_directories(lasthit_static INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lasthit_static INTERFACE
  -llua5.4-c++ -lsimdjson -lfmt -lhwy -lxxhash -lstdc++ -lm)
