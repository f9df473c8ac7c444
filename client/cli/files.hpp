// Whole files, in and out. Failures throw std::system_error, which names the path.
#pragma once

#include <string>
#include <string_view>

namespace lasthit::cli {

/// `-` is standard input.
std::string read_file(const std::string& path);

/// Leaves either the whole text or what was there before. A device or pipe is simply written to.
void replace_file(const std::string& path, std::string_view text);

/// `-` is standard output.
bool is_terminal(const std::string& path);

}  // namespace lasthit::cli
