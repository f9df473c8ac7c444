// The commands for paths, and for the world's own data.
#include <fmt/format.h>

#include "client/cli/request_options.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"

namespace lasthit::cli {
namespace {

void show_path_set(const Console& /*console*/, const TickResult& result) {
  print_summary(result.tick, "the path is set");
}

void show_path_removed(const Console& /*console*/, const RemovePathResult& result) {
  print_summary(result.tick, "removed " + counted(result.removed, "path"));
}

void show_paths(const Console& console, const ListPathsResult& result) {
  Table table({{"NAME"}, {"LENGTH", Align::Right}, {"POINTS"}});
  for (const Path& path : result.paths)
    table.add({{path.name}, {fmt::format("{:g}", path.length)}, {points_text(path.points)}});
  console.print(table);
  print_summary(result.tick, counted(result.paths.Num(), "path"));
}

void show_data_set(const Console& /*console*/, const TickResult& result) {
  print_summary(result.tick, "the data is set");
}

void show_data(const Console& console, const GetDataResult& result) {
  print_data(console, result.tick, result.data);
}

}  // namespace

TArray<Command> path_and_data_commands() {
  const Option path_name{"NAME", "", "The path's name", Occurs::Required};
  return {
      command_for<SetPath>(
          show_path_set,
          {.examples = {"path set lane 0,10 190,10 190,55"},
           .options = {path_name, {"POINTS", "", "Each X,Y or X,Y,Z", Occurs::OneOrMore}}}),
      command_for<RemovePath>(show_path_removed,
                              {.examples = {"path remove lane"}, .options = {path_name}}),
      command_for<ListPaths>(show_paths, {.examples = {"path list"}}),
      command_for<SetData>(show_data_set,
                           {.examples = {"data set lives=20 map=marsh", "data set --unset map"},
                            .options = {{"DATA", "", "Each NAME=VALUE", Occurs::Any}}}),
      command_for<GetData>(show_data, {.examples = {"data get", "data get lives wave"},
                                       .options = {{"NAMES", "", "By default all", Occurs::Any}}}),
  };
}

}  // namespace lasthit::cli
