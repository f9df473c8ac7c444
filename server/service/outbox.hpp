// A connection's unsent lines, in two buffers: one is being sent while the other fills.
#pragma once

#include "proto/codec/json_writer.hpp"

namespace lasthit {

class Outbox {
 public:
  Bytes& filling() { return filling_; }
  int64 unsent_bytes() const { return int64{filling_.Num()} + sending_.Num() - sent_; }
  int64 held_bytes() const { return int64{filling_.Num()} + sending_.Num(); }

  /// What is left of the buffer that is being sent.
  std::string_view sending() const {
    return text_of(sending_).substr(static_cast<std::size_t>(sent_));
  }
  void mark_sent(std::size_t bytes) { sent_ += static_cast<int32>(bytes); }
  /// Once sending() is empty, starts on what has filled meanwhile. False if nothing has.
  bool turn_over() {
    sending_.Reset();
    sent_ = 0;
    if (filling_.IsEmpty()) return false;
    std::swap(filling_, sending_);
    return true;
  }

  /// For when memory has run out in the middle of one.
  void drop_unfinished_line() {
    filling_.SetNum(static_cast<int32>(text_of(filling_).rfind('\n') + 1));
  }

  /// Gives back the memory of each buffer that is less than half full.
  void shrink() {
    for (Bytes* buffer : {&filling_, &sending_}) {
      if (buffer->Num() < buffer->Max() / 2) buffer->Shrink();
    }
  }

 private:
  Bytes filling_;
  Bytes sending_;
  int32 sent_ = 0;
};

}  // namespace lasthit
