// A spreadsheet runs `=1+1` and turns `007` into 7. An apostrophe in front keeps both as text.
#pragma once

#include <string>
#include <string_view>

namespace lasthit::cli::roster {

/// Text such as `'=x` gets one more apostrophe, so that unguard can always undo this.
std::string guard(std::string_view text);

/// Leaves an apostrophe that guard would not have put there, as in `'Tis`.
std::string_view unguard(std::string_view text);

}  // namespace lasthit::cli::roster
