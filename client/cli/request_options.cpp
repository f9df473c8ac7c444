#include "client/cli/request_options.hpp"

#include <fmt/ranges.h>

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
concept Group = Message<T> && !Is<T, Position, Once, Resistance, Datum>;

/// A list of groups, or an optional one.
template <typename T>
concept HoldsGroup = Group<typename T::value_type>;

/// The flags, any of which brings in an optional message. The first is the message's name.
using Leads = TArray<std::string>;

template <typename T>
Leads leads_of(const std::string& flag) {
  return Is<T, Near> ? Leads{flag, flag + "-id"} : Leads{flag};
}

std::string flag_name(std::string_view member, bool is_first, const Leads& leads) {
  if (leads.IsEmpty()) return flag_name(member);
  if (is_first) return leads[0];
  const bool is_ambiguous = member == "id" || member == "flags";
  return is_ambiguous ? fmt::format("{}-{}", leads[0], member) : flag_name(member);
}

/// Calls visitor(flag, member, rule, help, leads) for each member that has a flag. An optional
/// message is entered if visitor.wants(leads). Where a message and its `owner` have a member of one
/// name, the flag is the owner's.
template <Group T>
void for_each_flag(T& message, auto& visitor, const Outline* owner = nullptr,
                   const Leads& leads = {}) {
  bool first = true;
  describe(message, [&]<typename M>(Key key, M& member, const Rule& rule, const char* help) {
    if (owner != nullptr && owner->index_of(key.name) < owner->size) return;
    const std::string flag = flag_name(key.name, std::exchange(first, false), leads);
    if constexpr (Group<M>) {
      for_each_flag(member, visitor, &outline_of<T>);
    } else if constexpr (Is<M, Boxed<Go>>) {
      for_each_flag(member.emplace(), visitor, &outline_of<T>);
      if (*member == Go()) member.reset();
    } else if constexpr (!HoldsGroup<M>) {
      visitor(flag, member, rule, help, leads);
    } else if constexpr (Array<M>) {
      member.SetNum(1);
      for_each_flag(member[0], visitor, &outline_of<T>);
    } else if (const Leads its = leads_of<typename M::value_type>(flag); visitor.wants(its)) {
      for_each_flag(member.emplace(), visitor, &outline_of<T>, its);
    }
  });
}

