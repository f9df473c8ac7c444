// The inside of RequestLine, for the two files that implement it.
#pragma once

#include <simdjson.h>

#include "proto/codec/json_writer.hpp"
#include "proto/codec/request_line.hpp"

namespace lasthit {

struct RequestLine::State {
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  simdjson::dom::array::iterator next_in_batch;
  int32 members_left = 0;
  bool is_batch = false;

  Bytes id;
  /// An object, or an array that the protocol does not allow. Absent if there are none.
  std::optional<simdjson::dom::element> params;
};

}  // namespace lasthit
