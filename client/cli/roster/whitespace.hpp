// Padding and line ends in UTF-8 text.
#pragma once

#include <lasthit/containers/core.hpp>
#include <string_view>

namespace lasthit::cli::roster {

/// The length of the space that starts `text`, or 0. Line ends, no-break and zero-width spaces
/// and byte-order marks all count.
std::size_t space_bytes(std::string_view text);

std::string_view trim_start(std::string_view text);
std::string_view trim(std::string_view text);

/// Removes the first line from `text`, and returns it without its CR, LF or CRLF.
std::string_view take_line(std::string_view& text);

int32 count_line_ends(std::string_view text);
bool is_ascii(std::string_view text);

}  // namespace lasthit::cli::roster
