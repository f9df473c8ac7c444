#include "proto/codec/line_buffer.hpp"

namespace lasthit {
namespace {

constexpr int32 padding = 64;  // SIMDJSON_PADDING, which request_reader.cpp checks.

}  // namespace

void LineBuffer::append(std::string_view bytes) {
  drop_read_bytes();
  const int32 end = bytes_.Num() + static_cast<int32>(bytes.size());
  const int32 start = bytes_.AddUninitialized(end - bytes_.Num() + padding);
  FMemory::Memcpy(&bytes_[start], bytes.data(), bytes.size());
  std::memset(&bytes_[end], 0, padding);
  bytes_.SetNum(end);
}

std::optional<std::string_view> LineBuffer::next() {
  const std::string_view all = text_of(bytes_);
  const std::size_t end = all.find('\n', static_cast<std::size_t>(searched_));
  if (end == std::string_view::npos) {
    searched_ = bytes_.Num();
    return std::nullopt;
  }
  std::string_view line = all.substr(0, end).substr(static_cast<std::size_t>(read_));
  if (line.ends_with('\r')) line.remove_suffix(1);
  searched_ = read_ = static_cast<int32>(end) + 1;
  return line;
}

int32 LineBuffer::unfinished_bytes() const {
  const int32 length = bytes_.Num() - read_;
  return length > 0 && bytes_.Last() == '\r' ? length - 1 : length;
}

void LineBuffer::shrink() {
  drop_read_bytes();
  if (bytes_.IsEmpty()) {
    bytes_.Empty();
  } else if (bytes_.Max() > 2 * (bytes_.Num() + padding)) {
    const Bytes unread = MoveTemp(bytes_);
    append(text_of(unread));
  }
}

void LineBuffer::drop_read_bytes() {
  bytes_.RemoveAt(0, read_);
  searched_ -= std::exchange(read_, 0);
}

}  // namespace lasthit
