#include "client/cli/request_options.hpp"

#include <fmt/format.h>

#include "proto/schema/requests.hpp"

namespace lasthit::cli {
namespace {

std::string flag_name(std::string_view member) {
  return "--" + std::string(FString(member).Replace("_", "-"));
}

std::string positional_name(std::string_view flag) {
  return flag == "--ids" ? "ID" : std::string(FString(flag).Mid(2).ToUpper());
}

/// A message whose members have a flag each.
template <typename T>
concept Group = Message<T> && !Is<T, Position, Once>;

/// A list of groups, or an optional one.
template <typename T>
concept HoldsGroup = Group<typename T::value_type>;

/// Calls visitor(flag, member, rule, help, lead) for each member that has a flag. `lead` is the
/// flag of the optional message that holds it, if any. Such a message is entered if
/// visitor.wants(lead). Where a message and its `owner` have a member of one name, the flag is the
/// owner's.
template <Group T>
void for_each_flag(T& message, auto& visitor, const Outline* owner = nullptr,
                   const std::string& lead = "") {
  bool first = true;
  describe(message, [&]<typename M>(Key key, M& member, const Rule& rule, const char* help) {
    if (owner != nullptr && owner->index_of(key.name) < owner->size) return;
    const std::string flag =
        std::exchange(first, false) && !lead.empty() ? lead : flag_name(key.name);
    if constexpr (Group<M>) {
      for_each_flag(member, visitor, &outline_of<T>);
    } else if constexpr (!HoldsGroup<M>) {
      visitor(flag, member, rule, help, lead);
    } else if constexpr (Array<M>) {
      member.SetNum(1);
      for_each_flag(member[0], visitor, &outline_of<T>);
    } else if (visitor.wants(flag)) {
      for_each_flag(member.emplace(), visitor, &outline_of<T>, flag);
    }
  });
}

/// What the help calls a value. A switch has none.
template <typename T>
std::string value_hint(const Rule& rule) {
  if constexpr (Optional<T>) {
    return value_hint<typename T::value_type>(rule);
  } else if constexpr (Array<T>) {
    return rule.form == Form::Flags ? "NAMES" : value_hint<typename T::value_type>(rule) + ",...";
  } else if constexpr (std::is_enum_v<T>) {
    return fmt::to_string(fmt::join(names_of(T{}), "|"));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return Is<T, bool> ? "" : "N";
  } else {
    return Is<T, Position> ? "X,Y[,Z]" : "NAME";
  }
}

/// Empty if there is none worth telling.
template <typename T>
std::string default_text(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return std::string(names_of(value)[static_cast<std::size_t>(value)]);
  } else if constexpr (Is<T, FString> || (std::is_arithmetic_v<T> && !Is<T, bool>)) {
    return std::string(LexToString(value));
  } else {
    return "";
  }
}

struct OptionLister {
  static bool wants(const std::string& /*lead*/) { return true; }

  template <typename T>
  void operator()(const std::string& flag, const T& member, const Rule& rule, const char* help,
                  const std::string& lead) {
    Option option{.name = flag, .value = value_hint<T>(rule), .help = help, .needs = lead};
    if (rule.presence != Presence::Required) {
      const std::string usual = default_text(member);
      if (!usual.empty()) option.help += " (default " + usual + ")";
    } else if (lead.empty()) {
      option.occurs = Occurs::Required;
    }
    options.Add(std::move(option));
  }

  TArray<Option> options;
};

struct OptionReader {
  bool wants(const std::string& lead) const { return arguments.has(lead); }

  template <typename T>
  void operator()(const std::string& flag, T& member, const Rule& rule, const char* /*help*/,
                  const std::string& /*lead*/) const {
    if constexpr (Is<T, FlagNames, std::optional<FlagNames>>) {
      if (const auto names = arguments.text(flag); names && rule.form == Form::Flags) {
        member = parse_flags(*names);
        return;
      }
    }
    arguments.read(arguments.has(flag) ? flag : positional_name(flag), member);
  }

  const Arguments& arguments;
};

void set_option(TArray<Option>& options, const Option& own) {
  const auto is_replaced = [&](const Option& derived) {
    return derived.name == own.name || positional_name(derived.name) == own.name;
  };
  if (Option* const derived = options.FindByPredicate(is_replaced)) {
    *derived = own;
  } else {
    options.Add(own);
  }
}

// What a query's description does not say.

void add_query_options(TArray<Option>& options) {
  const int32 injured =
      options.IndexOfByPredicate([](const Option& option) { return option.name == "--injured"; });
  options[injured].help = "Only those below full HP";
  options.Insert({"--unhurt", "", "Only those at full HP"}, injured + 1);
}

void finish_query(const Arguments& arguments, Query& query) {
  if (arguments.has("--unhurt")) {
    if (query.where.injured) throw UsageError("--injured and --unhurt exclude each other");
    query.where.injured = false;
  }
  if (query.by == OrderBy::Distance && !query.where.near) {
    throw UsageError("--by distance needs --near");
  }
}

}  // namespace

Command derive_command(RequestPointer defaults, Command own) {
  OptionLister lister;
  const auto derive = [&]<typename Request>(Request* request) {
    if (own.name.empty()) own.name = Request::method;
    if (own.summary.empty()) own.summary = about<Request>.summary;
    for_each_flag(*request, lister);
    if constexpr (requires { request->query; }) add_query_options(lister.options);
  };
  std::visit(derive, defaults);
  for (const Option& option : own.options) set_option(lister.options, option);
  own.options = std::move(lister.options);
  return own;
}

void read_request(const Arguments& arguments, RequestPointer request) {
  const OptionReader reader{arguments};
  const auto read = [&](auto* typed) {
    for_each_flag(*typed, reader);
    if constexpr (requires { typed->query; }) finish_query(arguments, typed->query);
  };
  std::visit(read, request);
}

}  // namespace lasthit::cli
