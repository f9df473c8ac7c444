// --check and --repair.
#pragma once

#include <string>

namespace lasthit {

/// Prints a report, and returns whether a server would now start on the folder.
bool inspect_folder(const std::string& path, bool repair);

}  // namespace lasthit
