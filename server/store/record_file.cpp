#include "server/store/record_file.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <charconv>

namespace lasthit {
namespace {

static_assert(std::endian::native == std::endian::little, "the files are little-endian");

std::string_view magic_of(FileKind kind) {
  return kind == FileKind::Journal    ? "LASTHITJ"
         : kind == FileKind::Snapshot ? "LASTHITS"
                                      : "LASTHITW";
}

template <typename T>
T load(std::string_view bytes, std::size_t at) {
  T value;
  std::memcpy(&value, bytes.data() + at, sizeof value);
  return value;
}

void put(std::span<char> bytes, std::size_t at, auto value) {
  std::memcpy(&bytes[at], &value, sizeof value);
}

uint64 checksum(std::span<const char> bytes, uint64 seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

// A file: magic (8), version (4), generation (8), previous_bytes (8), salt (8), checksum (8).
constexpr std::size_t checked_header_bytes = 36;

// A frame: length (4), number (4), a check of those two (4), and the checksum of the payload (8),
// seeded by them. The first check lets a search for a record go byte by byte in linear time.
constexpr std::size_t frame_bytes = 20;

uint64 frame_seed(std::span<const char> frame, uint64 salt) {
  return checksum(frame.first(8), salt);
}

}  // namespace

std::string file_name(FileKind kind, Generation generation) {
  return kind == FileKind::Journal ? fmt::format("journal-{:010}.log", generation)
                                   : fmt::format("snapshot-{:010}.bin", generation);
}

std::optional<Generation> generation_of(const std::string& name, FileKind kind,
                                        const char* suffix) {
  Generation generation = 0;
  std::from_chars(name.data() + (name.find('-') + 1), name.data() + name.size(), generation);
  if (generation == 0 || name != file_name(kind, generation) + suffix) return std::nullopt;
  return generation;
}

std::string header_bytes(FileKind kind, const FileHeader& header) {
  std::string bytes(magic_of(kind));
  bytes.resize(file_header_bytes);
  put(bytes, 8, header.format);
  put(bytes, 12, header.generation);
  put(bytes, 20, header.previous_bytes);
  put(bytes, 28, header.salt);
  put(bytes, checked_header_bytes, checksum(std::span(bytes).first(checked_header_bytes), 0));
  return bytes;
}

void RecordWriter::append(Bytes& out, std::string_view record) {
  std::array<char, frame_bytes> frame{};
  put(frame, 0, static_cast<uint32>(record.size()));
  put(frame, 4, records_++);
  const uint64 seed = frame_seed(frame, salt_);
  put(frame, 8, static_cast<uint32>(seed));
  put(frame, 12, checksum(record, seed));
  out.Append(frame.data(), std::ssize(frame));
  out.Append(record.data(), std::ssize(record));
}

ByteSource file_bytes(FileKind kind, const FileHeader& header, RecordSource records) {
  return [kind, header, records = MoveTemp(records)](const ByteSink& sink) {
    sink(header_bytes(kind, header));
    RecordWriter writer(header.salt);
    Bytes framed;
    records([&](std::string_view record) {
      framed.Reset();
      if (!record.empty()) writer.append(framed, record);
      sink(text_of(framed));
    });
  };
}

RecordReader::RecordReader(std::string_view file, FileKind kind, const std::string& path)
    : file_(file) {
  if (file.size() < file_header_bytes || !file.starts_with(magic_of(kind))) return;
  if (load<uint64>(file, checked_header_bytes) !=
      checksum(file.substr(0, checked_header_bytes), 0)) {
    return;
  }
  // Every format keeps this header, so a newer one is told from a damaged one.
  const auto version = load<uint32>(file, 8);
  if (version > format_version) {
    throw StorageError(
        fmt::format("{}: offset 8: format {} is newer than this server's, which is {}", path,
                    version, format_version));
  }
  header_ = {load<uint64>(file, 12), load<uint64>(file, 20), load<uint64>(file, 28), version};
  offset_ = file_header_bytes;
}

std::optional<Record> RecordReader::next() { return take(records_); }

std::optional<Record> RecordReader::next_beyond_damage() {
  for (; header_ && offset_ < file_.size(); ++offset_) {
    if (std::optional<Record> record = take(std::nullopt)) return record;
  }
  return std::nullopt;
}

std::optional<Record> RecordReader::take(std::optional<uint32> wanted_number) {
  const std::string_view rest = file_.substr(static_cast<std::size_t>(offset_));
  if (!header_ || rest.size() < frame_bytes) return std::nullopt;
  const uint64 seed = frame_seed(rest, header_->salt);
  const auto length = load<uint32>(rest, 0);
  if (load<uint32>(rest, 8) != static_cast<uint32>(seed) || length > rest.size() - frame_bytes ||
      (wanted_number && load<uint32>(rest, 4) != *wanted_number)) {
    return std::nullopt;
  }
  const std::string_view payload = rest.substr(frame_bytes, length);
  if (load<uint64>(rest, 12) != checksum(payload, seed)) return std::nullopt;

  try {
    const Record record(payload, header_->format);
    offset_ += frame_bytes + length;
    ++records_;
    payload_ = payload;
    return record;
  } catch (const BadRecord&) {
    return std::nullopt;
  }
}

}  // namespace lasthit
