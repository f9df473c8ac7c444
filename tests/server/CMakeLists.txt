add_compile_definitions(LASTHIT_FIXTURES_DIR="${PROJECT_SOURCE_DIR}/tests/fixtures")

lasthit_test(server
  SOURCES
    net/tick_pacer_test.cpp
    status/routes_test.cpp
    store/store_test.cpp
    world/id_order_test.cpp
    world/ranking_test.cpp
  LIBRARIES lasthit_status fmt::fmt)
