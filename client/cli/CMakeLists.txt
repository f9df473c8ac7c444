# What the commands share, and the work of those that handle millions of rows or hits.
add_library(lasthit_cli STATIC
  arguments.cpp
  console.cpp
  data_text.cpp
  files.cpp
  hp_bar.cpp
  refusal.cpp
  service_token.cpp
  signals.cpp
  table.cpp
  text.cpp
  value_text.cpp
  load/connections.cpp
  load/horde.cpp
  load/run.cpp
  load/scratch.cpp
  load/traffic.cpp
  load/verify.cpp
  load/zone.cpp
  roster/cells.cpp
  roster/columns.cpp
  roster/header.cpp
  roster/json.cpp
  roster/numbers.cpp
  roster/roster.cpp
  roster/rows.cpp
  roster/spawning.cpp
  roster/table.cpp
  roster/text.cpp
  roster/writer.cpp
)
target_link_libraries(lasthit_cli PUBLIC lasthit::client lasthit_codec fmt::fmt PRIVATE
  csv nlohmann_json::nlohmann_json Threads::Threads unistring)

lasthit_embed(lasthit_cli horde_lua ${PROJECT_SOURCE_DIR}/examples/horde/horde.lua)
lasthit_embed(lasthit_cli drill_lua ${CMAKE_CURRENT_SOURCE_DIR}/load/drill.lua)

add_library(lasthit_commands STATIC
  combat_commands.cpp
  command_line.cpp
  health_command.cpp
  json_views.cpp
  monster_commands.cpp
  path_and_data_commands.cpp
  ranking_commands.cpp
  request_options.cpp
  script_commands.cpp
  server_commands.cpp
  stream_commands.cpp
  ticket_commands.cpp
  views.cpp
  world_commands.cpp
  world_drain.cpp
  world_transfer.cpp
  load/load_command.cpp
  load/report.cpp
  roster/export_command.cpp
  roster/import_command.cpp
  watch/feed.cpp
  watch/printer.cpp
  watch/rates.cpp
  watch/render.cpp
  watch/screen.cpp
  watch/terminal.cpp
  watch/watch_command.cpp
)
target_link_libraries(lasthit_commands PUBLIC lasthit_cli
                      PRIVATE CLI11::CLI11 PkgConfig::nettle nlohmann_json::nlohmann_json)
lasthit_runs_once(lasthit_commands)
lasthit_embed(lasthit_commands world_lua ${PROJECT_SOURCE_DIR}/client/lua/world.lua)

add_executable(lasthit main.cpp)
target_link_libraries(lasthit PRIVATE lasthit_cli lasthit_client lasthit_codec lasthit_commands)
lasthit_in_no_hurry(lasthit_client lasthit_cli lasthit)
