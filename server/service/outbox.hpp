// A connection's unsent lines, in two buffers: one is being sent while the other fills.
#pragma once

#include "proto/codec/json_writer.hpp"

namespace lasthit {

class Outbox {
 public:
  Bytes& filling() { return filling_; }
  int64 unsent_bytes() const { return int64{filling_.Num()} + sending_.Num() - sent_; }
  int64 held_bytes() const { return int64{filling_.Max()} + sending_.Max(); }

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

  /// Gives back the memory of each buffer that is empty.
  void shrink() {
    if (filling_.IsEmpty()) filling_.Empty();
    if (sending_.IsEmpty()) sending_.Empty();
  }

 private:
  Bytes filling_;
  Bytes sending_;
  int32 sent_ = 0;
};

}  // namespace lasthit
