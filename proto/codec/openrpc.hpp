// The OpenRPC document, made from the descriptions. proto/openrpc.json is a copy of it.
#pragma once

#include <string>

namespace lasthit {

/// On one line.
const std::string& openrpc_document();

}  // namespace lasthit
