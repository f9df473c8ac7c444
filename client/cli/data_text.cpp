#include "client/cli/data_text.hpp"

#include <nlohmann/json.hpp>

#include "proto/schema/checks.hpp"

namespace lasthit::cli {
namespace {

std::optional<DataValue> plain_value(const nlohmann::json& json) {
  if (json.is_number()) return json.get<double>();
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_string()) return json.get<std::string>();
  return std::nullopt;
}

}  // namespace

Datum parse_datum(std::string_view text) {
  FString name;
  FString value;
  if (!FString(text).Split("=", &name, &value)) fail_as_not(Reason::BadValue, "NAME=VALUE");
  const std::string word(value.TrimStartAndEnd());
  return {std::string(name.TrimStartAndEnd()),
          plain_value(nlohmann::json::parse(word, nullptr, false)).value_or(word)};
}

Data parse_data_object(std::string_view text) {
  using nlohmann::json;
  Data data;
  // The parsed object would hide a name that is given twice.
  const auto take = [&](int depth, json::parse_event_t event, const json& part) {
    if (depth == 1 && event == json::parse_event_t::key) {
      data.Add({part.get<std::string>()});
    } else if (depth > 0) {
      const std::optional<DataValue> value = plain_value(part);
      if (!value || data.IsEmpty())
        fail_as_not(Reason::WrongType, "an object of numbers, strings, true and false");
      data.Last().value = *value;
    }
    return true;
  };
  if (!json::parse(text, take, false).is_object()) fail_as_not(Reason::BadValue, "a JSON object");
  check(data);
  return data;
}

}  // namespace lasthit::cli
