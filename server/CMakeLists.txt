add_library(lasthit_world STATIC
  world/admission.cpp
  world/digest.cpp
  world/effects.cpp
  world/flag_table.cpp
  world/generator.cpp
  world/id_order.cpp
  world/matcher.cpp
  world/ranking.cpp
  world/reads.cpp
  world/roster.cpp
  world/search.cpp
  world/sieve.cpp
  world/spatial_grid.cpp
  world/world.cpp
)
target_link_libraries(lasthit_world PUBLIC lasthit::proto PRIVATE hwy::hwy PkgConfig::xxhash)

add_library(lasthit_log STATIC log.cpp)
target_link_libraries(lasthit_log PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog)

add_library(lasthit_listener STATIC listener.cpp)
target_link_libraries(lasthit_listener PUBLIC asio)

add_library(lasthit_store STATIC
  store/archive.cpp
  store/disk_folder.cpp
  store/frames.cpp
  store/frozen_world.cpp
  store/journal.cpp
  store/recovery.cpp
  store/replay.cpp
  store/snapshot.cpp
  store/store.cpp
  store/survey.cpp
)
target_link_libraries(lasthit_store PUBLIC lasthit_world Threads::Threads
                      PRIVATE lasthit_log fmt::fmt simdjson::simdjson PkgConfig::xxhash)

add_library(lasthit_service STATIC
  service/call.cpp
  service/methods.cpp
  service/scene.cpp
  service/service.cpp
  service/session.cpp
  service/subscriptions.cpp
  service/windows.cpp
)
target_link_libraries(lasthit_service PUBLIC lasthit_store lasthit_request_codec)

add_library(lasthit_net STATIC
  net/connection.cpp
  net/hub.cpp
  net/server.cpp
)
target_link_libraries(lasthit_net PUBLIC lasthit_service PRIVATE lasthit_listener lasthit_log)

add_library(lasthit_http STATIC
  http/http_message.cpp
  http/http_server.cpp
  http/live_page.cpp
  http/metrics.cpp
  http/routes.cpp
)
target_link_libraries(lasthit_http PUBLIC lasthit::proto
                      PRIVATE lasthit_codec lasthit_listener lasthit_log fmt::fmt Boost::headers)
add_subdirectory(http/page)
lasthit_embed(lasthit_http page_html ${CMAKE_CURRENT_BINARY_DIR}/http/page/index.html)

add_executable(lasthit-server inspect.cpp main.cpp options.cpp)
target_link_libraries(lasthit-server PRIVATE
  lasthit_http lasthit_net lasthit_log CLI11::CLI11 fmt::fmt)
