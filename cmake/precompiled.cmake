# Every unit starts with the same standard headers and containers, so they are precompiled. That is
# done twice, since from GCC 13 a header that is compiled with -O2 does not fit -O1.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
foreach(target IN ITEMS lasthit_precompiled lasthit_precompiled_unhurried)
  add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_link_libraries(${target} PRIVATE lasthit::proto)
  target_precompile_headers(${target} PRIVATE
    <chrono> <deque> <filesystem> <functional> <map> <memory> <random> <ranges> <span>
    <lasthit/containers/map.hpp> <lasthit/proto/error.hpp> <proto/schema/requests.hpp>)
endforeach()
lasthit_in_no_hurry(lasthit_precompiled_unhurried)

foreach(folder IN ITEMS proto server client client/cli)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets lasthit_proto)
  foreach(target IN LISTS targets)
    get_target_property(is_unhurried ${target} LASTHIT_IN_NO_HURRY)
    if(is_unhurried)
      target_precompile_headers(${target} REUSE_FROM lasthit_precompiled_unhurried)
    else()
      target_precompile_headers(${target} REUSE_FROM lasthit_precompiled)
    endif()
    target_compile_options(${target} PRIVATE -fpch-preprocess) # For ccache.
  endforeach()
endforeach()
