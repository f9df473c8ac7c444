#include "client/cli/roster/spawning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/cli/paging.hpp"
#include "client/cli/roster/progress.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::roster {
namespace {

/// So many of the longest ids still fit a result that the server keeps for a resend. With the
/// longest kinds, every flag and 16 resistances, the request still fits a line.
constexpr int32 chunk_monsters = 3'000;

struct Chunk {
  Spawn request;
  TArray<int32> lines;  ///< Of each monster.
};

/// Deals a roster out in chunks, so that a large count never lies in memory.
class Chunks {
 public:
  explicit Chunks(const Roster& roster) : entries_(roster.entries) {}

  Chunk next() {
    Chunk chunk;
    while (entry_ < entries_.Num() && chunk.lines.Num() < chunk_monsters) {
      const Entry& entry = entries_[entry_];
      if (dealt_++ < entry.count) {
        chunk.request.monsters.Add(entry.monster);
        chunk.lines.Add(entry.line);
      } else {
        ++entry_;
        dealt_ = 0;
      }
    }
    return chunk;
  }

 private:
  const TArray<Entry>& entries_;
  int32 entry_ = 0;
  int32 dealt_ = 0;
};

/// The server's `monsters[3]` means nothing to the file's author, so its line is told too.
std::string refusal_text(const RpcError& error, const TArray<int32>& lines) {
  const int32* const index =
      error.path().Num() > 1 ? std::get_if<int32>(&error.path()[1]) : nullptr;
  const bool is_of_one = index != nullptr && lines.IsValidIndex(*index);
  const int32 first = is_of_one ? lines[*index] : lines[0];
  const int32 last = is_of_one ? first : lines.Last();
  return fmt::format(
      "the server refused {}: {} (error {})",
      first == last ? fmt::format("line {}", first) : fmt::format("lines {} to {}", first, last),
      error.what(), static_cast<int>(error.code()));
}

class Spawner {
 public:
  Spawner(Client& client, const Guards& guards) : client_(client), guards_(guards) {}

  Tick spawn(const Roster& roster) {
    Chunks chunks(roster);
    Tick tick = 0;
    do {
      tick = spawn(chunks.next());
      if (interrupted()) take_back("interrupted");
      if (standing_ < roster.monsters) {
        progress_.show(fmt::format("importing: {} of {} monsters ({}%)", standing_, roster.monsters,
                                   standing_ * 100 / roster.monsters));
      }
    } while (standing_ < roster.monsters);
    return tick;
  }

 private:
  Tick spawn(const Chunk& chunk) {
    try {
      SpawnResult result = client_.call(chunk.request, guards_);
      standing_ += result.ids.Num();
      spawned_.Add({std::move(result.ids)});
      return result.tick;
    } catch (const RpcError& error) {
      if (chunk.lines.IsEmpty()) throw;
      take_back(refusal_text(error, chunk.lines));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("{}; {} may remain, and {} more that got no answer",
                                           error.what(), standing_text(), chunk.lines.Num()));
    }
  }

  [[noreturn]] void take_back(const std::string& cause) {
    const int64 spawned = standing_;
    try {
      for (; !spawned_.IsEmpty(); spawned_.Pop()) {
        progress_.show("taking back " + counted(standing_, "monster"));
        client_.call(spawned_.Last(), guards_);
        standing_ -= spawned_.Last().ids.Num();
      }
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("{}; taking the import back failed too: {}; {} may remain", cause,
                      error.what(), standing_text()));
    }
    const std::string undone = "took back " + counted(spawned, "monster") + ", so ";
    throw std::runtime_error(cause + "; " + (spawned > 0 ? undone : "") + "nothing was imported");
  }

  std::string standing_text() const {
    std::string text = counted(standing_, "imported monster");
    if (standing_ == 0) return text;
    return fmt::format("{} (the first has id {}, the last {})", text, spawned_[0].ids[0],
                       spawned_.Last().ids.Last());
  }

  Client& client_;
  const Guards& guards_;
  TArray<Despawn> spawned_;  ///< What would undo each request so far.
  int64 standing_ = 0;
  Progress progress_;
};

}  // namespace

void check_ids_are_free(Roster& roster, Console& console) {
  TArray<std::pair<Id, int32>> lines;  // By rising id.
  for (const Entry& entry : roster.entries) {
    if (entry.monster.id && entry.count > 0) lines.Add({*entry.monster.id, entry.line});
  }
  std::ranges::sort(lines);
  // Only `list` shows those that wait. Each page starts at the next id in question.
  for (auto next = lines.begin(); next != lines.end();) {
    List page{.waiting = true};
    if (next->first > 0) page.after = next->first - 1;
    const TArray<Monster> listed = fetch_page(console, page);
    if (listed.IsEmpty()) return;
    for (const Monster& holder : listed) {
      for (; next != lines.end() && next->first <= holder.id; ++next) {
        if (next->first < holder.id) continue;
        roster.problems.add(next->second, fmt::format("id {} is taken on the server, by {}",
                                                      holder.id, excerpt(holder.kind)));
      }
    }
  }
}

Tick spawn_roster(const Roster& roster, Client& client, const Guards& guards) {
  on_interrupt(OnInterrupt::Note);
  return Spawner(client, guards).spawn(roster);
}

}  // namespace lasthit::cli::roster
