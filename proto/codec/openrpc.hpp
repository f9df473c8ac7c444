// proto/openrpc.json, built into the program.
#pragma once

#include <string>

namespace lasthit {

/// On one line.
const std::string& openrpc_document();

}  // namespace lasthit
