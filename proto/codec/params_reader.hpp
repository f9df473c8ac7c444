// The strict reader: from parsed JSON to a typed request, as its description says. Whatever does
// not fit is thrown as a BadMember.
#pragma once

#include <simdjson.h>

#include <cmath>

#include "proto/codec/canonical_json.hpp"
#include "proto/codec/json_variant.hpp"
#include "proto/codec/short_forms.hpp"
#include "proto/schema/method_table.hpp"
#include "proto/schema/validate.hpp"

namespace lasthit {

class ParamsReader {
 public:
  using Json = simdjson::dom::element;

  explicit ParamsReader(const FlagNames& known_flags) : known_flags_(&known_flags) {}

  template <typename Request>
  void read_request(std::optional<Json> params, Request& request, Guards& guards) const {
    constexpr bool has_hits = requires { request.hits; };
    SingleHit single;
    read_members(params, request, [&](std::string_view name, Json value) {
      if (has_hits && read_extra(name, value, single)) return;
      const bool is_guard = name != "once" || takes_once(about<Request>.access);
      if (is_guard && read_extra(name, value, guards)) return;
      read_stray(Request::method, outline_of<Request>, name, value, *params);
    });
    if constexpr (Is<Request, Subscribe>) {
      if (params && !has_member(*params, "count")) request.query.count = default_count(request);
    }
    if constexpr (has_hits) {
      if (request.hits.IsEmpty() || single.id || single.amount)
        add_single_hit(single, params && has_member(*params, "hits"), request.hits);
      if (request.of) within("amount", [&] { check_share(single.amount); });
    }
  }

  /// For an object that is no request.
  void read_message(Json json, Message auto& message) const { read(json, message, {}); }

 private:
  template <typename T>
  static T as(Json json, std::string_view wanted) {
    T value{};
    if (json.get(value) != simdjson::SUCCESS) fail_as_other(json, wanted);
    return value;
  }
  [[noreturn]] static void fail_as_other(Json json, std::string_view wanted);
  /// Deals with a name in `params` that the request itself does not have.
  static void read_stray(std::string_view method, const Outline& own, std::string_view name,
                         Json value, Json params);
  static bool is_empty_array(Json json);
  static bool has_member(Json object, std::string_view name) {
    return object[name].error() == simdjson::SUCCESS;
  }
  static bool read_selector(Json params, std::string_view selector);
  /// 5.0 and 5e3 count as integers.
  static int64 unusual_integer(Json json, const Rule& rule);
  static double number(Json json, const Rule& rule);
  static std::size_t choice(Json json, std::span<const std::string_view> names);
  FlagNames flags(Json json, const Rule& rule) const;
  Resistances resistances(Json json) const;
  static Data data(Json json);

  template <typename T>
  void read(Json json, T& out, const Rule& rule) const {
    if constexpr (Is<T, bool>) {
      out = as<bool>(json, "true or false");
    } else if constexpr (std::integral<T>) {
      int64 whole = 0;
      const bool usual =
          json.get(whole) == simdjson::SUCCESS && whole >= rule.least && whole <= rule.most;
      out = static_cast<T>(usual ? whole : unusual_integer(json, rule));
    } else if constexpr (std::floating_point<T>) {
      out = static_cast<T>(number(json, rule)) + T{0};  // The sum turns -0 into 0.
    } else if constexpr (std::is_enum_v<T>) {
      out = static_cast<T>(choice(json, names_of(T{})));
    } else if constexpr (Is<T, RawJson>) {
      out = canonical_json(json);
    } else if constexpr (Text<T>) {
      out = T(as<std::string_view>(json, "a string"));
      check_name(out, rule);
    } else if constexpr (Is<T, Quarry>) {
      if (!read_variant(json, out, [&](auto& held) { this->read(json, held, rule); }))
        fail_as_other(json, "an id or an object");
    } else if constexpr (Optional<T>) {
      const bool is_none = Is<T, Home> && rule.form == Form::OrEmpty && is_empty_array(json);
      if (!is_none) read(json, out.emplace(), rule);
    } else if constexpr (Is<T, Resistances>) {
      out = resistances(json);
    } else if constexpr (Is<T, Data>) {
      out = data(json);
    } else if constexpr (Array<T>) {
      read_list(json, out, rule);
    } else if constexpr (Tuple<T>) {
      read_tuple(json, out);
    } else {
      read_members(json, out, [](std::string_view name, Json /*value*/) {
        throw BadMember::unknown_name(name);
      });
      check(out);
    }
  }

