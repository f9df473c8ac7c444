# The parts of the CLI that need no server.
add_library(lasthit_cli_text STATIC arguments.cpp hp_bar.cpp table.cpp text.cpp value_text.cpp
  watch/rates.cpp watch/render.cpp)
target_link_libraries(lasthit_cli_text PUBLIC lasthit::proto PRIVATE lasthit_codec fmt::fmt)

# Reading and writing rosters, which needs none either.
add_library(lasthit_roster STATIC
  roster/advisor.cpp
  roster/cells.cpp
  roster/columns.cpp
  roster/decoding.cpp
  roster/delimited.cpp
  roster/formula_guard.cpp
  roster/header.cpp
  roster/json_records.cpp
  roster/numbers.cpp
  roster/problems.cpp
  roster/roster.cpp
  roster/roster_builder.cpp
  roster/sheet.cpp
  roster/whitespace.cpp
  roster/writer.cpp
)
target_link_libraries(lasthit_roster PUBLIC lasthit::proto PRIVATE
  lasthit_cli_text lasthit_codec csv fmt::fmt nlohmann_json::nlohmann_json unistring)

add_library(lasthit_cli STATIC
  combat_commands.cpp
  command_line.cpp
  console.cpp
  health_command.cpp
  json_views.cpp
  monster_commands.cpp
  ranking_commands.cpp
  refusal.cpp
  request_options.cpp
  server_commands.cpp
  service_token.cpp
  signals.cpp
  stream_commands.cpp
  views.cpp
  load/connections.cpp
  load/load_command.cpp
  load/report.cpp
  load/run.cpp
  load/traffic.cpp
  load/verify.cpp
  load/zone.cpp
  roster/export_command.cpp
  roster/files.cpp
  roster/import_command.cpp
  roster/reports.cpp
  roster/spawning.cpp
  watch/feed.cpp
  watch/printer.cpp
  watch/screen.cpp
  watch/terminal.cpp
  watch/watch_command.cpp
)
target_link_libraries(lasthit_cli PUBLIC lasthit::client lasthit_cli_text lasthit_codec PRIVATE
  lasthit_roster CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

add_executable(lasthit main.cpp)
target_link_libraries(lasthit PRIVATE lasthit_cli)
