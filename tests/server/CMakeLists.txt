lasthit_test(server
  SOURCES
    http/routes_test.cpp
    net/tick_pacer_test.cpp
    store/store_test.cpp
    world/id_order_test.cpp
    world/ranking_test.cpp
  LIBRARIES lasthit_http lasthit_service fmt::fmt)
