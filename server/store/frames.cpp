#include "server/store/frames.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <charconv>
#include <random>

namespace lasthit {
namespace {

static_assert(std::endian::native == std::endian::little, "the files are little-endian");

std::string_view magic_of(FileKind kind) {
  return kind == FileKind::Journal ? "LASTHITJ" : "LASTHITS";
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

FrameWriter::FrameWriter(TArray<char>& out, FileKind kind, Generation generation,
                         uint64 previous_bytes) {
  std::random_device device;
  salt_ = (uint64{device()} << 32) | device();
  std::array<char, file_header_bytes> header{};
  std::ranges::copy(magic_of(kind), header.begin());
  put(header, 8, format_version);
  put(header, 12, generation);
  put(header, 20, previous_bytes);
  put(header, 28, salt_);
  put(header, checked_header_bytes, checksum(std::span(header).first(checked_header_bytes), 0));
  out.Append(header.data(), std::ssize(header));
}

void FrameWriter::seal(std::span<char> record) {
  put(record, 0, static_cast<uint32>(record.size() - frame_bytes));
  put(record, 4, records_++);
  const uint64 seed = frame_seed(record, salt_);
  put(record, 8, static_cast<uint32>(seed));
  put(record, 12, checksum(record.subspan(frame_bytes), seed));
}

FrameReader::FrameReader(std::string_view file, FileKind kind, const std::string& path)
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
  header_ = {load<uint64>(file, 12), load<uint64>(file, 20), load<uint64>(file, 28)};
  offset_ = file_header_bytes;
}

std::optional<Record> FrameReader::next() { return take(records_); }

std::optional<Record> FrameReader::next_beyond_damage() {
  for (; header_ && offset_ < file_.size(); ++offset_) {
    if (std::optional<Record> record = take(std::nullopt)) return record;
  }
  return std::nullopt;
}

std::optional<Record> FrameReader::take(std::optional<uint32> wanted_number) {
  constexpr std::size_t frame_bytes = FrameWriter::frame_bytes;
  const std::string_view rest = file_.substr(offset_);
  if (!header_ || rest.size() < frame_bytes) return std::nullopt;
  const uint64 seed = frame_seed(rest, header_->salt);
  const auto length = load<uint32>(rest, 0);
  if (load<uint32>(rest, 8) != static_cast<uint32>(seed) || length > rest.size() - frame_bytes ||
      (wanted_number && load<uint32>(rest, 4) != *wanted_number)) {
    return std::nullopt;
  }
  const std::string_view payload = rest.substr(frame_bytes, length);
  if (load<uint64>(rest, 12) != checksum(payload, seed)) return std::nullopt;

  Record record{.body = Decoder(payload)};
  try {
    record.type = static_cast<RecordType>(record.body.read<uint8>());
    record.tick = record.body.read<Tick>();
  } catch (const BadRecord&) {
    return std::nullopt;
  }
  offset_ += frame_bytes + length;
  ++records_;
  return record;
}

}  // namespace lasthit