  /// A short cut for the commonest item of all: an id and an amount, both in range. For anything
  /// else it fails quietly, and the usual way takes a closer look.
  [[gnu::always_inline, gnu::flatten]] static bool add_plain_hit(Json json, TArray<Hit>& hits) {
    simdjson::dom::array pair;
    if (json.get(pair) != simdjson::SUCCESS || pair.size() != 2) return false;
    auto item = pair.begin();
    uint64 id = 0;
    uint64 amount = 0;
    if ((*item).get(id) != simdjson::SUCCESS || (*++item).get(amount) != simdjson::SUCCESS ||
        id > id_range.most || amount > amount_range.most) {
      return false;
    }
    hits.Add({id, static_cast<Hp>(amount)});
    return true;
  }

  /// Past the limit it keeps one item, for the engine to refuse, and only checks the rest.
  template <typename T>
  void read_list(Json json, TArray<T>& items, const Rule& rule) const {
    if constexpr (Is<T, FString>) {
      if (rule.form == Form::Flags) return void(items = flags(json, rule));
    }
    if (rule.form == Form::OneOrMany && !json.is_array()) {
      return read(json, items[items.Emplace()], rule);
    }
    const auto array = as<simdjson::dom::array>(json, "an array");
    items.Reserve(std::min(static_cast<int32>(array.size()), rule.most_items + 1));
    int32 index = 0;
    for (const Json each : array) {
      if (index > rule.most_items) items.Pop();
      const int32 at = index++;
      if constexpr (Is<T, Hit>) {
        if (add_plain_hit(each, items)) continue;
      }
      within(at, [&] { read(each, items[items.Emplace()], rule); });
    }
  }

  template <typename T>
  [[gnu::flatten]] void read_tuple(Json json, T& tuple) const {
    simdjson::dom::array array;
    if (json.get(array) != simdjson::SUCCESS || array.size() < outline_of<T>.required ||
        array.size() > outline_of<T>.size) {
      fail_as_other(json, shapes_of(outline_of<T>));
    }
    describe(tuple, [this, next = array.begin(), left = array.size(), index = 0](
                        Key key, auto& member, const Rule& rule, const char* /*help*/) mutable {
      if (left == 0) return;
      within(TupleItem{key.name, index++}, [&] { this->read(*next, member, rule); });
      if (--left > 0) ++next;
    });
  }

  /// Every name is looked at before any value, so a misspelling is reported as that.
  template <typename T>
  void read_members(std::optional<Json> json, T& message, auto read_other) const {
    std::array<std::optional<Json>, outline_of<T>.size> given;
    if (json) {
      for (const auto [name, value] : as<simdjson::dom::object>(*json, "an object")) {
        const std::size_t at = outline_of<T>.index_of(name);
        if (at == given.size()) {
          read_other(name, value);
        } else if (std::exchange(given[at], value)) {
          throw BadMember(Reason::RepeatedParameter, "is given twice", name);
        }
      }
    }
    const std::optional<Json>* next = given.data();
    describe(message, [&](Key key, auto& member, const Rule& rule, const char* /*help*/) {
      if (const std::optional<Json>& value = *next++) {
        within(key.name, [&] { this->read(*value, member, rule); });
      } else if (rule.presence == Presence::Required) {
        throw BadMember(Reason::MissingParameter, "is required", key.name);
      }
    });
  }

  /// Reads one member into a message of optionals. False if it has no such member.
  template <typename T>
  bool read_extra(std::string_view name, Json value, T& extras) const {
    bool found = false;
    describe(extras, [&](Key key, auto& member, const Rule& rule, const char* /*help*/) {
      if (key.name != name) return;
      if (member) throw BadMember(Reason::RepeatedParameter, "is given twice", name);
      within(name, [&] { this->read(value, member, rule); });
      found = true;
    });
    return found;
  }

  const FlagNames* known_flags_;
};

}  // namespace lasthit
