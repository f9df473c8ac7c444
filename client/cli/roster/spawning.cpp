#include "client/cli/roster/spawning.hpp"

#include <fmt/format.h>

#include <charconv>

#include "client/cli/roster/progress.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"

namespace lasthit::cli::roster {
namespace {

/// With the longest kinds, every flag and 16 resistances, a request of so many still fits a line.
constexpr int32 chunk_monsters = 5'000;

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

/// The server's `monsters[3]` means nothing to the file's author, so it becomes a line.
std::string refusal_text(const RpcError& error, const TArray<int32>& lines) {
  constexpr std::string_view lead = "monsters[";
  std::string_view cause = error.what();
  std::string place = lines[0] == lines.Last()
                          ? fmt::format("line {}", lines[0])
                          : fmt::format("lines {} to {}", lines[0], lines.Last());
  if (cause.starts_with(lead) && cause.find(": ") != std::string_view::npos) {
    int32 index = INDEX_NONE;
    std::from_chars(cause.begin() + lead.size(), cause.end(), index);
    if (lines.IsValidIndex(index)) place = fmt::format("line {}", lines[index]);
    cause.remove_prefix(cause.find(": ") + 2);
  }
  return fmt::format("the server refused {}: {} (error {})", place, cause,
                     static_cast<int>(error.code()));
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

void check_ids_are_free(Roster& roster, Client& client, const Guards& guards) {
  for (int32 next = 0; next < roster.entries.Num();) {
    Get request;
    TArray<int32> lines;
    for (; next < roster.entries.Num() && lines.Num() < chunk_monsters; ++next) {
      const Entry& entry = roster.entries[next];
      if (!entry.monster.id || entry.count == 0) continue;
      request.ids.Add(*entry.monster.id);
      lines.Add(entry.line);
    }
    // The monsters come in the order of their ids in the request.
    int32 asked = 0;
    for (const Monster& holder : client.call(request, guards).monsters) {
      while (request.ids[asked] != holder.id) ++asked;
      roster.problems.add(lines[asked], fmt::format("id {} is taken on the server, by {}",
                                                    holder.id, excerpt(holder.kind)));
    }
  }
}

Tick spawn_roster(const Roster& roster, Client& client, const Guards& guards) {
  on_interrupt(OnInterrupt::Note);
  return Spawner(client, guards).spawn(roster);
}

}  // namespace lasthit::cli::roster
