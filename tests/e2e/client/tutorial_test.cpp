// docs/tutorial.md, held against the real programs.
#include <fstream>

#include "tests/e2e/client/cli_fixture.hpp"
#include "tests/support/temp_folder.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("each command of the tutorial prints what its page shows") {
  const WithCli game(empty_world({"--flags", "Stunned"}));
  const std::string epoch = Json::parse(game.output("--json ping")).at("epoch");
  std::ifstream page(LASTHIT_SOURCE_DIR "/docs/tutorial.md");
  constexpr std::string_view prompt = "$ lasthit ";
  std::string shown;
  std::string printed;
  const TempFolder folder;
  std::string block;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      block = line.substr(3);
      continue;
    }
    if (block == "lua") std::ofstream(folder.path() / "match.lua", std::ios::app) << line << '\n';
    if (block != "console") continue;
    shown += line + "\n";
    if (!line.starts_with(prompt)) continue;
    std::string command = line.substr(prompt.size());
    if (command.ends_with(".lua")) command.insert(command.rfind(' ') + 1, folder.path() / "");
    printed += line + "\n" + game.output(command);
  }
  REQUIRE(contains(printed, epoch));
  CHECK(printed.replace(printed.find(epoch), epoch.size(), "…") == shown);
}

}  // namespace
}  // namespace lasthit::test
