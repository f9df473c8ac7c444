// The monsters in JSON: an array of them, JSON Lines, an object that holds one list, or an object
// with one under each key.
#include <nlohmann/json.hpp>

#include "client/cli/roster/records.hpp"

namespace lasthit::cli::roster {
namespace {

/// Unlike the library's own value, it keeps its line, a number's digits and a repeated key.
struct Value {
  bool is_object() const { return cell.syntax == Cell::OtherJson && cell.text == "{"; }
  bool is_array() const { return cell.syntax == Cell::OtherJson && cell.text == "["; }

  std::string key;
  Cell cell;            ///< Of an object or array, only the opening bracket.
  TArray<Value> parts;  ///< An item's key is its number.
};

std::string text_of(const Value& value) {
  if (value.cell.syntax == Cell::JsonString) return nlohmann::json(value.cell.text).dump();
  std::string text = value.cell.text;
  for (const Value& part : value.parts) {
    text += (text.size() > 1 ? "," : "") +
            (value.is_object() ? nlohmann::json(part.key).dump() + ":" : "") + text_of(part);
  }
  return text + (value.is_object() ? "}" : "") + (value.is_array() ? "]" : "");
}

/// Such as `.str`, to the part that is called as a name is, or else to the first string.
std::string path_to_text(const Value& value) {
  std::string first;
  for (const Value& part : value.parts) {
    const std::string rest = path_to_text(part);
    if (part.cell.syntax != Cell::JsonString && rest.empty()) continue;
    if (field_claimed(part.key, {}) == "kind") return '.' + part.key + rest;
    if (first.empty()) first = '.' + part.key + rest;
  }
  return first;
}

Cell cell_of(const Value& value) {
  if (value.cell.syntax == Cell::JsonString) return value.cell;
  return {text_of(value), value.cell.line, value.cell.syntax, path_to_text(value)};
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
  bool string(const std::string& text) { return add(text, Cell::JsonString); }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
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
                   const nlohmann::json::exception& /*error*/) {
    const std::string end = token.substr(token.size() - std::min<std::size_t>(token.size(), 40));
    throw BadFile(line(), fmt::format("bad JSON after key {}, at the end of {}", excerpt(last_key),
                                      excerpt(end)));
  }

  bool start(std::string text, Cell::Syntax form = Cell::OtherJson) {
    if (open.Num() == 1'000) throw BadFile(line(), "bad JSON: it is nested too deeply");
    const bool is_item = !open.IsEmpty() && open.Last().is_array();
    open.Add({is_item ? std::to_string(open.Last().parts.Num()) : last_key,
              {std::move(text), line(), form}});
    return true;
  }
  bool add(std::string text, Cell::Syntax form = Cell::OtherJson) {
    return start(std::move(text), form) && end_object();
  }

  /// Of the last byte read.
  int32 line() {
    const char* const last = std::max(counted_to, rest.data() - 1);
    return lines += count_line_ends({std::exchange(counted_to, last), last});
  }

  bool has_hp(const Value& object) const {
    const auto claims_hp = [&](const Value& part) {
      return is_hp(field_claimed(part.key, choices));
    };
    const auto leads_to_hp = [&](const auto& it) {
      return is_hp(it.first) && follow(object, it.second);
    };
    return object.parts.ContainsByPredicate(claims_hp) || std::ranges::any_of(choices, leads_to_hp);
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
      if (text_of(object) == "null") return;
      throw BadFile(object.cell.line,
                    "expected an object for each monster, not " + excerpt(text_of(object)));
    }
    Names names;
    Record row{object.cell.line};
    const auto add_cell = [&](const std::string& name, Cell cell) {
      names.Add(name);
      row.cells.Add(std::move(cell));
    };
    if (is_keyed) add_cell(key_column, {object.key, row.line, Cell::JsonString});
    for (const Value& member : object.parts) add_cell(member.key, cell_of(member));
    for (const auto& [field, path] : choices) {
      const Value* inner = follow(object, path);
      // `"Newt"` and `{"one":"Newt"}` lack the `str` of `name.str`, and are taken as they are.
      if (inner == nullptr && field == "kind")
        inner = follow(object, path.substr(0, path.find('.')));
      if (inner != nullptr && field == "kind" && inner->parts.Num() == 1) inner = &inner->parts[0];
      if (inner != nullptr && path.find('.') != std::string::npos && !names.Contains(path))
        add_cell(path, cell_of(*inner));
    }
    visit(names, row);
  }

  std::string_view rest;
  const Choices& choices;
  const RecordVisitor& visit;
  const char* counted_to = rest.data();
  int32 lines = 1;
  std::string last_key;
  TArray<Value> open;  ///< The objects and arrays that have not ended yet.
};

}  // namespace

void read_json(std::string_view text, const Choices& choices, const RecordVisitor& visit) {
  ObjectReader reader{text, choices, visit};
  const ObjectReader::Cursor cursor{&reader.rest};
  while (!(reader.rest = trim_start(reader.rest)).empty()) {
    if (reader.rest.starts_with("//") || reader.rest.starts_with("```")) {
      take_line(reader.rest);
    } else {
      nlohmann::json::sax_parse(cursor, cursor, &reader, nlohmann::json::input_format_t::json,
                                /*strict=*/false,
                                /*ignore_comments=*/true);
    }
  }
}

}  // namespace lasthit::cli::roster
