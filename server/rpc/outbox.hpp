// A connection's unsent messages, in two buffers: one is being sent while the other fills. Each
// remembers the newest revision of the world that its messages tell of.
#pragma once

#include "proto/codec/bytes.hpp"

namespace lasthit {

/// The transport's part: it frames the message that runs from `start` to the end of `out`.
using Framer = void (*)(Bytes& out, int32 start);

class Outbox {
 public:
  explicit Outbox(Framer framer) : framer_(framer) {}

  /// A message is appended here, and then ended.
  Bytes& filling() { return filling_; }
  void end_message() {
    if (filling_.Num() > ended_) framer_(filling_, ended_);
    ended_ = filling_.Num();
  }
  /// Between two messages.
  void add_unframed(std::string_view bytes) {
    filling_.Append(bytes.data(), std::ssize(bytes));
    ended_ = filling_.Num();
  }
  /// For when memory has run out in the middle of one.
  void drop_unended_message() { filling_.SetNum(ended_); }
  /// The messages that are added from now on tell of this revision.
  void depend_on(uint64 revision) { filling_revision_ = std::max(filling_revision_, revision); }

  /// For when all that they tell of is safe, and revisions will be those of another world.
  void forget_revisions() { filling_revision_ = sending_revision_ = 0; }

  uint64 newest_revision() const { return filling_revision_; }

  /// What is left of the buffer that is being sent. When that is nothing, it starts on the other.
  std::string_view sending() {
    if (sent_ == sending_.Num()) {
      sending_.Reset();
      sent_ = ended_ = 0;
      sending_revision_ = filling_revision_;
      if (!filling_.IsEmpty()) std::swap(filling_, sending_);
    }
    return text_of(sending_).substr(static_cast<std::size_t>(sent_));
  }
  uint64 sending_revision() const { return sending_revision_; }
  /// 0 bytes means that the socket takes no more for now.
  void mark_sent(std::size_t bytes) {
    sent_ += static_cast<int32>(bytes);
    total_sent_ += bytes;
    is_stuck_ = bytes == 0;
  }
  /// Counts all that it has ever held, and so names a place in its stream.
  uint64 total_bytes() const { return total_sent_ + static_cast<uint64>(unsent_bytes()); }
  /// Whether the socket has stopped taking bytes short of that place.
  bool is_stuck_before(uint64 place) const { return is_stuck_ && total_sent_ < place; }

  int64 unsent_bytes() const { return held_bytes() - sent_; }
  int64 held_bytes() const { return int64{filling_.Num()} + sending_.Num(); }
  /// Gives back the memory of each buffer that is less than half full.
  void shrink() {
    for (Bytes* buffer : {&filling_, &sending_}) {
      if (buffer->Num() < buffer->Max() / 2) buffer->Shrink();
    }
  }

 private:
  Framer framer_;
  Bytes filling_;
  int32 ended_ = 0;
  uint64 filling_revision_ = 0;
  Bytes sending_;
  int32 sent_ = 0;
  uint64 sending_revision_ = 0;
  uint64 total_sent_ = 0;
  bool is_stuck_ = false;
};

}  // namespace lasthit
