// The flags that lowest, cast, subscribe and watch share.
#include "client/cli/command.hpp"

namespace lasthit::cli {
namespace {

OrderBy parse_order(std::string_view text) {
  const auto* const found = std::ranges::find(order_names, text);
  if (found == order_names.end()) reject("--by", text, "hp, percent, deficit or distance");
  return static_cast<OrderBy>(found - order_names.begin());
}

template <typename Number>
std::optional<TArray<Number>> read_list(const Arguments& arguments, std::string_view name) {
  const auto text = arguments.text(name);
  if (!text) return std::nullopt;
  TArray<Number> numbers;
  for (const FString& item : parse_list(*text)) numbers.Add(parse_number<Number>(name, item));
  return numbers;
}

std::optional<Near> read_near(const Arguments& arguments) {
  const auto pos = arguments.text("--near");
  if (!pos) {
    if (arguments.has("--radius")) throw UsageError("--radius needs --near");
    return std::nullopt;
  }
  Near near{.pos = parse_position("--near", *pos)};
  arguments.read("--radius", near.radius);
  return near;
}

Filter read_filter(const Arguments& arguments) {
  Filter where{.team = read_list<Team>(arguments, "--team"),
               .ids = read_list<Id>(arguments, "--ids"),
               .not_ids = read_list<Id>(arguments, "--not-ids"),
               .flags = arguments.flags("--flags"),
               .not_flags = arguments.flags("--not-flags"),
               .near = read_near(arguments)};
  if (const auto kinds = arguments.text("--kind")) where.kind = parse_list(*kinds);
  const bool injured = arguments.has("--injured");
  const bool unhurt = arguments.has("--unhurt");
  if (injured && unhurt) throw UsageError("--injured and --unhurt exclude each other");
  if (injured || unhurt) where.injured = injured;
  arguments.read("--below-percent", where.below_percent);
  return where;
}

}  // namespace

TArray<Option> query_options(const Option& count, const TArray<Option>& more) {
  TArray<Option> options{
      count,
      {"--by", "ORDER", "hp (the default), percent, deficit or distance"},
      {"--reverse", "", "Turn the order round"},
      {"--kind", "NAME,...", "Only these kinds"},
      {"--team", "N,...", "Only these teams"},
      {"--ids", "ID,...", "Only these monsters"},
      {"--not-ids", "ID,...", "Not these monsters"},
      {"--flags", "NAMES", "Only those with all of these flags"},
      {"--not-flags", "NAMES", "Only those with none of these flags"},
      {"--near", "X,Y[,Z]", "The centre for --radius and --by distance"},
      {"--radius", "R", "Only those this close to --near"},
      {"--injured", "", "Only those below full HP"},
      {"--unhurt", "", "Only those at full HP"},
      {"--below-percent", "N", "Only those under this share of their HP, 1 to 100"}};
  options += more;
  return options;
}

Query read_query(const Arguments& arguments) {
  Query query{.reverse = arguments.has("--reverse"), .where = read_filter(arguments)};
  arguments.read("--count", query.count);
  if (const auto by = arguments.text("--by")) query.by = parse_order(*by);
  if (query.by == OrderBy::Distance && !query.where.near) {
    throw UsageError("--by distance needs --near");
  }
  return query;
}

}  // namespace lasthit::cli
