// The names of a folder's files, and the framing that journals and snapshots share: a header, then
// checksummed records. docs/durability.md lays the bytes out.
#pragma once

#include "server/store/archive.hpp"
#include "server/store/survey.hpp"

namespace lasthit {

inline constexpr uint32 format_version = 1;
inline constexpr uint64 file_header_bytes = 44;

enum class FileKind : uint8 { Journal, Snapshot };

std::string file_name(FileKind kind, Generation generation);
/// A journal has this after its name until the one before it is safely on disk.
inline constexpr const char* unsealed_suffix = ".new";
inline constexpr const char* temporary_suffix = ".tmp";
/// Nothing unless the name is file_name(kind, n) + suffix.
std::optional<Generation> generation_of(const std::string& name, FileKind kind,
                                        const char* suffix = "");

/// The numbers are part of the format.
enum class RecordType : uint8 {
  Ticks = 0,
  Spawn = 1,
  Despawn = 2,
  Update = 3,
  Move = 4,
  Damage = 5,
  Heal = 6,
  AddEffect = 7,
  RemoveEffect = 8,
  Flags = 9,

  SnapshotStart = 64,
  Monsters = 65,
  Effects = 66,
  Deaths = 67,
  Writers = 68,
  SnapshotEnd = 69,
};

struct FileHeader {
  Generation generation = 0;
  uint64 previous_bytes = 0;  ///< For a journal: the length of the one before it, or 0.
  uint64 salt = 0;            ///< Seeds the checksums, so that no client can forge a record.
};

class FrameWriter {
 public:
  /// Starts a file, and puts its header in `out`.
  FrameWriter(TArray<char>& out, FileKind kind, Generation generation, uint64 previous_bytes = 0);
  /// Goes on with a file that has this many records.
  FrameWriter(const FileHeader& header, uint32 records) : salt_(header.salt), records_(records) {}

  void append(TArray<char>& out, RecordType type, Tick tick, const auto&... values) {
    const int32 start = out.AddUninitialized(frame_bytes);
    Encoder(out).all(static_cast<uint8>(type), tick, values...);
    seal(std::span(out).subspan(static_cast<std::size_t>(start)));
  }

  static constexpr int32 frame_bytes = 20;

 private:
  void seal(std::span<char> record);

  uint64 salt_;
  uint32 records_ = 0;
};

struct Record {
  RecordType type = RecordType::Ticks;
  Tick tick = 0;
  Decoder body;
};

class FrameReader {
 public:
  /// Throws StorageError, naming `path`, for a newer format.
  FrameReader(std::string_view file, FileKind kind, const std::string& path);

  /// Nothing if the header is not sound.
  const std::optional<FileHeader>& header() const { return header_; }
  /// Where the good part ends so far.
  uint64 offset() const { return offset_; }
  uint32 records() const { return records_; }
  /// Nothing at the end of the good part.
  std::optional<Record> next();
  /// Once next has stopped: searches the rest, byte by byte, for one more sound record.
  std::optional<Record> next_beyond_damage();

 private:
  std::optional<Record> take(std::optional<uint32> wanted_number);

  std::string_view file_;
  std::optional<FileHeader> header_;
  uint64 offset_ = 0;
  uint32 records_ = 0;
};

}  // namespace lasthit
