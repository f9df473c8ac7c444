// A ranking over several zones, for people and for programs.
#pragma once

#include <lasthit/client/zones.hpp>

#include "client/cli/views.hpp"

namespace lasthit::cli {

/// Prints the table, unless it would be empty, and then each zone's tick and share of it.
void print_zones(const Console& console, const ZonesResult& result, Fields shown);
/// Brief monsters are rows here.
void print_zones_json(const ZonesResult& result, Fields shown);

}  // namespace lasthit::cli
