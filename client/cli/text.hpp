// Text on its way to a terminal. Whatever the server sends passes through here.
#pragma once

#include <lasthit/containers/string.hpp>
#include <string>
#include <string_view>

namespace lasthit::cli {

/// Spells out control characters, changes of writing direction and bytes that are not UTF-8, as
/// `\x1b` or `\u009b`.
std::string printable(std::string_view text);

/// The same value as the valid JSON text `json`, with no control character left in it.
std::string printable_json(std::string_view json);

/// The terminal columns that printable text takes up, whatever the user's locale.
int32 display_width(std::string_view text);

/// Printable text in at most `width` columns. It ends in `…` if some was cut off.
std::string clipped(std::string_view text, int32 width);

/// Empty if `times` is 0 or less.
std::string repeated(std::string_view text, int32 times);

/// Without their line ends.
TArray<FString> lines_of(std::string_view text);

/// Tells that a restarted server has only the first `shared` deaths in common with what was read.
std::string fork_text(uint64 shared);

/// Such as "1 monster" or "2 monsters".
std::string counted(int64 count, std::string_view noun);

}  // namespace lasthit::cli
