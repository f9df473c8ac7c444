#include "server/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/version.hpp>

#include "proto/codec/flag_text.hpp"
#include "proto/codec/token.hpp"
#include "proto/schema/bad_member.hpp"
#include "server/base/ip_address.hpp"

namespace lasthit {
namespace {

// A validator answers with nothing, or with its complaint.

std::string must_be(std::string_view wanted, std::string_view text) {
  return fmt::format("must be {}, not {}", wanted, quoted(text));
}

/// Of a flag that is given several times, only the last value counts, and only that is checked.
CLI::Validator on_last(std::function<std::string(std::string&)> validate) {
  return CLI::Validator(MoveTemp(validate), "").application_index(0);
}

/// Rewrites the text, since CLI11's own conversion would read 010 as octal.
template <typename Number>
CLI::Validator number(Number least, Number most) {
  return on_last([=](std::string& text) {
    if (Number value{};
        parse_decimal(text, value) == std::errc{} && value >= least && value <= most) {
      text = fmt::to_string(value);
      return std::string();
    }
    const char* const kind = std::is_integral_v<Number> ? "a whole number" : "a number";
    return must_be(fmt::format("{} from {} to {}", kind, least, most), text);
  });
}

CLI::Validator among(std::vector<std::string> choices) {
  return on_last([choices = MoveTemp(choices)](const std::string& text) {
    if (std::ranges::find(choices, text) != choices.end()) return std::string();
    return must_be(fmt::format("one of {}", fmt::join(choices, ", ")), text);
  });
}

std::string truth(const std::string& text) {
  const TArray<FString> words{"1", "true", "yes", "on", "0", "false", "no", "off"};
  return words.Contains(text) ? "" : must_be("1 or 0", text);
}

std::string address(const std::string& text) {
  return is_loopback(text).has_value() ? "" : must_be("an IP address", text);
}

std::string path(const std::string& text) { return text.empty() ? must_be("a path", text) : ""; }

std::string tick_rate(const std::string& text) {
  double rate = 0;
  const bool slow = parse_decimal(text, rate) == std::errc{} && rate > 0 && rate < 0.001;
  return slow ? must_be("0, or 0.001 or more", text) : number(0.0, 1'000.0)(text);
}

/// A browser writes an origin with no slash at its end, and without its scheme's own port.
TArray<FString> parse_origins(std::string_view text) {
  TArray<FString> origins = parse_list(text);
  for (FString& origin : origins) {
    for (const FStringView extra : {"/", origin.StartsWith("https:") ? ":443" : ":80"}) {
      if (origin.EndsWith(extra))
        origin = origin.Left(origin.Len() - static_cast<int32>(extra.size()));
    }
  }
  return origins;
}

std::string origin_list(const std::string& text) {
  for (const FString& origin : parse_origins(text)) {
    FString scheme;
    FString host;
    if (!origin.Split("://", &scheme, &host) || scheme.IsEmpty() || host.IsEmpty() ||
        std::string_view(host).find_first_of("/*?# ") != std::string_view::npos)
      return must_be("origins such as https://tools.example, with commas between", text);
  }
  return "";
}

std::string new_flag_names(const std::string& text) {
  const std::optional<std::string> wanted = Engine().declare_new_flags(parse_list(text));
  return wanted ? must_be(*wanted, text) : "";
}

void add_flags(CLI::App& app, Options& options) {
  const auto add = [&](const char* flag, const char* value_name, auto& field,
                       const CLI::Validator& validator, const char* help) {
    app.add_option(flag, field, help)->type_name(value_name)->take_last()->transform(validator);
  };
  const CLI::Validator port = number<uint16>(0, 65'535);
  const CLI::Validator monsters = number(0, 1'000'000'000);
  ServiceSettings& service = options.service;

  add("--bind", "ADDRESS", options.bind, on_last(address), "Address to listen on [127.0.0.1]");
  add("--port", "PORT", options.port, port, "Port to listen on; 0 picks a free one [7410]");
  add("--http-port", "PORT", options.http_port, port,
      "Port for the live page, /healthz, /metrics and WebSocket [off]");
  app.add_flag("--http-writes", options.http_writes, "Let WebSocket connections change the world")
      ->check(truth);
  const auto allow = [&options](const std::string& text) {
    options.allowed_origins = parse_origins(text);
  };
  app.add_option_function<std::string>("--allow-origin", allow,
                                       "Web origins that may open a WebSocket, with commas between")
      ->type_name("ORIGINS")
      ->take_last()
      ->check(on_last(origin_list));
  add("--token-file", "FILE", options.token_file, on_last(path),
      "Holds the token that clients must give; or set LASTHIT_TOKEN");
  add("--read-token-file", "FILE", options.read_token_file, on_last(path),
      "Holds a second token, which may only read; or set LASTHIT_READ_TOKEN");
  app.add_flag("--no-auth", options.no_auth, "Allow an address other than loopback with no token")
      ->check(truth);
  add("--monsters", "N", options.monsters, monsters,
      "Monsters to generate in a new world [10000, or 0 with --data-dir]");
  add("--seed", "N", options.seed, number<uint64>(0, ~uint64{0}),
      "Seed of the generated monsters [1]");
  add("--k", "N", options.k, number(1, limits::count), "Size of the persistent heap [100]");
  add("--tick-rate", "HZ", options.tick_rate, on_last(tick_rate),
      "Ticks a second; with 0 only `step` moves the clock [as stored, or 60]");
  const auto declare = [&options](const std::string& text) { options.flags = parse_list(text); };
  app.add_option_function<std::string>("--flags", declare,
                                       "The game's own flags, with commas between")
      ->type_name("NAMES")
      ->take_last()
      ->check(on_last(new_flag_names));
  add("--max-monsters", "N", service.max_monsters, monsters,
      "Most monsters in all worlds, waiting ones included [10000000]");
  add("--max-worlds", "N", service.max_worlds, number(1, 1'000'000), "Most worlds [10000]");
  add("--world-memory", "MIB", service.world_memory_mib, number(1, 1'024),
      "Most that each world but the default one may hold [256]");
  add("--threads", "N", options.threads, number(1, 256),
      "Threads that run worlds [one for each core]");
  add("--max-clients", "N", service.max_clients, number(1, 1'000'000), "Most connections [10000]");
  add("--max-buffers", "MIB", service.max_buffers_mib, number(1, 1'048'576),
      "Most that all buffers and views may hold [1024]");
  add("--script-budget", "N", service.script_budget, number(int64{1'000'000}, most_script_budget),
      "Units of work for each call of a script [10000000]");
  add("--data-dir", "FOLDER", options.data_dir, on_last(path),
      "Keep the world here; without it, nothing touches the disk");
  add("--fsync", "WHEN", options.fsync, among({"always", "second"}),
      "Sync the journal always before a reply, or once a second [always]");
  app.add_flag("--check", options.check, "Report on the data folder, change nothing, and exit")
      ->check(truth);
  app.add_flag("--repair", options.repair,
               "Keep the folder's longest good history, set the rest aside, and exit")
      ->check(truth);
  add("--replay-to", "TICK", options.replay_to, number<Tick>(0, limits::id),
      "Serve the folder's world as it was then; only `step` moves it");
  add("--log-level", "LEVEL", options.log_level,
      among({"debug", "info", "warn", "warning", "error", "critical", "off"}),
      "debug, info, warn, error or off [info]");
  add("--log-format", "FORMAT", options.log_format, among({"text", "json"}), "text or json [text]");
}

/// CLI11's own envname() will not do: since release 2.4 it ignores a value that fails a validator.
void read_variable(CLI::Option& option) {
  const FString name = "LASTHIT_" + FString(option.get_name()).Mid(2).Replace("-", "_").ToUpper();
  const FStringView text(std::getenv(*name));
  if (option.count() > 0 || text.empty()) return;
  try {
    option.add_result(std::string(text))->run_callback();
  } catch (const CLI::ValidationError& error) {
    throw UsageError(fmt::format("{} sets {}", *name, error.what()));
  }
}

/// Applies each flag, or else its variable. False once it has answered --help or --version.
bool parse(Options& options, int argc, const char* const* argv) {
  CLI::App app("Keeps the health of a game's monsters, and answers JSON-RPC on TCP.",
               "lasthit-server");
  app.set_version_flag("--version", fmt::format("lasthit-server {}", version));
  app.footer(
      "Each flag also reads LASTHIT_<NAME>, such as LASTHIT_TICK_RATE; the flag wins.\n\n"
      "Examples:\n"
      "  lasthit-server                              10,000 monsters at 60 ticks a second\n"
      "  lasthit-server --monsters 0 --tick-rate 0   an empty world on the manual clock");
  add_flags(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return false;
  } catch (const CLI::ValidationError& error) {
    if (app.count("--help") == 0) throw UsageError(error.what());
    app.exit(CLI::CallForHelp());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (see --help)", error.what()));
  }
  for (CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr() && option != app.get_version_ptr()) read_variable(*option);
  }
  return true;
}

void settle_access(Options& options) {
  const std::string main_token = read_token(options.token_file);
  const std::string second_token = read_token(options.read_token_file, "LASTHIT_READ_TOKEN");
  if (!second_token.empty() && (main_token.empty() || main_token == second_token)) {
    throw UsageError(
        "the read token needs a main token, from --token-file or LASTHIT_TOKEN, and must differ "
        "from it");
  }
  options.service.tokens = {main_token, second_token};
  if (!main_token.empty() || options.no_auth || is_loopback(options.bind) == true) return;
  throw UsageError(
      fmt::format("--bind {} would let other machines change the world; set a token with "
                  "--token-file or LASTHIT_TOKEN, or allow that with --no-auth",
                  options.bind));
}

/// A run serves, replays or inspects, and each has its own demands on the other flags.
void settle_mode(Options& options) {
  const bool inspects = options.check || options.repair;
  if ((inspects || options.replay_to) && options.data_dir.empty()) {
    throw UsageError("--check, --repair and --replay-to need --data-dir");
  }
  if (inspects && options.replay_to) {
    throw UsageError("--replay-to cannot go with --check or --repair");
  }
  if (!inspects) settle_access(options);
}

}  // namespace

std::optional<Options> read_options(int argc, const char* const* argv) try {
  refuse_token_argument({argv, argv + argc});
  Options options;
  if (!parse(options, argc, argv)) return std::nullopt;
  settle_mode(options);
  return options;
} catch (const std::invalid_argument& bad_token) {
  throw UsageError(bad_token.what());
}

}  // namespace lasthit
