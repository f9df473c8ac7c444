// A file's bytes as UTF-8.
#pragma once

#include <optional>
#include <string>

namespace lasthit::cli::roster {

/// The encoding that a byte-order mark names.
std::optional<std::string> marked_encoding(std::string_view bytes);
/// `encoding` is one of iconv's names. Throws BadFile for a binary file or broken text.
std::string decode(std::string_view bytes, const std::string& encoding);

bool is_encoding(const std::string& name);

}  // namespace lasthit::cli::roster
