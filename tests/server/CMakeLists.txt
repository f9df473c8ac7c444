add_compile_definitions(LASTHIT_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")

lasthit_test(server
  SOURCES
    engine/engine_test.cpp
    engine/writer_table_test.cpp
    net/connection_test.cpp
    net/endings_test.cpp
    net/scheduler_test.cpp
    net/tick_pacer_test.cpp
    rpc/session_test.cpp
    rpc/subscriber_test.cpp
    status/routes_test.cpp
    store/disk_faults_test.cpp
    store/store_test.cpp
    world/columns_test.cpp
    world/credit_test.cpp
    world/effects_test.cpp
    world/id_index_test.cpp
    world/id_order_test.cpp
    world/ranking_test.cpp
    world/search_test.cpp
    world/simd_filter_test.cpp
    world/spatial_grid_test.cpp
    world/standing_query_test.cpp
    world/walkers_test.cpp
  LIBRARIES lasthit_status fmt::fmt hwy::hwy)

# A program of its own, since it replaces fsync.
lasthit_test(disk SOURCES store/disk_folder_test.cpp LIBRARIES lasthit_store lasthit_system)
