#include "client/cli/watch/printer.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cmath>

#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/json_writer.hpp"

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

/// Prints one object: its `type`, the members of `message`, and the rates if there are any.
void print_event(std::string_view type, const auto& message,
                 const std::optional<Rates>& rates = {}) {
  Bytes text;
  JsonWriter writer(text);
  writer.raw("{");
  writer("type", type);
  describe(message, writer);
  if (rates) {
    writer("hits_per_second", std::round(rates->hits));
    writer("deaths_per_second", std::round(rates->deaths));
    writer("ticks_per_second", std::round(rates->ticks));
  }
  writer.close('}');
  Console::print_json(text_of(text));
}

}  // namespace

void Printer::show(const Sample& sample) {
  announce_return(sample.info);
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
  for (const Death& death : sample.deaths) print_event("death", death);
  Bytes monsters;
  JsonWriter(monsters).value(sample.window.monsters);
  if (window_changed(text_of(monsters))) print_event("window", sample.window, sample.rates);
}

bool Printer::window_changed(std::string_view window) {
  return std::exchange(last_window_, std::string(window)) != window;
}

}  // namespace lasthit::cli::watch
