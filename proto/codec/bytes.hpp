// A buffer of text or of binary data.
#pragma once

#include <lasthit/containers/array.hpp>
#include <string_view>

namespace lasthit {

using Bytes = TArray<char>;

inline std::string_view text_of(const Bytes& bytes) { return {bytes.GetData(), bytes.size()}; }

}  // namespace lasthit
