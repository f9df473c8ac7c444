#include "client/cli/watch/printer.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "client/cli/json_views.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::watch {
namespace {

std::string summary(const Sample& sample) {
  std::string text = counted(sample.window.monsters.Num(), "monster");
  if (const auto& rates = sample.rates) {
    text += fmt::format("; {:.0f} hits/s, {:.0f} deaths/s, {:.0f} ticks/s", rates->hits,
                        rates->deaths, rates->ticks);
  }
  return text;
}

}  // namespace

void Printer::show(const Sample& sample) {
  announce_return(sample.info);
  if (sample.fork) Console::warn(fork_text(*sample.fork));
  if (sample.missed_deaths > 0) {
    Console::warn(fmt::format("deaths no longer kept: {}", sample.missed_deaths));
  }
  if (console_.json()) {
    print_json(sample);
  } else {
    print_text(sample);
  }
}

void Printer::lose(const std::string& reason) {
  if (!std::exchange(lost_, true)) Console::warn(reason + "; reconnecting");
}

void Printer::rest(std::chrono::milliseconds duration) {
  pollfd output{STDOUT_FILENO, 0, 0};
  if (::poll(&output, 1, static_cast<int>(duration.count())) > 0) throw OutputClosed();
}

void Printer::announce_return(const InfoResult& info) {
  const bool restarted =
      std::exchange(epoch_, std::string(info.epoch)) != std::string_view(info.epoch);
  if (!std::exchange(lost_, false)) return;
  Console::warn(restarted ? "the server restarted" : "reconnected");
  last_window_.reset();
}

void Printer::print_text(const Sample& sample) {
  for (const Death& death : sample.deaths) print_death(death);
  const TArray<Monster>& monsters = sample.window.monsters;
  const std::string table = monster_table(monsters, Fields::Brief).render(false);
  if (!window_changed(table)) return;
  const WholeOutput uninterrupted;
  if (!monsters.IsEmpty()) Console::write(table);
  print_summary(sample.window.tick, summary(sample));
}

void Printer::print_json(const Sample& sample) {
  for (const Death& death : sample.deaths) print_event("death", json_text(death));
  if (!window_changed(json_text(sample.window.monsters))) return;
  if (!sample.rates) return print_event("window", json_text(sample.window));
  print_event("window", json_text(sample.window),
              {{"hits_per_second", sample.rates->hits},
               {"deaths_per_second", sample.rates->deaths},
               {"ticks_per_second", sample.rates->ticks}});
}

bool Printer::window_changed(std::string_view window) {
  return std::exchange(last_window_, std::string(window)) != window;
}

}  // namespace lasthit::cli::watch
