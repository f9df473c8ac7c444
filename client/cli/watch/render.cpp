#include "client/cli/watch/render.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "client/cli/hp_bar.hpp"
#include "client/cli/text.hpp"
#include "client/cli/value_text.hpp"

namespace lasthit::cli::watch {
namespace {

using Lines = TArray<Line>;

constexpr std::chrono::seconds stale_age{3};
/// A section's heading, and its columns' titles.
constexpr int32 heading_rows = 2;
/// A lower terminal gives all its rows to the window.
constexpr int32 rows_for_deaths = 16;
constexpr int32 rows_for_air = 24;
constexpr int32 death_rows_max = 12;

/// `1,234,567`.
std::string grouped(auto number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

Span status(const ViewState& state) {
  if (state.loss) return {"○ reconnecting", Style::Red};
  if (state.age >= stale_age) return {"○ no answer", Style::Yellow};
  return {"● live", Style::Green};
}

Line title_line(const ViewState& state, int32 width) {
  Line left{{" lasthit ", Style::Inverse}, {"  " + printable(state.server)}};
  Line right{{" "}, status(state)};
  if (const Span hint{"   q quits", Style::Dim};
      width_of(left) + width_of(right) + width_of({hint}) <= width) {
    right.Add(hint);
  }
  return spread(left, {" "}, right, width);
}

/// Each figure has a place of its own, so that none moves when another gains a digit.
Lines figure_lines(const Sample& sample, int32 width) {
  const auto rate = [&](double Rates::* member) {
    return sample.rates ? grouped(std::llround(*sample.rates.*member)) : "–";
  };
  const bool manual = sample.info.tick_rate == 0;
  const std::array<std::pair<std::string, std::string>, 6> figures{{
      {"TICK", grouped(sample.window.tick)},
      {"HITS/S", rate(&Rates::hits)},
      {"DEATHS/S", rate(&Rates::deaths)},
      {"TICKS/S", manual ? "manual" : rate(&Rates::ticks)},
      {"ALIVE", grouped(sample.info.monsters)},
      {"WAITING", grouped(sample.info.waiting)},
  }};
  constexpr int32 place_width_min = 12;
  const int32 places = std::clamp(width / place_width_min, 1, static_cast<int32>(figures.size()));
  TArray<TableColumn> columns;
  Line values;
  for (const auto& [title, value] : figures) {
    if (columns.Num() == places) break;
    columns.Add({.title = title, .width = 1, .stretch = 1});
    values.Add({value, Style::Bold});
  }
  Table table(std::move(columns));
  table.add(values);
  table.fit(width);
  return {table.titles(Style::Dim), table.row(0)};
}

/// Stands in for the figures, which would be out of date.
Lines outage_lines(const ViewState& state) {
  return {{{fmt::format("Last heard {} s ago, at tick {}", state.age.count(),
                        grouped(state.sample.window.tick)),
            status(state).style}},
          {{printable(state.loss.value_or("")), Style::Dim}}};
}

Line heading(std::string_view name, const std::string& detail, const std::string& note,
             int32 width) {
  Line left{{fmt::format("{} ", name), Style::Bold}};
  if (!detail.empty()) left.Add({printable(detail) + " "});
  return spread(left, {"─", Style::Dim}, {{" " + note, Style::Dim}}, width);
}

std::string order_title(const Query& query) {
  if (query.by == OrderBy::Deficit) return query.reverse ? "Least HP lost" : "Most HP lost";
  if (query.by == OrderBy::Distance) return query.reverse ? "Farthest" : "Nearest";
  const std::string_view name =
      query.by == OrderBy::Health ? "HP" : order_names.at(static_cast<std::size_t>(query.by));
  return fmt::format("{} {}", query.reverse ? "Highest" : "Lowest", name);
}

Line health_bar(const Monster& monster, int32 width) {
  if (width == 0) return {};
  const BarParts parts =
      bar_parts({monster.hp, monster.max_hp, monster.floor, monster.shield}, width);
  const Style style = health_style(monster.hp, monster.max_hp);
  return {{repeated("▣", parts.floor) + repeated("■", parts.hp), style},
          {repeated("□", parts.shield), Style::Cyan},
          {repeated("·", parts.empty), Style::Dim}};
}

Line monster_cells(const Monster& monster) {
  return {{std::to_string(monster.id), Style::Dim},
          {std::string(monster.kind)},
          {},
          {fmt::format("{}%", filled_places(monster.hp, monster.max_hp, 100)),
           health_style(monster.hp, monster.max_hp)},
          {grouped(monster.hp), Style::Bold},
          {grouped(monster.max_hp), Style::Dim},
          {std::to_string(monster.team)},
          {flags_text(monster.flags, monster.granted), Style::Cyan}};
}

Lines window_lines(const ViewState& state, Size size) {
  const TArray<Monster>& monsters = state.sample.window.monsters;
  const int32 shown = std::clamp(size.rows - heading_rows, 0, monsters.Num());
  const std::string note = shown < monsters.Num()
                               ? fmt::format("first {} of {}", shown, grouped(monsters.Num()))
                               : counted(shown, "monster");
  Lines lines{heading(order_title(state.query), state.filter, note, size.columns)};
  if (monsters.IsEmpty()) lines.Add({{"No monster matches.", Style::Dim}});
  if (shown == 0) return lines;

  constexpr int32 bar_column = 2;
  Table table({{.title = "ID", .align = Align::Right, .width = 6},
               {.title = "KIND", .width = 9, .stretch = 1, .drop = 1},
               {.title = "HEALTH", .width = 8, .stretch = 3, .drop = 2},
               {.title = "", .align = Align::Right, .width = 4, .drop = 5},
               {.title = "HP", .align = Align::Right, .width = 6},
               {.title = "MAX HP", .align = Align::Right, .width = 7, .drop = 4},
               {.title = "TEAM", .align = Align::Right, .width = 4, .drop = 6},
               {.title = "FLAGS", .width = 14, .stretch = 2, .drop = 3}});
  for (int32 rank = 0; rank < shown; ++rank) table.add(monster_cells(monsters[rank]));
  table.fit(size.columns);
  lines.Add(table.titles(Style::Dim));
  const int32 bar_width = table.column_width(bar_column);
  for (int32 rank = 0; rank < shown; ++rank) {
    lines.Add(table.row(rank, bar_column, health_bar(monsters[rank], bar_width)));
  }
  return lines;
}

Line death_cells(const Death& death) {
  return {{std::to_string(death.id), Style::Dim},
          {std::string(death.kind), Style::Red},
          {grouped(death.tick)},
          death.source ? Span{std::to_string(*death.source)} : Span{"–", Style::Dim},
          {grouped(death.overkill)},
          {std::to_string(death.team)},
          {fmt::format("{}, {}, {}", std::lround(death.pos.x), std::lround(death.pos.y),
                       std::lround(death.pos.z)),
           Style::Dim}};
}

Lines death_lines(const Sample& sample, Size size) {
  const int32 shown = std::clamp(size.rows - heading_rows, 0, sample.deaths.Num());
  Lines lines{
      heading("Recent deaths", "", grouped(sample.info.last_death) + " in all", size.columns)};
  if (shown == 0) {
    lines.Add({{"None yet.", Style::Dim}});
    return lines;
  }

  // These add up so that the kind and the team stand under the window's.
  Table table({{.title = "ID", .align = Align::Right, .width = 6},
               {.title = "KIND", .width = 9, .stretch = 1},
               {.title = "TICK", .align = Align::Right, .width = 9, .stretch = 1, .drop = 1},
               {.title = "KILLER", .align = Align::Right, .width = 9, .stretch = 1, .drop = 2},
               {.title = "OVERKILL", .align = Align::Right, .width = 9, .stretch = 1, .drop = 3},
               {.title = "TEAM", .align = Align::Right, .width = 4, .drop = 4},
               {.title = "POSITION", .width = 14, .stretch = 2, .drop = 5}});
  for (int32 back = 0; back < shown; ++back) table.add(death_cells(sample.deaths.Last(back)));
  table.fit(size.columns);
  lines.Add(table.titles(Style::Dim));
  for (int32 index = 0; index < shown; ++index) lines.Add(table.row(index));
  return lines;
}

Lines view_lines(const ViewState& state, Size size) {
  const bool roomy = size.rows >= rows_for_deaths;
  const bool live = !state.loss && state.age < stale_age;
  Lines lines{title_line(state, size.columns)};
  if (size.rows >= rows_for_air) lines.Add({});
  lines += live ? figure_lines(state.sample, size.columns) : outage_lines(state);
  if (roomy) lines.Add({});

  const int32 death_rows = roomy ? std::min(size.rows / 4, death_rows_max) : 0;
  // The deaths follow the query's count and not its answer, so that they stay in one place.
  const int32 window_rows = std::min(size.rows - lines.Num() - death_rows - (roomy ? 1 : 0),
                                     heading_rows + state.query.count);
  const int32 deaths_start = lines.Num() + window_rows + 1;
  lines += window_lines(state, {size.columns, window_rows});
  if (size.rows - deaths_start > heading_rows) {
    lines.SetNum(deaths_start);
    lines += death_lines(state.sample, {size.columns, size.rows - deaths_start});
  }
  return lines;
}

}  // namespace

TArray<std::string> draw(const ViewState& state, Size size, bool colour) {
  const int32 margin = size.columns >= 60 ? 1 : 0;
  const int32 width = size.columns - 2 * margin;
  Lines lines = view_lines(state, {width, size.rows});
  lines.SetNum(size.rows);

  const std::string edge = repeated(" ", margin);
  TArray<std::string> texts;
  for (const Line& line : lines) {
    texts.Add(fmt::format("{0}{1}{0}", edge, painted(spread(line, {" "}, {}, width), colour)));
  }
  return texts;
}

}  // namespace lasthit::cli::watch
