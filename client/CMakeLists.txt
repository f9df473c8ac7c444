add_library(lasthit_client STATIC address.cpp client.cpp line_socket.cpp link.cpp lookup.cpp
  notification_queue.cpp zone_merge.cpp zones.cpp)
add_library(lasthit::client ALIAS lasthit_client)
target_include_directories(lasthit_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lasthit_client PUBLIC lasthit::proto
                      PRIVATE lasthit_codec Threads::Threads $<BUILD_INTERFACE:asio>)

# The parts of the CLI that need no server.
add_library(lasthit_cli_text STATIC cli/arguments.cpp cli/table.cpp cli/text.cpp
  cli/watch/layout.cpp cli/watch/render.cpp cli/watch/rates.cpp)
target_link_libraries(lasthit_cli_text PUBLIC lasthit::proto PRIVATE fmt::fmt)

add_executable(lasthit
  cli/combat_commands.cpp
  cli/command_line.cpp
  cli/console.cpp
  cli/effect_commands.cpp
  cli/health_command.cpp
  cli/main.cpp
  cli/monster_commands.cpp
  cli/query_arguments.cpp
  cli/ranking_commands.cpp
  cli/server_commands.cpp
  cli/signals.cpp
  cli/stream_commands.cpp
  cli/views.cpp
  cli/zone_views.cpp
  cli/load/load_command.cpp
  cli/load/report.cpp
  cli/load/run.cpp
  cli/load/traffic.cpp
  cli/load/wires.cpp
  cli/load/verify.cpp
  cli/watch/feed.cpp
  cli/watch/printer.cpp
  cli/watch/screen.cpp
  cli/watch/terminal.cpp
  cli/watch/watch_command.cpp
)
target_link_libraries(lasthit PRIVATE
  lasthit::client lasthit_cli_text lasthit_codec CLI11::CLI11 fmt::fmt Threads::Threads asio)

add_subdirectory(cli/roster)
