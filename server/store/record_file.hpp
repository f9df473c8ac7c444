// The names of a folder's files, and the framing that journals, snapshots and worlds' files share:
// a header, then checksummed records. Integers are little-endian, and checksums are 64-bit XXH3.
//
//   Header  Bytes
//        0      8  LASTHITJ for a journal, LASTHITS for a snapshot, LASTHITW for a world's file
//        8      4  The format
//       12     24  FileHeader's generation, previous_bytes and salt
//       36      8  The checksum of the 36 bytes above, with seed 0
//
//   Record  Bytes
//        0      4  The payload's length
//        4      4  The record's number in its file, from 0
//        8      4  The low half of S, the checksum of the 8 bytes above, seeded with the salt
//       12      8  The payload's checksum, seeded with S
//       20         The payload, as server/engine/records.hpp describes it
#pragma once

#include "server/engine/records.hpp"
#include "server/store/folder.hpp"

namespace lasthit {

/// Generation n is a snapshot, and the journal of what came after it.
using Generation = uint64;

inline constexpr uint64 file_header_bytes = 44;

enum class FileKind : uint8 { Journal, Snapshot, World };

std::string file_name(FileKind kind, Generation generation);
/// A journal has this after its name until the one before it is safely on disk.
inline constexpr const char* unsealed_suffix = ".new";
/// Nothing unless the name is file_name(kind, n) + suffix.
std::optional<Generation> generation_of(const std::string& name, FileKind kind,
                                        const char* suffix = "");

struct FileHeader {
  Generation generation = 0;
  uint64 previous_bytes = 0;  ///< For a journal: the length of the one before it, or 0.
  uint64 salt = 0;            ///< Seeds the checksums, so that no client can forge a record.
  uint32 format = format_version;
};

std::string header_bytes(FileKind kind, const FileHeader& header);

class RecordWriter {
 public:
  /// For a file that has this many records so far.
  explicit RecordWriter(uint64 salt = 0, uint32 records = 0) : salt_(salt), records_(records) {}

  void append(Bytes& out, std::string_view record);

 private:
  uint64 salt_;
  uint32 records_;
};

/// The whole file. An empty record gives an empty piece.
ByteSource file_bytes(FileKind kind, const FileHeader& header, RecordSource records);

class RecordReader {
 public:
  /// Throws StorageError, naming `path`, for a newer format.
  RecordReader(std::string_view file, FileKind kind, const std::string& path);

  /// Nothing if the header is not sound.
  const std::optional<FileHeader>& header() const { return header_; }
  /// Where the good part ends so far.
  uint64 offset() const { return offset_; }
  uint32 records() const { return records_; }
  /// Nothing at the end of the good part.
  std::optional<Record> next();
  /// Of the last record.
  std::string_view payload() const { return payload_; }
  /// Once next has stopped: searches the rest, byte by byte, for one more sound record.
  std::optional<Record> next_beyond_damage();

 private:
  std::optional<Record> take(std::optional<uint32> wanted_number);

  std::string_view file_;
  std::string_view payload_;
  std::optional<FileHeader> header_;
  uint64 offset_ = 0;
  uint32 records_ = 0;
};

}  // namespace lasthit
