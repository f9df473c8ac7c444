add_library(lasthit_client STATIC address.cpp client.cpp line_socket.cpp link.cpp lookup.cpp
  notification_queue.cpp zone_merge.cpp zones.cpp)
add_library(lasthit::client ALIAS lasthit_client)
target_include_directories(lasthit_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(lasthit_client PUBLIC lasthit::proto
                      PRIVATE lasthit_codec Threads::Threads $<BUILD_INTERFACE:asio>)

# The parts of the CLI that need no server.
add_library(lasthit_cli_text STATIC cli/arguments.cpp cli/table.cpp cli/text.cpp
  watch/layout.cpp watch/picture.cpp watch/rates.cpp)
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
  load/load_command.cpp
  load/report.cpp
  load/run.cpp
  load/traffic.cpp
  load/wires.cpp
  load/world.cpp
  watch/feed.cpp
  watch/printer.cpp
  watch/screen.cpp
  watch/terminal.cpp
  watch/watch_command.cpp
)
target_link_libraries(lasthit PRIVATE
  lasthit::client lasthit_cli_text lasthit_codec CLI11::CLI11 fmt::fmt Threads::Threads asio)

add_subdirectory(roster)
