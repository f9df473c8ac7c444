#include "server/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>
#include <lasthit/proto/limits.hpp>
#include <lasthit/proto/version.hpp>

#include "proto/codec/token.hpp"
#include "server/base/ip_address.hpp"

namespace lasthit {
namespace {

/// Takes a flag's text, and throws std::invalid_argument with what was wanted instead.
using Setter = std::function<void(const std::string&)>;

// CLI11's own conversion would read 010 as octal.
template <typename Number, typename Field>
Setter number(Field& field, Number least, Number most) {
  return [&field, least, most](const std::string& text) {
    Number value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end || !(value >= least) || value > most) {
      throw std::invalid_argument(
          fmt::format("{} from {} to {}",
                      std::is_integral_v<Number> ? "a whole number" : "a number", least, most));
    }
    field = value;
  };
}

Setter one_of(std::string& field, std::vector<std::string> choices) {
  return [&field, choices = MoveTemp(choices)](const std::string& text) {
    if (std::ranges::find(choices, text) == choices.end()) {
      throw std::invalid_argument(fmt::format("one of {}", fmt::join(choices, ", ")));
    }
    field = text;
  };
}

Setter truth(bool& field) {
  return [&field](const std::string& text) {
    field = TArray<FString>{"1", "true", "yes", "on"}.Contains(text);
    if (!field && !TArray<FString>{"0", "false", "no", "off"}.Contains(text)) {
      throw std::invalid_argument("1 or 0");
    }
  };
}

Setter address(std::string& field) {
  return [&field](const std::string& text) {
    if (!is_loopback(text).has_value()) throw std::invalid_argument("an IP address");
    field = text;
  };
}

Setter path(std::string& field) {
  return [&field](const std::string& text) {
    if (text.empty()) throw std::invalid_argument("a path");
    field = text;
  };
}

Setter tick_rate(double& field) {
  return [&field](const std::string& text) {
    number(field, 0.0, 1'000.0)(text);
    if (field > 0 && field < 0.001) throw std::invalid_argument("0, or 0.001 or more");
  };
}

bool is_identifier(const FString& name) {
  const auto is_word = [](char byte) {
    return std::isalnum(static_cast<uint8>(byte)) || byte == '_';
  };
  return !name.IsEmpty() && !std::isdigit(static_cast<uint8>(name[0])) &&
         std::ranges::all_of(name, is_word);
}

Setter flag_names(FlagNames& field) {
  return [&field](const std::string& text) {
    FlagTable table;
    FString(text).ParseIntoArray(field, ",", false);
    for (FString& name : field) {
      name = name.TrimStartAndEnd();
      if (!is_identifier(name) || name.Len() > limits::flag_name_bytes) {
        throw std::invalid_argument("identifiers of up to 32 bytes, with commas between");
      }
      if (name == "None" || table.names().Contains(name)) {
        throw std::invalid_argument(fmt::format("new names ({} is taken)", *name));
      }
      if (!table.declare(name)) throw std::invalid_argument("27 names at most, making 32 flags");
    }
  };
}

struct Setting {
  std::string flag;
  std::string value_name;  ///< Empty for a switch.
  std::string help;
  Setter set;
};

std::vector<Setting> settings_of(Options& options) {
  constexpr int32 most_monsters = 1'000'000'000;
  return {
      {"--bind", "ADDRESS", "Address to listen on [127.0.0.1]", address(options.bind)},
      {"--port", "PORT", "Port to listen on; 0 picks a free one [7410]",
       number<uint16>(options.port, 0, 65'535)},
      {"--http-port", "PORT", "Port for the live page, /healthz and /metrics [off]",
       number<uint16>(options.http_port, 0, 65'535)},
      {"--token-file", "FILE", "Holds the token that clients must give; or set LASTHIT_TOKEN",
       path(options.token_file)},
      {"--no-auth", "", "Allow an address other than loopback with no token",
       truth(options.no_auth)},
      {"--monsters", "N", "Monsters to generate; 0 starts empty [10000]",
       number(options.monsters, 0, most_monsters)},
      {"--seed", "N", "Seed of the generated monsters [1]",
       number<uint64>(options.seed, 0, ~uint64{0})},
      {"--k", "N", "Size of the persistent heap [100]", number(options.k, 1, limits::count)},
      {"--tick-rate", "HZ", "Ticks a second; with 0 only `step` moves the clock [60]",
       tick_rate(options.service.tick_rate)},
      {"--flags", "NAMES", "The game's own flags, with commas between", flag_names(options.flags)},
      {"--max-monsters", "N", "Most monsters, waiting ones included [10000000]",
       number(options.service.max_monsters, 0, most_monsters)},
      {"--max-clients", "N", "Most connections [10000]",
       number(options.service.max_clients, 1, 1'000'000)},
      {"--max-buffers", "MIB", "Most that all connections' buffers may hold [1024]",
       number(options.service.max_buffers_mib, 1, 1'048'576)},
      {"--data-dir", "FOLDER", "Keep the world here; without it, nothing touches the disk",
       path(options.data_dir)},
      {"--fsync", "WHEN", "second, or always: before each reply [second]",
       one_of(options.fsync, {"second", "always"})},
      {"--check", "", "Report on the data folder, change nothing, and exit", truth(options.check)},
      {"--repair", "", "Keep the folder's longest good history, set the rest aside, and exit",
       truth(options.repair)},
      {"--replay-to", "TICK", "Serve the folder's world as it was then, and write nothing",
       number<Tick>(options.replay_to, 0, limits::id)},
      {"--log-level", "LEVEL", "trace, debug, info, warn, error or off [info]",
       one_of(options.log_level,
              {"trace", "debug", "info", "warn", "warning", "error", "critical", "off"})},
      {"--log-format", "FORMAT", "text or json [text]",
       one_of(options.log_format, {"text", "json"})},
  };
}

void apply(const Setting& setting, const CLI::Option& given) {
  const FString variable = "LASTHIT_" + FString(setting.flag).Mid(2).Replace("-", "_").ToUpper();
  const bool from_flag = given.count() > 0;
  const std::string text(from_flag ? FStringView(given.results().back())
                                   : FStringView(std::getenv(*variable)));
  if (!from_flag && text.empty()) return;
  try {
    setting.set(text);
  } catch (const std::invalid_argument& wanted) {
    const std::string place =
        from_flag ? setting.flag : fmt::format("{} ({})", *variable, setting.flag);
    throw UsageError(
        fmt::format("{} must be {}, not {}", place, wanted.what(), quoted(std::string_view(text))));
  }
}

/// Applies each flag, or else its variable. False once it has answered --help or --version.
bool parse(const std::vector<Setting>& settings, int argc, const char* const* argv) {
  CLI::App app("Keeps the health of a game's monsters, and answers JSON-RPC on TCP.",
               "lasthit-server");
  app.set_version_flag("--version", fmt::format("lasthit-server {}", version));
  app.footer(
      "Each flag also reads LASTHIT_<NAME>, such as LASTHIT_TICK_RATE; the flag wins.\n\n"
      "Examples:\n"
      "  lasthit-server                              10,000 monsters at 60 ticks a second\n"
      "  lasthit-server --monsters 0 --tick-rate 0   an empty world on the manual clock");
  for (const Setting& setting : settings) {
    if (setting.value_name.empty()) {
      app.add_flag(setting.flag, setting.help);
    } else {
      app.add_option(setting.flag, setting.help)->type_name(setting.value_name)->take_last();
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answered) {
    app.exit(answered);
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (see --help)", error.what()));
  }

  for (const Setting& setting : settings) apply(setting, *app.get_option(setting.flag));
  return true;
}

void settle_access(Options& options) {
  options.service.token = Token(read_token(options.token_file));
  if (options.service.token.is_required() || options.no_auth || is_loopback(options.bind) == true) {
    return;
  }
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
  if (options.replay_to) options.service.tick_rate = 0;
  if (!inspects) settle_access(options);
}

}  // namespace

std::optional<Options> read_options(int argc, const char* const* argv) {
  refuse_token_argument({argv, argv + argc});
  Options options;
  if (!parse(settings_of(options), argc, argv)) return std::nullopt;
  settle_mode(options);
  return options;
}

}  // namespace lasthit