/// What the help calls a value. A switch has none.
template <typename T>
std::string value_hint(const Rule& rule) {
  if constexpr (Optional<T>) {
    return value_hint<typename T::value_type>(rule);
  } else if constexpr (Is<T, Resistances>) {
    return "TYPE=PERCENT,...";
  } else if constexpr (Is<T, Data>) {
    return "NAME=VALUE";
  } else if constexpr (Is<T, TArray<Position>>) {
    return "X,Y[,Z]";
  } else if constexpr (Is<T, Quarry>) {
    return "ID";
  } else if constexpr (Array<T>) {
    return rule.form == Form::Flags ? "NAMES" : value_hint<typename T::value_type>(rule) + ",...";
  } else if constexpr (std::is_enum_v<T>) {
    return fmt::to_string(fmt::join(names_of(T{}), "|"));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return Is<T, bool> ? "" : "N";
  } else {
    if (rule.form == Form::OrEmpty) return "X,Y[,Z]|none";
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
  static bool wants(const Leads& /*leads*/) { return true; }

  template <typename T>
  void operator()(const std::string& flag, const T& member, const Rule& rule, const char* help,
                  const Leads& leads) {
    Option option{.name = flag, .value = value_hint<T>(rule), .help = help, .needs = leads};
    if constexpr (Is<T, Data, std::optional<Data>, std::optional<TArray<Position>>>) {
      option.occurs = Occurs::Repeated;
      option.help += "; give it once for each";
    } else if (rule.presence == Presence::Required) {
      if (leads.IsEmpty()) option.occurs = Occurs::Required;
    } else if (const std::string usual = default_text(member); !usual.empty()) {
      option.help += " (default " + usual + ")";
    }
    options.Add(std::move(option));
  }

  TArray<Option> options;
};

struct OptionReader {
  bool wants(const Leads& leads) const {
    const auto given =
        leads.FilterByPredicate([this](const std::string& flag) { return arguments.has(flag); });
    if (given.Num() > 1) throw UsageError(given[0] + " and " + given[1] + " exclude each other");
    return !given.IsEmpty();
  }

  template <typename T>
  void operator()(const std::string& flag, T& member, const Rule& rule, const char* /*help*/,
                  const Leads& /*leads*/) const {
    const std::optional<std::string> text = arguments.text(flag);
    if constexpr (Is<T, FlagNames, std::optional<FlagNames>>) {
      if (text && rule.form == Form::Flags) return void(member = parse_flags(*text));
    } else if constexpr (Is<T, Home, std::optional<Home>>) {
      if (text == "none" && rule.form == Form::OrEmpty) return void(member = Home());
    }
    arguments.read(text ? flag : positional_name(flag), member);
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

void add_filter_options(TArray<Option>& options) {
  const auto add_opposite = [&](const char* flag, const char* help, const Option& opposite) {
    const int32 at =
        options.IndexOfByPredicate([&](const Option& option) { return option.name == flag; });
    options[at].help = help;
    options.Insert(opposite, at + 1);
  };
  add_opposite("--injured", "Only those below full HP", {"--unhurt", "", "Only those at full HP"});
  add_opposite("--going", "Only those with an order to walk",
               {"--idle", "", "Only those with no order"});
}

void finish_filter(const Arguments& arguments, Filter& where) {
  read_opposite(arguments, "--injured", "--unhurt", where.injured);
  read_opposite(arguments, "--going", "--idle", where.going);
}

void finish_query(const Arguments& arguments, Query& query) {
  finish_filter(arguments, query.where);
  if (query.by == OrderBy::Distance && !query.where.near) {
    throw UsageError("--by distance needs --near or --near-id");
  }
}

}  // namespace

Command derive_command(RequestPointer defaults, Command own) {
  OptionLister lister;
  const auto derive = [&]<typename Request>(Request* request) {
    if (own.name.empty()) own.name = Request::method;
    if (own.summary.empty()) own.summary = about<Request>.summary;
    for_each_flag(*request, lister);
    if constexpr (requires { request->query; }) add_filter_options(lister.options);
  };
  std::visit(derive, defaults);
  for (const Option& option : own.options) set_option(lister.options, option);
  own.options = std::move(lister.options);
  return own;
}

void read_request(const Arguments& arguments, RequestPointer request) {
  const OptionReader reader{arguments};
  const auto read = [&]<typename Request>(Request* typed) {
    for_each_flag(*typed, reader);
    if constexpr (requires { typed->query; }) finish_query(arguments, typed->query);
    if constexpr (Is<Request, Subscribe>) {
      if (!arguments.has("--count")) typed->query.count = default_count(*typed);
    }
  };
  std::visit(read, request);
}

void read_opposite(const Arguments& arguments, const std::string& flag, const std::string& opposite,
                   std::optional<bool>& member) {
  if (!arguments.has(opposite)) return;
  if (member) throw UsageError(flag + " and " + opposite + " exclude each other");
  member = false;
}

TArray<Option> order_options() {
  OptionLister lister;
  Go order;
  for_each_flag(order, lister);
  lister.options +=
      {{"--nearest", "", "Chase the nearest that matches the filter"},
       {"--radius", "N", "Only those this close to the chaser", Occurs::Optional, {"--nearest"}}};
  OptionLister filter;
  Filter where;
  for_each_flag(where, filter);
  add_filter_options(filter.options);
  for (Option& option : filter.options) {
    if (std::exchange(option.needs, {"--nearest"}).IsEmpty()) lister.options.Add(option);
  }
  return lister.options;
}

Go read_order(const Arguments& arguments) {
  const OptionReader reader{arguments};
  Go order;
  for_each_flag(order, reader);
  if (!arguments.has("--nearest")) return order;
  if (order.chase) throw UsageError("--chase and --nearest exclude each other");
  Filter where;
  for_each_flag(where, reader);
  if (!arguments.has("--ids")) where.ids.reset();  // ID names the chasers.
  finish_filter(arguments, where);
  if (arguments.has("--radius")) arguments.read("--radius", where.near.emplace().radius);
  order.chase = where;
  return order;
}

}  // namespace lasthit::cli
