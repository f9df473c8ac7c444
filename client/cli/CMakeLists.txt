add_library(lasthit_cli STATIC
  arguments.cpp
  combat_commands.cpp
  command_line.cpp
  console.cpp
  files.cpp
  health_command.cpp
  hp_bar.cpp
  json_views.cpp
  monster_commands.cpp
  ranking_commands.cpp
  refusal.cpp
  request_options.cpp
  server_commands.cpp
  service_token.cpp
  signals.cpp
  stream_commands.cpp
  table.cpp
  text.cpp
  value_text.cpp
  views.cpp
  load/connections.cpp
  load/load_command.cpp
  load/report.cpp
  load/run.cpp
  load/traffic.cpp
  load/verify.cpp
  load/zone.cpp
  roster/cells.cpp
  roster/columns.cpp
  roster/export_command.cpp
  roster/header.cpp
  roster/import_command.cpp
  roster/json.cpp
  roster/numbers.cpp
  roster/roster.cpp
  roster/rows.cpp
  roster/spawning.cpp
  roster/table.cpp
  roster/text.cpp
  roster/writer.cpp
  watch/feed.cpp
  watch/printer.cpp
  watch/rates.cpp
  watch/render.cpp
  watch/screen.cpp
  watch/terminal.cpp
  watch/watch_command.cpp
)
target_link_libraries(lasthit_cli PUBLIC lasthit::client lasthit_codec fmt::fmt PRIVATE
  CLI11::CLI11 csv nlohmann_json::nlohmann_json Threads::Threads unistring)
lasthit_in_no_hurry(lasthit_cli)
lasthit_runs_once(command_line.cpp)

add_executable(lasthit main.cpp)
target_link_libraries(lasthit PRIVATE lasthit_cli)
lasthit_runs_once(main.cpp)
