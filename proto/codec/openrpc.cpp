#include "proto/codec/openrpc.hpp"

#include <algorithm>

#include "openrpc_text.hpp"

namespace lasthit {

const std::string& openrpc_document() {
  static const std::string document = [] {
    std::string text(embedded::openrpc_text);
    std::erase_if(text, [](char byte) { return byte == '\n' || byte == '\r'; });
    return text;
  }();
  return document;
}

}  // namespace lasthit
