#include "client/cli/roster/spawning.hpp"

#include <unistd.h>

#include "client/cli/signals.hpp"

namespace lasthit::cli::roster {
namespace {

/// So many of the longest ids still fit a result that the server keeps for a resend. With the
/// longest kinds, every flag and 16 resistances, the request still fits a line.
constexpr int32 monsters_a_request = 3'000;

/// One line that is rewritten as work goes on, on a terminal. Empty text wipes it.
void show_progress(std::string_view text) {
  if (isatty(STDERR_FILENO) == 1) fmt::print(stderr, "\r{}\x1b[K", text);
}

class Spawner {
 public:
  explicit Spawner(Console& console) : console_(console) {}
  Spawner(const Spawner&) = delete;
  Spawner& operator=(const Spawner&) = delete;
  ~Spawner() { show_progress(""); }

  Tick spawn(const Roster& roster) {
    for (const Entry& entry : roster.entries) {
      for (int32 left = entry.count; left > 0; --left) {
        if (lines_.Num() == monsters_a_request) {
          send();
          show_progress(fmt::format("importing: {} of {} monsters", standing_, roster.monsters));
        }
        request_.monsters.Add(entry.monster);
        lines_.Add(entry.line);
      }
    }
    return send();
  }

 private:
  Tick send() {
    SpawnResult result;
    try {
      result = console_.call(std::exchange(request_, {}));
    } catch (const RpcError& error) {
      if (lines_.IsEmpty()) throw;
      // The server's `monsters[3]` means nothing to the file's author, so its line is told too.
      const int32* const index =
          error.path().Num() > 1 ? std::get_if<int32>(&error.path()[1]) : nullptr;
      take_back(fmt::format("the server refused {}: {}",
                            index != nullptr
                                ? fmt::format("line {}", lines_[*index])
                                : fmt::format("lines {} to {}", lines_[0], lines_.Last()),
                            describe_refusal(error)));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}; {} may remain, and {} more that got no answer",
                                           error.what(), standing_text(), lines_.Num()));
    }
    lines_.Reset();
    standing_ += result.ids.Num();
    undo_.Add({std::move(result.ids)});
    if (interrupted()) take_back("interrupted");
    return result.tick;
  }

  [[noreturn]] void take_back(const std::string& cause) {
    const std::string undone =
        standing_ > 0 ? "took back " + counted(standing_, "monster") + ", so " : "";
    try {
      for (; !undo_.IsEmpty(); standing_ -= undo_.Pop().ids.Num()) console_.call(undo_.Last());
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("{}; taking the import back failed too: {}; {} may remain", cause,
                      error.what(), standing_text()));
    }
    throw std::runtime_error(cause + "; " + undone + "nothing was imported");
  }

  std::string standing_text() const {
    if (standing_ == 0) return "no imported monster";
    return fmt::format("{} (the first has id {}, the last {})",
                       counted(standing_, "imported monster"), undo_[0].ids[0],
                       undo_.Last().ids.Last());
  }

  Console& console_;
  Spawn request_;
  TArray<int32> lines_;  ///< Of each monster in it.
  TArray<Despawn> undo_;
  int64 standing_ = 0;
};

}  // namespace

void check_ids_are_free(Roster& roster, Console& console) {
  std::map<Id, int32> lines;
  for (const Entry& entry : roster.entries) {
    if (entry.monster.id && entry.count > 0) lines.emplace(*entry.monster.id, entry.line);
  }
  // Only `list` shows those that wait. Each page starts at the next id in question.
  for (auto next = lines.begin(); next != lines.end();) {
    const std::optional<Id> after = next->first > 0 ? std::optional(next->first - 1) : std::nullopt;
    const TArray<Monster> listed = console.call(List{.after = after, .waiting = true}).monsters;
    for (const Monster& holder : listed) {
      if (lines.contains(holder.id))
        roster.problems.add(lines[holder.id], fmt::format("id {} is taken on the server, by {}",
                                                          holder.id, excerpt(holder.kind)));
    }
    next = listed.IsEmpty() ? lines.end() : lines.upper_bound(listed.Last().id);
  }
}

Tick spawn_roster(const Roster& roster, Console& console) {
  on_interrupt(OnInterrupt::Note);
  return Spawner(console).spawn(roster);
}

}  // namespace lasthit::cli::roster
