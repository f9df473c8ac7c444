#include "client/cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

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
      guards_(std::move(guards)) {}

const Address& Console::server() const {
  if (servers_.Num() > 1) {
    throw UsageError("only `lowest` can ask several servers; choose one with --server");
  }
  return servers_[0];
}

Client& Console::client() { return client_ ? *client_ : client_.emplace(server(), options_); }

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
