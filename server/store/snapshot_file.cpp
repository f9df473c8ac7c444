#include "server/store/snapshot_file.hpp"

namespace lasthit {
namespace {

/// Drops what is older than the snapshot before `newest`. Snapshots go first: a journal without
/// its snapshot is a leftover, but the reverse is damage.
void drop_old_generations(Folder& folder, Generation newest) {
  const TArray<std::string> names = folder.list();
  Generation previous = 0;
  for (const std::string& name : names) {
    const Generation generation = generation_of(name, FileKind::Snapshot).value_or(0);
    if (generation < newest) previous = std::max(previous, generation);
  }
  for (const FileKind kind : {FileKind::Snapshot, FileKind::Journal}) {
    for (const std::string& name : names) {
      if (generation_of(name, kind).value_or(previous) < previous) folder.remove(name);
    }
    folder.sync();
  }
}

}  // namespace

ByteSource snapshot_bytes(const Engine& engine, Generation generation, uint64 salt) {
  return [&engine, generation, salt](const ByteSink& sink) {
    sink(header_bytes(FileKind::Snapshot, {.generation = generation, .salt = salt}));
    RecordWriter records(salt);
    Bytes framed;
    engine.save([&](std::string_view record) {
      framed.Reset();
      records.append(framed, record);
      sink(text_of(framed));
    });
  };
}

uint64 write_snapshot(Folder& folder, Generation generation, const ByteSource& bytes) {
  const std::string name = file_name(FileKind::Snapshot, generation);
  uint64 size = 0;
  folder.write_durably(name, name, [&](const ByteSink& sink) {
    bytes([&](std::string_view piece) {
      sink(piece);
      size += piece.size();
    });
  });
  drop_old_generations(folder, generation);
  return size;
}

}  // namespace lasthit
