#include "server/store/replay.hpp"

#include <fmt/format.h>

#include "server/store/packed_records.hpp"
#include "server/store/recovery.hpp"

namespace lasthit {

Replay::Replay(const Folder& folder, Engine& engine, Tick tick) : engine_(&engine) {
  const FolderScan scan = scan_folder(folder);
  refuse_damage(scan);
  if (scan.snapshots.IsEmpty()) throw StorageError(folder.path_of("") + ": it holds no world");
  load_world(folder, scan, engine, tick);
  last_tick_ = scan.last_tick;
  for (const JournalSpan& journal : scan.journals) {
    if (journal.good_bytes == 0) continue;
    std::string& bytes =
        journals_.emplace_back(read_again(folder, journal.name, journal.good_bytes));
    bytes.resize(static_cast<std::size_t>(journal.good_bytes));
    RecordReader reader(bytes, FileKind::Journal, folder.path_of(journal.name));
    while (std::optional<Record> whole = reader.next()) {
      for_each_record(*whole, [&](const Record& record) {
        if (record.tick > tick) records_.Add(record);
        return true;
      });
    }
  }
}

Replay::Replay(std::string_view records, Tick last_tick, Engine& engine)
    : engine_(&engine), last_tick_(last_tick), packed_(records) {
  while (next() != nullptr && next()->tick <= engine.now()) ++played_;
}

Record* Replay::next() {
  while (played_ == records_.Num()) {
    const std::optional<std::string_view> bytes = unpack(packed_);
    if (!bytes) return nullptr;
    records_.Reset();
    played_ = 0;
    Record whole(*bytes, format_version);
    for_each_record(whole, [this](const Record& record) { return records_.Add(record) >= 0; });
  }
  return &records_[played_];
}

TickResult Replay::step(const Step& request, const Terms& terms) {
  const auto goal = [&] { return engine_->now() + static_cast<Tick>(request.ticks); };
  const auto admission = [&]() -> Admission {
    if (goal() <= last_tick_) return {engine_->refusal_of(request)};
    return {RpcError(Reason::EndOfReplay, fmt::format("the history ends at tick {}", last_tick_),
                     {{"ticks"}, static_cast<int64>(last_tick_)})};
  };
  return engine_->write(request, terms, admission, [&] {
    play_to(goal());
    engine_->commit(terms.guards.once);
    return TickResult{engine_->now()};
  });
}

void Replay::play_to(Tick tick) {
  tick = std::min(tick, last_tick_);
  for (; next() != nullptr && next()->tick <= tick; ++played_) engine_->replay(*next());
  engine_->run_to(tick);
  engine_->count_monsters();
}

}  // namespace lasthit
