#include "server/store/catalog.hpp"

namespace lasthit {

std::string batch_record(uint64 number, const KeptWorld& world, std::string_view records) {
  const bool is_full = world.history && world.history->span.full;
  return encode_record(RecordType::OtherWorld, number, world.batches, is_full, records);
}

void save_world(const WorldEntry& entry, const KeptWorld& world, const RecordSink& sink) {
  sink(encode_record(RecordType::SavedEntry, entry, world.batches));
  save_image(world.engine, world.history ? &*world.history : nullptr, sink);
}

bool Catalog::restore(Record& record) {
  if (reading_) {
    reading_->image.take(record);
    if (!reading_->image.is_done()) return true;
    add(reading_->entry, reading_->batches, reading_->image);
    reading_.reset();
  } else if (record.type == RecordType::SavedEntry) {
    reading_ = {record.values.read<WorldEntry>(), record.values.read<uint64>(), ImageReader()};
  } else if (record.type == RecordType::SavedTicket) {
    apply({.issued = record.values.read<PlayerTicket>()});
  } else {
    return false;
  }
  record.values.finish();
  return true;
}

bool Catalog::replay(Record record) {
  if (record.type == RecordType::OtherWorld) {
    Decoder::require(record.tick == 0 && record.values.format() >= 3);
    replay_batch(record.values);
  }
  if (record.type == RecordType::Catalog) {
    record.values.read<std::optional<Once>>();
    apply(Decoder(record.values.blob(), format_version).read<CatalogChange>());
  }
  return record.type == RecordType::OtherWorld;
}

void Catalog::apply(CatalogChange change) {
  if (change.dropped) {
    worlds.erase(*change.dropped);
    std::erase_if(tickets, [&](const auto& it) { return it.second.world == change.dropped; });
  }
  if (change.entry && change.image.empty()) {
    Decoder::require(worlds.contains(change.entry->number));
    worlds[change.entry->number].entry = *change.entry;
  } else if (change.entry) {
    ImageReader image;
    for_each_packed(change.image, [&](std::string_view bytes) {
      Record record(bytes, format_version);
      image.take(record);
    });
    add(*change.entry, 0, image);
  }
  if (change.issued) tickets[change.issued->hash] = *change.issued;
  for (const std::string& hash : change.revoked) tickets.erase(hash);
}

/// A world runs on until its drop is on disk, and its part of a snapshot is taken a little after
/// the journal has begun. So some batches are not needed.
void Catalog::replay_batch(Decoder& values) {
  const auto found = worlds.find(values.read<uint64>());
  const auto batch = values.read<uint64>();
  if (found == worlds.end() || batch <= found->second.world->batches) return;
  KeptWorld& world = *found->second.world;
  if (batch != ++world.batches)
    throw BadRecord("writes of the world " + found->second.entry.name + " are missing before this");
  const bool is_full = values.read<bool>();
  for_each_packed(values.blob(),
                  [&](std::string_view bytes) { world.replay_record(bytes, is_full); });
  values.finish();
}

void Catalog::add(const WorldEntry& entry, uint64 batches, ImageReader& image) {
  std::unique_ptr<KeptWorld> world = image.finish();
  world->batches = batches;
  if (world->history && world->history->is_played) world->start_playing();
  Decoder::require(entry.number > 0 &&
                   worlds.emplace(entry.number, Stored{entry, MoveTemp(world)}).second);
}

}  // namespace lasthit
