#include "client/cli/roster/json_records.hpp"

#include <lasthit/containers/string.hpp>
#include <nlohmann/json.hpp>

#include "client/cli/roster/problems.hpp"

namespace lasthit::cli::roster {
namespace {

using Json = nlohmann::json;

/// Unlike the library's own value, it keeps its line, a number's digits and a repeated key.
struct Value {
  bool is_object() const { return cell.form == CellSyntax::JsonText && cell.text == "{"; }
  bool is_array() const { return cell.form == CellSyntax::JsonText && cell.text == "["; }

  std::string key;
  InputCell cell;       ///< Of an object or array, only the opening bracket.
  TArray<Value> parts;  ///< An item's key is its number.
};

std::string json_text(const Value& value) {
  if (value.cell.form == CellSyntax::JsonString) return '"' + value.cell.text + '"';
  std::string text = value.cell.text;
  for (const Value& part : value.parts) {
    text += (text.size() > 1 ? "," : "") + (value.is_object() ? '"' + part.key + "\":" : "") +
            json_text(part);
  }
  return text + (value.is_object() ? "}" : "") + (value.is_array() ? "]" : "");
}

/// Such as `.str`, to the part that is called as a name is, or else to the first string.
std::string path_to_text(const Value& value) {
  std::string first;
  for (const Value& part : value.parts) {
    const std::string rest = path_to_text(part);
    if (part.cell.form != CellSyntax::JsonString && rest.empty()) continue;
    if (field_claimed(part.key, {}) == Field::Kind) return '.' + part.key + rest;
    if (first.empty()) first = '.' + part.key + rest;
  }
  return first;
}

InputCell cell_of(const Value& value) {
  if (value.cell.form == CellSyntax::JsonString) return value.cell;
  return {json_text(value), value.cell.line, value.cell.form, path_to_text(value)};
}

/// Follows a path such as `Stats.Life` or `levels.0.hp`. Null if it leads nowhere.
const Value* follow(const Value& value, const FString& path) {
  FString step = path;
  FString rest;
  const bool goes_on = path.Split(".", &step, &rest);
  const Value* part =
      value.parts.FindByPredicate([&](const Value& it) { return same_name(it.key, step); });
  return part != nullptr && goes_on ? follow(*part, rest) : part;
}

/// What a chosen path leads to. A name may lack the chosen part, as `"Newt"` and `{"one":"Newt"}`
/// lack the `str` of `name.str`, and then it is taken as it is.
const Value* chosen_value(const Value& object, const Choice& choice) {
  FString key;
  if (!FString(choice.header).Split(".", &key, nullptr)) return nullptr;
  if (const Value* const found = follow(object, choice.header)) return found;
  if (choice.field != Field::Kind || field_claimed(key, {}) != Field::Kind) return nullptr;
  const Value* const name = follow(object, key);
  return name != nullptr && name->parts.Num() == 1 ? &name->parts[0] : name;
}

/// Builds each value from nlohmann_json's events, and hands over the monsters in it.
struct ObjectReader {
  /// An iterator that shortens `rest` as the parser reads it.
  struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return rest->front(); }
    void operator++() const { rest->remove_prefix(1); }
    bool operator==(const Cursor& /*end*/) const { return rest->empty(); }

    std::string_view* rest;
  };

  bool null() { return (!open.IsEmpty() && open.Last().is_object()) || add("null"); }
  bool boolean(bool truth) { return add(truth ? "true" : "false"); }
  bool number_integer(int64 number) { return add(std::to_string(number)); }
  bool number_unsigned(uint64 number) { return add(std::to_string(number)); }
  bool number_float(double /*rounded*/, const std::string& text) { return add(text); }
  bool string(const std::string& text) { return add(text, CellSyntax::JsonString); }
  static bool binary(Json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& name) {
    last_key = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return start("{"); }
  bool start_array(std::size_t /*size*/) { return start("["); }
  bool end_array() { return end_object(); }
  bool end_object() {
    Value value = open.Pop();
    if (open.IsEmpty()) {
      if (!value.is_array()) read_top(value);
    } else if (open.Num() == 1 && open[0].is_array()) {
      read_monster(value);  // So a long array never lies in memory.
    } else {
      open.Last().parts.Add(std::move(value));
    }
    return true;
  }
  bool parse_error(std::size_t /*offset*/, const std::string& token,
                   const Json::exception& /*error*/) {
    constexpr std::size_t bytes_shown = 40;
    throw BadFile(line(),
                  "bad JSON" + (last_key.empty() ? "" : " after key " + excerpt(last_key)) +
                      (rest.empty() ? ": the file ends too soon, or wrongly, with "
                                    : ": it goes wrong at the end of ") +
                      excerpt(token.substr(token.size() - std::min(token.size(), bytes_shown))));
  }

