// Reads the busiest requests in one pass, from text to struct, as their descriptions say.
//
// It assumes a sound request with nothing unusual in it, and words no error. Whatever it does not
// expect, it declines, and the strict reader takes over. What it accepts, the strict reader would
// have read the same way: the `readers` fuzzer holds the two against each other.
#pragma once

#include <memory>

#include "proto/schema/method_table.hpp"

namespace lasthit {

/// All of it belongs to the reader, and lasts until the next message.
struct QuickRequest {
  std::size_t method = 0;  ///< As find_method gives it.
  std::string_view id;     ///< As JSON text. Empty for a notification.
  RequestPointer request;
  Guards guards;
};

class QuickReader {
 public:
  QuickReader();
  ~QuickReader();

  /// Null if it declines. It may read up to 64 bytes past the text.
  QuickRequest* read(std::string_view text);
  /// Of those that it has tried.
  int64 longest_text() const { return longest_text_; }

 private:
  class State;
  std::unique_ptr<State> state_;
  int64 longest_text_ = 0;
};

}  // namespace lasthit
