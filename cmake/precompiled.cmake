# Every unit starts with the same standard headers and containers, so they are precompiled once.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(lasthit_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(lasthit_precompiled PRIVATE lasthit::proto)
target_precompile_headers(lasthit_precompiled PRIVATE
  <chrono> <deque> <filesystem> <functional> <map> <memory> <random> <ranges> <span>
  <lasthit/containers/map.hpp> <lasthit/proto/error.hpp> <proto/schema/requests.hpp>)

foreach(folder IN ITEMS proto server client client/cli)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets lasthit_proto)
  foreach(target IN LISTS targets)
    target_precompile_headers(${target} REUSE_FROM lasthit_precompiled)
    target_compile_options(${target} PRIVATE -fpch-preprocess) # For ccache.
  endforeach()
endforeach()
