// A spreadsheet runs `=1+1` and turns `007` into 7. An apostrophe in front keeps both as text.
//
// One that expects another delimiter also splits `Newt;=1+1`, quoted or not. There, and before a
// full-width sign, the guard is `'\`, since release 0.2 wrote a lone apostrophe in those places
// only when it was part of the text.
#pragma once

#include <string>
#include <string_view>

namespace lasthit::cli::roster {

/// Text such as `'=x` gets one more guard, so that unguard can always undo this.
std::string guard(std::string_view text);

/// Leaves an apostrophe that guard would not have put there, as in `'Tis`.
std::string unguard(std::string_view text);

}  // namespace lasthit::cli::roster
