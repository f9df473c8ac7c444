#include <xxhash.h>

#include "server/store/recovery.hpp"
#include "server/store/snapshot_file.hpp"
#include "tests/fuzz/conversation.hpp"
#include "tests/fuzz/sound_world.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/server/store/fake_folder.hpp"

namespace lasthit::fuzz {
namespace {

using test::FakeFolder;

constexpr Generation generation = 2;
constexpr const char* journal_name = "journal-0000000002.log";
constexpr const char* snapshot_name = "snapshot-0000000002.bin";

/// Replay runs every pulse between two records, so a lawful journal can take as long as it likes.
constexpr Tick last_tick_to_replay = 300;

constexpr std::string_view probes = R"({"jsonrpc":"2.0","method":"step","params":{"ticks":3}}
{"jsonrpc":"2.0","id":1,"method":"info"}
{"jsonrpc":"2.0","id":2,"method":"list","params":{"waiting":true}}
{"jsonrpc":"2.0","id":3,"method":"effect.list","params":{"id":1}}
{"jsonrpc":"2.0","id":4,"method":"cast","params":{"count":1,"damage":500,"where":{"near":{"pos":[0,0],"radius":99}}}}
{"jsonrpc":"2.0","id":5,"method":"deaths"}
)";

std::string packed(auto... numbers) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  return bytes;
}

uint64 checksum(std::string_view bytes, uint64 seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

/// Frames as record_file.hpp says, and shares no code with the server's writer. An input is of
/// format 1, unless its first line is "2" or "3".
std::string file_from(std::string_view input, const std::string& magic) {
  if (input.starts_with("LASTHIT")) return std::string(input);
  const uint32 format = input.starts_with("3\n") ? 3 : input.starts_with("2\n") ? 2 : 1;
  if (format > 1) input.remove_prefix(2);
  constexpr uint64 previous_bytes = 0;
  constexpr uint64 salt = 7;
  std::string file = magic + packed(format, generation, previous_bytes, salt);
  file += packed(checksum(file));
  for (uint32 number = 0; !input.empty(); ++number) {
    const std::string_view payload = take_until(input, "\n--\n");
    const std::string start = packed(static_cast<uint32>(payload.size()), number);
    const uint64 seed = checksum(start, salt);
    file += start + packed(static_cast<uint32>(seed), checksum(payload, seed));
    file += payload;
  }
  return file;
}

/// The highest tick in the journal's good part.
Tick reach_of(std::string_view journal) {
  Tick reach = 0;
  RecordReader reader(journal, FileKind::Journal, journal_name);
  while (const std::optional<Record> record = reader.next()) reach = std::max(reach, record->tick);
  return reach;
}

void require_start_gives(const Engine& expected, const Folder& folder, const char* promise) {
  Engine engine({heap_size});
  try {
    const FolderScan scan = scan_folder(folder);
    refuse_damage(scan);
    load_world(folder, scan, engine);
  } catch (const StorageError& error) {
    require(false, promise, error.what());
  }
  require(state_of(engine) == state_of(expected), promise);
}

void require_playable(Engine& engine) {
  Conversation client(engine);
  client.send(probes);
  require(client.errors() == 0, "a recovered world can be played");
  require_sound(engine);

  std::string saved;
  file_bytes(
      FileKind::Snapshot, {.generation = generation, .salt = 7},
      std::bind_front(&Engine::save, &engine))([&](std::string_view bytes) { saved += bytes; });
  require_start_gives(engine, FakeFolder({{snapshot_name, saved}, {journal_name, ""}}),
                      "a recovered world can be saved and loaded again");
}

/// Recovers as --repair does. Returns whether a server would have started without that.
bool recover(const std::string& snapshot, const std::string& journal) {
  FakeFolder folder({{snapshot_name, snapshot}, {journal_name, journal}});
  Engine engine({heap_size});
  FolderScan scan;
  try {
    if (reach_of(journal) > last_tick_to_replay) return false;
    scan = scan_folder(folder);
    if (scan.snapshots.IsEmpty()) refuse_damage(scan);
    load_world(folder, scan, engine);
  } catch (const StorageError& error) {
    require(std::string_view(error.what()).starts_with(folder.path_of("")),
            "a refusal names the file", error.what());
    return false;
  }
  require(engine.world().tick() >= reach_of(journal), "no good record is passed over");
  require_sound(engine);
  set_aside_the_rest(folder, scan);
  require_start_gives(engine, folder, "a repaired folder holds the same world");
  // No server counts this far, and a little further on the format has no room for the number.
  if (std::max(engine.world().tick(), engine.world().last_death()) <= limits::id)
    require_playable(engine);
  return scan.damage.IsEmpty();
}

}  // namespace

bool journal(std::string_view input) {
  static const std::string start = bytes_of(in_tests("fixtures/format-1") / snapshot_name);
  return recover(start, file_from(input, "LASTHITJ"));
}

bool snapshot(std::string_view input) { return recover(file_from(input, "LASTHITS"), ""); }

}  // namespace lasthit::fuzz
