// docs/tutorial.md, held against the real programs.
#include <fstream>

#include "tests/e2e/client/cli_fixture.hpp"

namespace lasthit::test {
namespace {

TEST_CASE("each command of the tutorial prints what its page shows") {
  const WithCli game(empty_world({"--flags", "Stunned"}));
  const std::string epoch = Json::parse(game.output("--json ping")).at("epoch");
  std::ifstream page(LASTHIT_SOURCE_DIR "/docs/tutorial.md");
  constexpr std::string_view prompt = "$ lasthit ";
  std::string shown;
  std::string printed;
  bool is_console = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) is_console = line == "```console";
    if (!is_console || line.starts_with("```")) continue;
    shown += line + "\n";
    if (line.starts_with(prompt)) printed += line + "\n" + game.output(line.substr(prompt.size()));
  }
  REQUIRE(contains(printed, epoch));
  CHECK(printed.replace(printed.find(epoch), epoch.size(), "…") == shown);
}

}  // namespace
}  // namespace lasthit::test
