#include "proto/codec/params_reader.hpp"

#include <fmt/format.h>

namespace lasthit {

void ParamsReader::fail_as_other(Json json, std::string_view wanted) {
  fail_as_not(Reason::WrongType, fmt::format("{}{}", wanted, json.is_null() ? ", not null" : ""));
}

void ParamsReader::read_stray(std::string_view method, const Outline& own, std::string_view name,
                              Json value, Json params) {
  if (name == "token") return within(name, [&] { as<std::string_view>(value, "a string"); });
  for (const Method& other : methods) {
    if (other.name != method || other.params->index_of(name) == other.params->size) continue;
    const std::string_view selector = other.params->selector;
    if (other.params->has_switch && !read_selector(params, selector) && name == selector) return;
    throw BadMember(Reason::ConflictingParameters,
                    own.selector.empty() ? fmt::format("needs {}: true", selector)
                                         : fmt::format("cannot go with {}", own.selector),
                    name);
  }
  throw BadMember::unknown_name(name, "params: unknown name");
}

bool ParamsReader::is_empty_array(Json json) {
  simdjson::dom::array array;
  return json.get(array) == simdjson::SUCCESS && array.size() == 0;
}

bool ParamsReader::read_selector(Json params, std::string_view selector) {
  std::optional<bool> chosen;
  for (const auto member : as<simdjson::dom::object>(params, "an object")) {
    if (member.key != selector) continue;
    if (chosen) throw BadMember(Reason::RepeatedParameter, "is given twice", selector);
    within(selector, [&] { chosen = as<bool>(member.value, "true or false"); });
  }
  return chosen.value_or(false);
}

int64 ParamsReader::unusual_integer(Json json, const Rule& rule) {
  const auto value = as<double>(json, "an integer");
  if (value != std::floor(value)) fail_as_not(Reason::WrongType, "an integer");
  check_number(value, rule);
  return static_cast<int64>(value);
}

double ParamsReader::number(Json json, const Rule& rule) {
  const auto value = as<double>(json, "a number");
  check_number(value, rule);
  return value;
}

std::size_t ParamsReader::choice(Json json, std::span<const std::string_view> names) {
  const auto found = find_name(names, as<std::string_view>(json, "a string"));
  if (!found) fail_as_not(Reason::BadValue, one_of(names, "\""));
  return *found;
}

Resistances ParamsReader::resistances(Json json) const {
  Resistances resist;
  for (const auto member : as<simdjson::dom::object>(json, "an object")) {
    check_resist_name(member.key);
    int16& percent = resist[resist.Add({member.key})].percent;
    if (resist.Num() > limits::resist_members) break;
    within(member.key, [&] { read(member.value, percent, resistance_range); });
  }
  check(resist);
  return resist;
}

Data ParamsReader::data(Json json) {
  Data data;
  for (const auto member : as<simdjson::dom::object>(json, "an object")) {
    const auto read_plain = [&]<typename T>(T& held) {
      held = T(as<std::conditional_t<Text<T>, std::string_view, T>>(member.value, ""));
      if constexpr (Is<T, double>) held += 0.0;  // The sum turns -0 into 0.
    };
    if (read_variant(member.value, data[data.Add({std::string(member.key)})].value, read_plain))
      continue;
    check(data);  // Its name goes into the error, so that must be sound.
    within(member.key, [&] { fail_as_other(member.value, "a number, a string, true or false"); });
  }
  check(data);
  return data;
}

/// Each flag once, in its declared spelling. An array past the limit stays too long.
FlagNames ParamsReader::flags(Json json, const Rule& rule) const {
  FlagNames names;
  if (simdjson::dom::array array; json.get(array) == simdjson::SUCCESS) {
    int32 index = 0;
    for (const Json item : array)
      within(index++,
             [&] { add_flag(as<std::string_view>(item, "a string"), *known_flags_, names); });
    if (index > rule.most_items) names.Init((*known_flags_)[0], rule.most_items + 1);
    return names;
  }
  return flags_in(as<std::string_view>(json, "a string"), *known_flags_);
}

}  // namespace lasthit
