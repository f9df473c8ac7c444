// A server's data folder, seen from outside.
#pragma once

#include <csignal>
#include <fstream>

#include "tests/support/fixture.hpp"

namespace lasthit::test {

class DataFolder {
 public:
  using Files = std::map<std::string, std::string>;

  const std::filesystem::path& path() const { return folder_.path(); }

  /// For a server on the manual clock, which starts empty if the folder is.
  Launch launch(Arguments more = {}) const {
    more.insert(more.end(), {"--data-dir", path()});
    return empty_world(more);
  }
  /// Runs a server that is expected to end by itself.
  Outcome run(Arguments more = {}) const {
    more.insert(more.end(), {"--port", "0"});
    return run_server(launch(more));
  }

  std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path() / name, std::ios::binary).rdbuf();
    return bytes.str();
  }
  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path() / name, std::ios::binary) << bytes;
  }
  /// Each name with its contents.
  Files files() const {
    Files all;
    for (const auto& file : std::filesystem::directory_iterator(path())) {
      all[file.path().filename()] = read(file.path().filename());
    }
    return all;
  }
  /// The last name with this ending, or "".
  std::string newest(std::string_view ending) const {
    std::string last;
    for (const auto& file : files()) {
      if (file.first.ends_with(ending)) last = file.first;
    }
    return last;
  }

 private:
  TempFolder folder_;
};

/// Fails if the server had already ended, as it does on a sanitizer's report.
inline void crash(Server& server) {
  const Outcome outcome = server.stop(SIGKILL);
  CHECK_MESSAGE(outcome.exit_code == 128 + SIGKILL, outcome.err);
}

}  // namespace lasthit::test
