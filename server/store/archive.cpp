#include "server/store/archive.hpp"

#include <simdjson.h>

namespace lasthit {

void Decoder::read(FString& text) {
  const std::string_view bytes = take(read<uint8>());
  require(!bytes.empty() && std::ssize(bytes) <= limits::name_bytes &&
          simdjson::validate_utf8(bytes));
  text = bytes;
}

}  // namespace lasthit
