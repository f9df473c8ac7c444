find_package(benchmark REQUIRED)
find_package(absl REQUIRED)
find_package(Boost REQUIRED CONFIG)

add_library(lasthit_bench_main OBJECT EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(lasthit_bench_main PUBLIC benchmark::benchmark fmt::fmt)

# lasthit_bench(NAME LIBRARY...) builds NAME_bench.cpp, but only for `./dev bench NAME`.
function(lasthit_bench name)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${name}_bench.cpp)
  target_link_libraries(${name}_bench PRIVATE lasthit_bench_main ${ARGN})
endfunction()

lasthit_bench(queries lasthit_net)
lasthit_bench(strain lasthit_engine)
lasthit_bench(containers lasthit::containers absl::flat_hash_map Boost::headers)

# For suites that run the real server.
add_library(lasthit_bench_server OBJECT EXCLUDE_FROM_ALL doctest_runtime.cpp)
target_link_libraries(lasthit_bench_server PUBLIC lasthit_test_support)
lasthit_bench(store lasthit_bench_server)
lasthit_bench(sync lasthit_bench_server)
lasthit_bench(combat lasthit_bench_server)
lasthit_bench(views lasthit_bench_server)
lasthit_bench(movement lasthit_bench_server)
lasthit_bench(scripts lasthit_bench_server)
lasthit_bench(worlds lasthit_bench_server)
lasthit_bench(tcp lasthit_bench_server)
lasthit_bench(scale lasthit_bench_server)
lasthit_bench(pressure lasthit_bench_server)
lasthit_bench(ranking lasthit_world absl::btree)
