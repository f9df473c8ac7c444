add_library(lasthit_world STATIC
  world/digest.cpp
  world/generator.cpp
  world/index/kd_tree.cpp
  world/index/monster_table.cpp
  world/index/ranking.cpp
  world/index/simd_filter.cpp
  world/index/spatial_grid.cpp
  world/query/filter.cpp
  world/query/nearest_match.cpp
  world/query/query_registry.cpp
  world/query/search.cpp
  world/query/standing_query.cpp
  world/query/vicinity.cpp
  world/reads.cpp
  world/row_reader.cpp
  world/rules/chase.cpp
  world/rules/combat.cpp
  world/rules/effect_index.cpp
  world/rules/effects.cpp
  world/rules/event_log.cpp
  world/rules/movement.cpp
  world/rules/saved_walk.cpp
  world/rules/undo.cpp
  world/rules/world.cpp
  world/table/change_log.cpp
  world/table/flag_table.cpp
  world/table/id_index.cpp
  world/table/id_order.cpp
  world/table/position_column.cpp
  world/table/walk.cpp
)
# Highway includes the first again for each instruction set. The second inlines all that it can see.
set_source_files_properties(world/index/simd_filter.cpp world/rules/combat.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(lasthit_world PUBLIC lasthit::proto PRIVATE hwy::hwy)
lasthit_in_a_hurry(lasthit_world)

add_library(lasthit_engine STATIC
  engine/admission.cpp
  engine/engine.cpp
  engine/footprint.cpp
  engine/hosting.cpp
  engine/load.cpp
  engine/retries.cpp
  engine/save.cpp
  engine/transactions.cpp
  engine/view.cpp
  engine/writer_table.cpp
)
target_link_libraries(lasthit_engine PUBLIC lasthit_world lasthit_server_codec)

add_library(lasthit_script STATIC
  script/freeze.cpp
  script/json_values.cpp
  script/library.cpp
  script/patterns.cpp
  script/meter.cpp
  script/rewrite.cpp
  script/script.cpp
  script/script_host.cpp
  script/tables.cpp
  script/world_library.cpp
)
target_link_libraries(lasthit_script PUBLIC lasthit_engine
                      PRIVATE PkgConfig::lua simdjson::simdjson)
lasthit_embed(lasthit_script prelude_lua ${CMAKE_CURRENT_SOURCE_DIR}/script/prelude.lua)

add_library(lasthit_store STATIC
  store/catalog.cpp
  store/folder_scan.cpp
  store/journal.cpp
  store/kept_world.cpp
  store/record_file.cpp
  store/recovery.cpp
  store/replay.cpp
  store/snapshot_file.cpp
  store/store.cpp
  store/world_maker.cpp
)
target_link_libraries(lasthit_store PUBLIC lasthit_engine
                      PRIVATE fmt::fmt PkgConfig::xxhash)

add_library(lasthit_rpc STATIC
  rpc/credentials.cpp
  rpc/feeds.cpp
  rpc/host.cpp
  rpc/hosted_world.cpp
  rpc/methods.cpp
  rpc/metrics.cpp
  rpc/publisher.cpp
  rpc/session.cpp
  rpc/subscriber.cpp
  rpc/tickets.cpp
  rpc/window.cpp
  rpc/worker.cpp
)
target_link_libraries(lasthit_rpc PUBLIC lasthit_script lasthit_store PRIVATE fmt::fmt)
lasthit_embed(lasthit_rpc openrpc_json ${PROJECT_SOURCE_DIR}/proto/openrpc.json ONE_LINE)

lasthit_in_no_hurry(lasthit_store)
add_subdirectory(library)
if(NOT LASTHIT_BUILD_PROGRAMS)
  return()
endif()

# The rest is the server's alone.
add_library(lasthit_system STATIC
  base/forked_snapshot.cpp
  base/log.cpp
  store/disk_file.cpp
  store/disk_folder.cpp
)
target_link_libraries(lasthit_system PUBLIC lasthit::proto
                      PRIVATE lasthit_store fmt::fmt nlohmann_json::nlohmann_json spdlog::spdlog)

add_library(lasthit_host STATIC
  host/directory.cpp
  host/errands.cpp
  host/gather.cpp
  host/new_worlds.cpp
  host/pages.cpp
  host/service.cpp
  host/ticket_table.cpp
)
target_link_libraries(lasthit_host PUBLIC lasthit_rpc lasthit_system PkgConfig::nettle)

add_library(lasthit_net STATIC
  net/asio_runtime.cpp
  net/connection.cpp
  net/http_message.cpp
  net/http_server.cpp
  net/line_framing.cpp
  net/listener.cpp
  net/loop.cpp
  net/scheduler.cpp
  net/tick_queue.cpp
  net/websocket_framing.cpp
  net/websocket_handshake.cpp
)
target_link_libraries(lasthit_net PUBLIC lasthit_host
                      PRIVATE asio Boost::headers fmt::fmt PkgConfig::nettle simdjson::simdjson
                              wslay)
# Beast brings Boost.Asio, which cannot share a unit with standalone Asio.
set_source_files_properties(net/http_message.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(lasthit_status STATIC
  status/live_page.cpp
  status/page_data.cpp
  status/prometheus.cpp
  status/routes.cpp
)
target_link_libraries(lasthit_status PUBLIC lasthit_net PRIVATE fmt::fmt)
add_subdirectory(status/page)
lasthit_embed(lasthit_status page_html ${CMAKE_CURRENT_BINARY_DIR}/status/page/index.html)

add_library(lasthit_options STATIC options.cpp)
target_link_libraries(lasthit_options PRIVATE lasthit_engine CLI11::CLI11 fmt::fmt)
lasthit_runs_once(lasthit_options)

add_executable(lasthit-server inspect.cpp main.cpp)
target_link_libraries(lasthit-server PRIVATE lasthit_status lasthit_net lasthit_rpc lasthit_store
  lasthit_script lasthit_engine lasthit_world lasthit_server_codec lasthit_codec lasthit_host
  lasthit_system lasthit_options fmt::fmt)
lasthit_in_no_hurry(lasthit_system lasthit_host lasthit_status lasthit-server)
