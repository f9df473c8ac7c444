// Where the server and its clients find the token. No message from here quotes it.
#pragma once

#include <span>
#include <string>

namespace lasthit {

/// The text of `file`; with no path, that of the file in `variable`_FILE, or else `variable`.
/// It is trimmed, and empty only if none of them is set. Throws std::invalid_argument for a file
/// that cannot be read, and for a token that is blank, too long or not one line of UTF-8.
std::string read_token(const std::string& file, const std::string& variable = "LASTHIT_TOKEN");

/// Throws std::invalid_argument for `--token`. Call it before the flags' parser, whose own
/// complaint about an unknown option would quote the secret.
void refuse_token_argument(std::span<const char* const> arguments);

}  // namespace lasthit
