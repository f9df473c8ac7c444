// A file's bytes as UTF-8.
#pragma once

#include <optional>
#include <string>

namespace lasthit::cli::roster {

struct Decoded {
  std::string text;  ///< Valid UTF-8, with no byte-order mark.
  std::string encoding;
};

/// Tells the encoding from the bytes, unless it is given by one of iconv's names.
/// Throws BadFile for a workbook or other binary file, and for broken or mixed text.
Decoded decode(std::string bytes, const std::optional<std::string>& encoding = {});

bool is_encoding(const std::string& name);

}  // namespace lasthit::cli::roster