  bool start(std::string text, CellSyntax form = CellSyntax::JsonText) {
    if (open.Num() == 1'000) throw BadFile(line(), "bad JSON: it is nested too deeply");
    const bool is_item = !open.IsEmpty() && open.Last().is_array();
    open.Add({is_item ? std::to_string(open.Last().parts.Num()) : last_key,
              {std::move(text), line(), form}});
    return true;
  }
  bool add(std::string text, CellSyntax form = CellSyntax::JsonText) {
    return start(std::move(text), form) && end_object();
  }

  /// Of the last byte read.
  int32 line() {
    const char* const last = std::max(counted_to, rest.data() - 1);
    return lines += count_line_ends({std::exchange(counted_to, last), last});
  }

  bool has_hp(const Value& object) const {
    const auto is_hp = [&](const Value& part) {
      return gives_hp(field_claimed(part.key, choices));
    };
    const auto leads_to_hp = [&](const Choice& it) {
      return gives_hp(it.field) && follow(object, it.header);
    };
    return object.parts.ContainsByPredicate(is_hp) || choices.ContainsByPredicate(leads_to_hp);
  }

  /// It is a monster, or holds one list of them, or has one under each key.
  void read_top(const Value& top) const {
    if (!top.is_object() || has_hp(top)) return read_monster(top);
    const Value* list = nullptr;
    for (const Value& part : top.parts) {
      if (!part.is_array() || !(part.parts.ContainsByPredicate(std::mem_fn(&Value::is_object)) ||
                                same_name(part.key, "monsters")))
        continue;
      if (const Value* other = std::exchange(list, &part)) {
        throw BadFile(part.cell.line, "keys " + excerpt(other->key) + " and " + excerpt(part.key) +
                                          " both hold lists; join the two, or remove one");
      }
    }
    const auto is_monster = [this](const Value& part) { return has_hp(part); };
    const Value* const keyed = top.parts.FindByPredicate(is_monster);
    if (list != nullptr && keyed != nullptr) {
      throw BadFile(keyed->cell.line, "key " + excerpt(keyed->key) +
                                          " holds a monster outside the list " +
                                          excerpt(list->key) + "; move it in, or remove it");
    }
    const bool is_keyed = keyed != nullptr || std::ranges::all_of(top.parts, &Value::is_object);
    if (list == nullptr && (!is_keyed || top.parts.IsEmpty())) return read_monster(top);
    for (const Value& part : list != nullptr ? list->parts : top.parts) {
      if (list != nullptr || part.is_object()) read_monster(part, list == nullptr);
    }
  }

  void read_monster(const Value& object, bool is_keyed = false) const {
    if (!object.is_object()) {
      if (json_text(object) == "null") return;
      throw BadFile(object.cell.line,
                    "expected an object for each monster, not " + excerpt(json_text(object)));
    }
    Names names;
    InputRow row{object.cell.line};
    const auto add_cell = [&](const std::string& name, InputCell cell) {
      names.Add(name);
      row.cells.Add(std::move(cell));
    };
    if (is_keyed) add_cell(std::string(key_column), {object.key, row.line, CellSyntax::JsonString});
    for (const Value& member : object.parts) add_cell(member.key, cell_of(member));
    for (const Choice& choice : choices) {
      const Value* const inner = chosen_value(object, choice);
      if (inner != nullptr && !names.Contains(choice.header))
        add_cell(choice.header, cell_of(*inner));
    }
    visit(names, row);
  }

  std::string_view rest;
  const Choices& choices;
  const RowVisitor& visit;
  const char* counted_to = rest.data();
  int32 lines = 1;
  std::string last_key;
  TArray<Value> open;  ///< The objects and arrays that have not ended yet.
};

}  // namespace

void read_objects(std::string_view text, const Choices& choices, const RowVisitor& visit) {
  ObjectReader reader{text, choices, visit};
  const ObjectReader::Cursor cursor{&reader.rest};
  while (!(reader.rest = trim_start(reader.rest)).empty()) {
    if (reader.rest.starts_with("//")) {
      take_line(reader.rest);
    } else {
      Json::sax_parse(cursor, cursor, &reader, Json::input_format_t::json, /*strict=*/false,
                      /*ignore_comments=*/true);
    }
  }
}

}  // namespace lasthit::cli::roster
