// A server, and the `lasthit` program aimed at it.
#pragma once

#include "tests/support/fixture.hpp"

namespace lasthit::test {

struct WithCli : Connected {
  using Connected::Connected;

  static Arguments words(const std::string& line) {
    std::istringstream stream(line);
    return {std::istream_iterator<std::string>(stream), {}};
  }
  Outcome run(const std::string& line) const { return run_cli(server.address(), {words(line)}); }
  std::string output(const std::string& line) const {
    const Outcome outcome = run(line);
    CHECK_MESSAGE(outcome.exit_code == 0, line, ": ", outcome.err);
    return outcome.out;
  }
  Json json(const std::string& line) const { return Json::parse(output("--json " + line)); }

  /// The program is built beside the server.
  Process start(const std::string& line, const Endpoint& address) {
    const auto program =
        std::filesystem::read_symlink("/proc/" + std::to_string(server.process().id()) + "/exe");
    return {program.parent_path() / "lasthit", {words(line + " --server " + address.text())}};
  }
};

}  // namespace lasthit::test
