// A file's bytes as lines of UTF-8.
#pragma once

#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {

/// `encoding` is one of iconv's names, and becomes the one that a byte-order mark names. Throws
/// BadFile for a binary file or broken text.
std::string decode(std::string_view bytes, std::string& encoding);
bool is_encoding(const std::string& name);

/// Line ends, no-break and zero-width spaces and byte-order marks all count as space.
std::string_view trim_start(std::string_view text);
std::string_view trim(std::string_view text);
/// Removes the first line from `text`, and returns it without its CR, LF or CRLF.
std::string_view take_line(std::string_view& text);
int32 count_line_ends(std::string_view text);

}  // namespace lasthit::cli::roster
