# Nearly every source file starts with the same standard headers and containers, and reading them
# is over a third of the build. So they are precompiled once. ./dev lint does without, and so sees
# any include that is missing.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(lasthit_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(lasthit_precompiled PRIVATE lasthit::proto)
target_precompile_headers(lasthit_precompiled PRIVATE
  <chrono> <functional> <memory> <span> <lasthit/containers/map.hpp> <lasthit/proto/messages.hpp>)

foreach(folder IN ITEMS proto server client client/cli)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets lasthit_proto)
  foreach(target IN LISTS targets)
    target_precompile_headers(${target} REUSE_FROM lasthit_precompiled)
    target_compile_options(${target} PRIVATE -fpch-preprocess) # For ccache.
  endforeach()
endforeach()
