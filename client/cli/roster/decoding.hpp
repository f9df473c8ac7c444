// A file's bytes as UTF-8.
#pragma once

#include <string>

namespace lasthit::cli::roster {

/// What a file is read as if it is not Unicode, and no encoding is given.
inline constexpr std::string_view last_resort_encoding = "Windows-1252";

std::string default_encoding(std::string_view bytes);
/// `encoding` is one of iconv's names. Throws BadFile for a binary file or broken text.
std::string decode(std::string_view bytes, const std::string& encoding);

bool is_encoding(const std::string& name);

}  // namespace lasthit::cli::roster
