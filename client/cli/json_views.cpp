#include "client/cli/json_views.hpp"

#include <nlohmann/json.hpp>

namespace lasthit::cli {
namespace {

void drop_empty_fractions(Json& value) {
  if (value.is_structured()) {
    for (Json& member : value) drop_empty_fractions(member);
  } else if (value.is_number_float()) {
    const auto number = value.get<double>();
    if (number == std::trunc(number) && std::abs(number) < 0x1p53) value = std::llround(number);
  }
}

}  // namespace

void print_report(Json report) {
  drop_empty_fractions(report);
  Console::print_json(report.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_zones_json(const ZonesResult& result, Fields shown) {
  Json report{{"monsters", Json::array()}, {"zones", Json::array()}};
  for (const auto& [zone, monster] : result.monsters) {
    const Row row{monster.id, monster.hp, monster.max_hp};
    Json entry = Json::parse(shown == Fields::Whole ? json_text(monster) : json_text(row));
    entry["zone"] = to_string(result.zones[zone].zone);
    report["monsters"].push_back(std::move(entry));
  }
  for (const auto& [zone, tick] : result.zones) {
    report["zones"].push_back({{"zone", to_string(zone)}, {"tick", tick}});
  }
  print_report(std::move(report));
}

void print_event(std::string_view type, const std::string& message,
                 const TArray<std::pair<const char*, double>>& figures) {
  Json event{{"type", type}};
  event.update(Json::parse(message));
  for (const auto& [name, figure] : figures) event[name] = std::round(figure);
  print_report(std::move(event));
}

}  // namespace lasthit::cli
