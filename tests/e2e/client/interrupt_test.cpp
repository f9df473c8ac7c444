// Ctrl-C in the commands that run until it comes.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>

#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

/// Short of the 10 s after which a command stops waiting for the server by itself.
constexpr std::chrono::seconds promptly{7};

Launch aimed_at(const Endpoint& server, const Arguments& arguments) {
  return {.arguments = arguments, .environment = {{"LASTHIT_SERVER", server.text()}}};
}

void check_quits(Process& command, int signal) {
  command.signal(signal);
  const Outcome outcome = command.wait(promptly);
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.err == "");
}

void check_quits_before_an_answer(const Arguments& arguments, int signal) {
  INFO(arguments[0], " and signal ", signal);
  Listener frozen;
  frozen.listen();
  Process command(LASTHIT_CLI_PATH, aimed_at(frozen.address(), arguments));
  Socket mock = frozen.accept();
  mock.read_line();
  check_quits(command, signal);
  CHECK(command.out() == "");
}

TEST_CASE("Ctrl-C and SIGTERM end the wait for a server's first answer") {
  for (const Arguments& arguments :
       {Arguments{"subscribe"}, {"deaths", "--follow"}, {"watch"}, {"load"}}) {
    for (const int signal : {SIGINT, SIGTERM}) check_quits_before_an_answer(arguments, signal);
  }
}

TEST_CASE("SIGHUP ends subscribe and deaths --follow with exit 0") {
  std::signal(SIGHUP, SIG_DFL);  // The tests may run under nohup.
  check_quits_before_an_answer({"subscribe"}, SIGHUP);
  check_quits_before_an_answer({"deaths", "--follow"}, SIGHUP);
}

TEST_CASE("Ctrl-C ends the wait for a server that froze later") {
  Connected game;
  Listener proxy;
  proxy.listen();
  Process command(LASTHIT_CLI_PATH, aimed_at(proxy.address(), {"subscribe"}));
  Socket mock = proxy.accept();
  mock.send_line(game.peer.exchange(mock.read_line()).dump());
  CHECK(contains(mock.read_line(), "ping"));
  check_quits(command, SIGINT);
  CHECK(command.out() == "tick 0: 0 monsters\n");
}

TEST_CASE("Ctrl-C lets a line that is half written finish, unless it comes twice") {
  const Server server({.arguments = {"--monsters", "10000", "--tick-rate", "0"}});
  const TempFolder folder;
  const std::string path = folder.path() / "pipe";
  checked(::mkfifo(path.c_str(), 0600), "mkfifo");
  const Descriptor pipe(checked(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), "open"));
  Process command("/bin/sh", aimed_at(server.address(),
                                      {"-c", R"(exec "$0" subscribe --json --count 10000 >"$1")",
                                       LASTHIT_CLI_PATH, path}));
  REQUIRE(wait_until([&] {
    int waiting = 0;
    return ::ioctl(pipe.get(), FIONREAD, &waiting) == 0 && waiting > 0;
  }));
  command.signal(SIGINT);
  SUBCASE("once") {
    std::string line;
    REQUIRE(wait_until([&] {
      std::array<char, 65'536> chunk{};
      const ssize_t size = ::read(pipe.get(), chunk.data(), chunk.size());
      if (size > 0) line.append(chunk.data(), static_cast<size_t>(size));
      return size == 0;
    }));
    REQUIRE(line.ends_with('\n'));
    CHECK(Json::parse(line).at("monsters").size() == 10'000);
  }
  SUBCASE("twice") { command.signal(SIGTERM); }
  CHECK(command.wait().exit_code == 0);
}

}  // namespace
}  // namespace lasthit::test
