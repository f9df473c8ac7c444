// What a command works with: the server, and standard output.
#pragma once

#include <functional>
#include <lasthit/client.hpp>

#include "client/cli/refusal.hpp"
#include "client/cli/table.hpp"
#include "client/cli/usage_error.hpp"

namespace lasthit::cli {

/// Whoever read standard output has gone, as `head` does.
class OutputClosed : public std::exception {};

class Console {
 public:
  Console(TArray<Address> servers, ClientOptions options, bool json, Guards guards);

  /// One, or several zones.
  const TArray<Address>& servers() const { return servers_; }
  /// Throws UsageError if there are several.
  const Address& server() const;
  /// For a connection that is about to be made. If the user gave no token, they have the local
  /// service's, while that is who would answer.
  ClientOptions options() const;
  bool has_own_token() const { return !options_.token.empty(); }
  /// These two come before client(). Of several servers, they keep the one that has the world.
  void choose_server_of(const std::string& world);
  void enter(const std::string& world);
  /// Gives client() a writer's name, so that it outlives a cut connection. Call it before that.
  void resend_writes();
  /// Connects on first use, so that bad usage is reported without a server.
  Client& client();
  /// Runs `talk`. If that loses the server, returns why, and the next call connects afresh.
  std::optional<std::string> attempt(const std::function<void()>& talk);
  /// From --once and --epoch.
  const Guards& guards() const { return guards_; }
  bool json() const { return json_; }
  bool colour() const { return colour_; }

  /// These two are the client's, with the guards.
  auto call(const auto& request) {
    return with_user_input([&] { return client().call(request, guards_); });
  }
  std::string call_json(const auto&... request) {
    return with_user_input([&] { return client().call_json(request..., guards_); });
  }
  /// A LiveView, an EventStream or a DeathStream.
  template <typename Stream>
  Stream open(const auto& request) {
    return with_user_input([&] { return Stream(client(), request, guards_); });
  }

  /// Makes the call. Prints its result under --json, and otherwise leaves it to
  /// show(console, result).
  template <typename Request>
  void run(const Request& request,
           void (*show)(const Console&, const typename Request::Result&)) try {
    if (json_) return print_json(call_json(request));
    show(*this, call(request));
  } catch (const RpcError& error) {
    throw as_typed(error, &request, *this);
  }

  /// A table without rows prints nothing.
  void print(const Table& table) const;
  /// These two make their text printable, and end the line.
  static void print_line(std::string_view text);
  static void print_json(std::string_view json);
  /// The same on standard error, after the program's name.
  static void warn(std::string_view text);
  /// For the program's own text only. Throws OutputClosed or std::system_error.
  static void write(std::string_view text);

 private:
  TArray<Address> servers_;
  ClientOptions options_;
  std::string writer_;
  bool json_;
  bool colour_;
  Guards guards_;
  std::optional<Client> client_;
};

/// Empty if the variable is unset.
std::string_view environment(const char* name);

}  // namespace lasthit::cli
