// Cuts a byte stream into lines. Each byte is searched once, however the stream is split.
#pragma once

#include <optional>

#include "proto/codec/bytes.hpp"

namespace lasthit {

class LineBuffer {
 public:
  /// Invalidates the lines handed out so far.
  void append(std::string_view bytes);
  /// Makes a line of what follows the last LF, for when the stream has ended.
  void finish() { append("\n"); }

  /// The next whole line, without its LF or CRLF. simdjson may read past its end.
  std::optional<std::string_view> next();
  /// Once next() has found no line: the length that the unfinished one has at least.
  int32 unfinished_bytes() const;

  int32 held_bytes() const { return bytes_.Num() - read_; }
  /// Gives back the memory that the unread bytes do not need.
  void shrink();

 private:
  void drop_read_bytes();

  Bytes bytes_;
  int32 read_ = 0;
  int32 searched_ = 0;
};

}  // namespace lasthit
