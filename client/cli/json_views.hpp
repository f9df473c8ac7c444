// JSON that the program composes itself, where no result of the server's says it all.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "client/cli/views.hpp"

namespace lasthit::cli {

using Json = nlohmann::ordered_json;

/// On one line. A number with no fraction is written as an integer.
void print_report(Json report);

/// Brief monsters are rows here.
void print_zones_json(const ZonesResult& result, Fields shown);

/// Prints one object: its `type`, the members of the JSON object `message`, and then `figures`.
void print_event(std::string_view type, const std::string& message,
                 const TArray<std::pair<const char*, double>>& figures = {});

}  // namespace lasthit::cli
