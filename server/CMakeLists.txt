add_library(lasthit_base STATIC base/forked_snapshot.cpp base/log.cpp)
target_link_libraries(lasthit_base PUBLIC lasthit::proto
                      PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)

add_library(lasthit_world STATIC
  world/change_log.cpp
  world/combat.cpp
  world/digest.cpp
  world/effects.cpp
  world/event_log.cpp
  world/filter.cpp
  world/flag_table.cpp
  world/generator.cpp
  world/id_order.cpp
  world/modifiers.cpp
  world/monster_table.cpp
  world/ranking.cpp
  world/reads.cpp
  world/renewal.cpp
  world/search.cpp
  world/simd_filter.cpp
  world/spatial_grid.cpp
  world/standing_query.cpp
  world/world.cpp
)
target_link_libraries(lasthit_world PUBLIC lasthit::proto PRIVATE hwy::hwy PkgConfig::xxhash)

add_library(lasthit_engine STATIC
  engine/admission.cpp
  engine/engine.cpp
  engine/fingerprint.cpp
  engine/load.cpp
  engine/retries.cpp
  engine/save.cpp
  engine/writer_table.cpp
)
target_link_libraries(lasthit_engine PUBLIC lasthit_world lasthit_server_codec
                      PRIVATE PkgConfig::xxhash)

add_library(lasthit_store STATIC
  store/disk_file.cpp
  store/disk_folder.cpp
  store/folder_scan.cpp
  store/journal.cpp
  store/record_file.cpp
  store/recovery.cpp
  store/replay.cpp
  store/snapshot_file.cpp
  store/store.cpp
)
target_link_libraries(lasthit_store PUBLIC lasthit_base lasthit_engine
                      PRIVATE fmt::fmt PkgConfig::xxhash)

add_library(lasthit_rpc STATIC
  rpc/delta_view.cpp
  rpc/feeds.cpp
  rpc/methods.cpp
  rpc/publisher.cpp
  rpc/row_list.cpp
  rpc/row_writer.cpp
  rpc/service.cpp
  rpc/session.cpp
  rpc/subscriber.cpp
  rpc/windows.cpp
)
target_link_libraries(lasthit_rpc PUBLIC lasthit_store)

add_library(lasthit_net STATIC
  net/asio_runtime.cpp
  net/connection.cpp
  net/http_message.cpp
  net/http_server.cpp
  net/line_framing.cpp
  net/listener.cpp
  net/scheduler.cpp
  net/websocket_framing.cpp
  net/websocket_handshake.cpp
)
target_link_libraries(lasthit_net PUBLIC lasthit_rpc
                      PRIVATE asio Boost::headers fmt::fmt PkgConfig::nettle simdjson::simdjson
                              wslay)

add_library(lasthit_status STATIC
  status/live_page.cpp
  status/page_data.cpp
  status/prometheus.cpp
  status/routes.cpp
)
target_link_libraries(lasthit_status PUBLIC lasthit_net PRIVATE fmt::fmt)
add_subdirectory(status/page)
lasthit_embed(lasthit_status page_html ${CMAKE_CURRENT_BINARY_DIR}/status/page/index.html)

add_executable(lasthit-server inspect.cpp main.cpp options.cpp)
target_link_libraries(lasthit-server PRIVATE lasthit_status CLI11::CLI11 fmt::fmt)
