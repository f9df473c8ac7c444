// A world's file crosses a connection in pages, and the session keeps it meanwhile.
#pragma once

#include "server/rpc/call.hpp"

namespace lasthit {

// Both are as carry_out.
void export_page(const ExportWorld& request, Call& call);
void import_page(ImportWorld& request, Call& call);

}  // namespace lasthit
