# Reading and writing rosters, which needs no server.
add_library(lasthit_roster STATIC
  cells.cpp
  columns.cpp
  decoding.cpp
  delimited.cpp
  formula_guard.cpp
  json_records.cpp
  numbers.cpp
  problems.cpp
  roster.cpp
  roster_builder.cpp
  sheet.cpp
  whitespace.cpp
  writer.cpp
)
target_link_libraries(lasthit_roster PUBLIC lasthit::proto PRIVATE
  lasthit_cli_text lasthit_codec fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson)

target_sources(lasthit PRIVATE
  export_command.cpp files.cpp import_command.cpp import_report.cpp spawning.cpp)
target_link_libraries(lasthit PRIVATE lasthit_roster)
