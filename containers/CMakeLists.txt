add_library(lasthit_containers INTERFACE)
add_library(lasthit::containers ALIAS lasthit_containers)
target_compile_features(lasthit_containers INTERFACE cxx_std_20)
target_include_directories(lasthit_containers INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
