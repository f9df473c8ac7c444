#include "client/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <lasthit/client/fleet.hpp>
#include <lasthit/containers/guid.hpp>
#include <system_error>

#include "client/cli/service_token.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli {
namespace {

bool wants_colour() {
  return isatty(STDOUT_FILENO) == 1 && environment("NO_COLOR").empty() &&
         environment("TERM") != "dumb";
}

}  // namespace

Console::Console(TArray<Address> servers, ClientOptions options, bool json, Guards guards)
    : servers_(std::move(servers)),
      options_(std::move(options)),
      json_(json),
      colour_(wants_colour()),
      guards_(std::move(guards)) {
  // The name may lead to ::1 first, where anyone could listen.
  if (servers_.Num() == 1 && servers_[0].host == "localhost" && options_.token.empty()) {
    if (const Address numeric{.port = servers_[0].port}; is_service(numeric)) servers_[0] = numeric;
  }
}

ClientOptions Console::options() const {
  ClientOptions options = options_;
  if (!options.token.empty() || servers_.Num() > 1) return options;
  options.token = service_token(servers_[0]);
  // A client that reconnected by itself would give the token to whoever had taken the port.
  if (!options.token.empty()) options.reconnect_for = {};
  return options;
}

const Address& Console::server() const {
  if (servers_.Num() > 1) {
    throw UsageError(
        "only `lowest` can ask several servers; choose one with --server, or name a --world");
  }
  return servers_[0];
}

void Console::choose_server_of(const std::string& world) {
  if (servers_.Num() > 1)
    servers_ = {with_user_input([&] { return Fleet(servers_, options()).find(world); })};
}

void Console::enter(const std::string& world) {
  choose_server_of(world);
  options_.world = world;
}

void Console::resend_writes() { writer_ = std::string("cli-" + FGuid::NewGuid().ToString()); }

Client& Console::client() {
  if (client_) return *client_;
  ClientOptions chosen = options();
  chosen.writer = writer_;
  return client_.emplace(server(), chosen);
}

std::optional<std::string> Console::attempt(const std::function<void()>& talk) try {
  talk();
  return std::nullopt;
} catch (const ConnectionError& error) {
  client_.reset();
  return error.what();
} catch (const TimeoutError& error) {
  client_.reset();
  return error.what();
}

void Console::print(const Table& table) const {
  if (table.row_count() > 0) write(table.render(colour_));
}

void Console::print_line(std::string_view text) { write(printable(text) + '\n'); }
void Console::print_json(std::string_view json) { write(printable_json(json) + '\n'); }

void Console::warn(std::string_view text) {
  std::fprintf(stderr, "lasthit: %s\n", printable(text).c_str());
}

void Console::write(std::string_view text) {
  const WholeOutput uninterrupted;
  const bool whole = std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
  if (whole && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) throw OutputClosed();
  throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

std::string_view environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace lasthit::cli
