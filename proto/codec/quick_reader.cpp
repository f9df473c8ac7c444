#include "proto/codec/quick_reader.hpp"

#include "proto/codec/bytes.hpp"
#include "proto/codec/json_cursor.hpp"
#include "proto/codec/json_writer.hpp"
#include "proto/schema/checks.hpp"

namespace lasthit {
namespace {

using Json = JsonCursor;

template <typename T>
bool read(Json& json, T& out, const Rule& rule);

/// Calls read_part for each part of an array or object, while it returns true.
bool for_each_part(Json& json, char opening, char closing, auto read_part) {
  if (!json.take(opening)) return false;
  if (json.take(closing)) return true;
  do {
    if (!read_part()) return false;
  } while (json.take(','));
  return json.take(closing);
}

/// `read_member` starts at the first letter of the member's name.
bool for_each_member(Json& json, auto read_member) {
  return for_each_part(json, '{', '}', [&] { return json.take('"') && read_member(); });
}

/// Reads an object's members into one message, and notes which were given.
template <typename T>
class MemberReader {
 public:
  explicit MemberReader(T& message) : message_(&message) {}

  bool is_given(std::size_t index) const { return ((given_ >> index) & 1) != 0; }

  /// Nothing if the message has no such member.
  std::optional<bool> take(Json& json) {
    std::optional<bool> taken;
    describe(*message_,
             [&, index = 0U](Key key, auto& member, const Rule& rule, const char*) mutable {
               if (!taken && json.take_name(key.name)) {
                 taken = !is_given(index) && json.take(':') && read(json, member, rule);
                 given_ |= 1U << index;
               }
               ++index;
             });
    return taken;
  }

  bool is_complete() const {
    bool holds = true;
    describe(*message_, [&, index = 0U](Key, auto&, const Rule& rule, const char*) mutable {
      holds &= is_given(index++) || rule.presence != Presence::Required;
    });
    return holds;
  }

 private:
  T* message_;
  uint32 given_ = 0;
};

template <typename T>
bool read_number(Json& json, T& out, const Rule& rule) {
  std::conditional_t<std::integral<T>, int64, double> number = 0;
  using Wide = decltype(number);
  if (!json.take(number) || number < static_cast<Wide>(rule.least) ||
      number > static_cast<Wide>(rule.most))
    return false;
  out = static_cast<T>(static_cast<T>(number) + T{0});  // The sum turns -0 into 0.
  return true;
}

template <typename T>
bool read_text(Json& json, T& out, const Rule& rule) {
  std::string_view text;
  if (!json.take(text)) return false;
  if constexpr (std::is_enum_v<T>) {
    const auto choice = find_name(names_of(T{}), text);
    if (choice) out = static_cast<T>(*choice);
    return choice.has_value();
  } else {
    check_name(text, rule);
    out = T(text);
    return true;
  }
}

template <typename T>
bool read_list(Json& json, TArray<T>& items, const Rule& rule) {
  if (rule.form == Form::Flags) return false;  // Only the strict reader knows their names.
  const auto add = [&] {
    return items.Num() < rule.most_items && read(json, items[items.Emplace()], rule);
  };
  const bool is_lone = rule.form == Form::OneOrMany && json.peek() != '[';
  return is_lone ? add() : for_each_part(json, '[', ']', add);
}

template <typename T>
bool read_tuple(Json& json, T& tuple) {
  bool holds = true;
  char before = '[';
  describe(tuple, [&](Key, auto& member, const Rule& rule, const char*) {
    if (holds && json.take(std::exchange(before, ','))) {
      holds = read(json, member, rule);
    } else {
      holds &= rule.presence != Presence::Required;
    }
  });
  return holds && json.take(']');
}

bool copy_canonical(Json& json, Bytes& out, int32 depth);

/// Each member is copied as it comes, and then moved back past those with later names.
bool copy_sorted_members(Json& json, Bytes& out, int32 depth) {
  TArray<std::pair<std::string_view, int32>, TInlineAllocator<8>> names_and_sizes;
  return for_each_part(json, '{', '}', [&] {
    const int32 start = out.Num();
    std::string_view name;
    if (names_and_sizes.Num() == 8 || !json.take(name) || !json.take(':')) return false;
    JsonWriter(out).value(name);
    out.Add(':');
    if (!copy_canonical(json, out, depth)) return false;
    out.Add(',');
    int32 place = names_and_sizes.Num();
    int32 offset = start;
    for (; place > 0 && names_and_sizes[place - 1].first > name; --place)
      offset -= names_and_sizes[place - 1].second;
    std::rotate(&out[offset], &out[start], out.GetData() + out.Num());
    names_and_sizes.Insert({name, out.Num() - start}, place);
    return place == 0 || names_and_sizes[place - 1].first != name;
  });
}

/// Any value, as canonical_json would spell it.
bool copy_canonical(Json& json, Bytes& out, int32 depth) {
  JsonWriter writer(out);
  const char first = json.peek();
  const auto copy = [&](auto value) { return json.take(value) && (writer.value(value), true); };
  if (first == '"') return copy(std::string_view());
  if (first == 't' || first == 'f') return copy(false);
  if (first != '[' && first != '{') {
    double number = 0;
    if (!json.take(number) || std::abs(number) >= 0x1p53) return false;
    number == std::floor(number) ? writer.value(static_cast<int64>(number)) : writer.value(number);
    return true;
  }
  out.Add(first);
  const auto copy_item = [&] {
    return copy_canonical(json, out, depth + 1) && (out.Add(','), true);
  };
  const bool is_read = depth < 4 && (first == '[' ? for_each_part(json, '[', ']', copy_item)
                                                  : copy_sorted_members(json, out, depth + 1));
  writer.close(first == '[' ? ']' : '}');
  return is_read;
}

[[gnu::noinline]] bool read_any(Json& json, RawJson& out) {
  Bytes text;
  text.Reserve(128);
  const bool is_read = copy_canonical(json, text, 0);
  out = RawJson(text_of(text));
  return is_read;
}

template <typename T>
bool read(Json& json, T& out, const Rule& rule) {
  if constexpr (Is<T, bool>) {
    return json.take(out);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return read_number(json, out, rule);
  } else if constexpr (Is<T, RawJson>) {
    return read_any(json, out);
  } else if constexpr (std::is_enum_v<T> || Text<T>) {
    return read_text(json, out, rule);
  } else if constexpr (Optional<T>) {
    return read(json, out.emplace(), rule);
  } else if constexpr (Array<T>) {
    return read_list(json, out, rule);
  } else if constexpr (Tuple<T>) {
    return read_tuple(json, out);
  } else {
    MemberReader members(out);
    const auto take = [&] { return members.take(json).value_or(false); };
    if (!for_each_member(json, take) || !members.is_complete()) return false;
    check(out);
    return true;
  }
}

/// Gives a request its defaults, which are all zero, and keeps the memory of its list.
void reset(Is<Damage, Heal, Move> auto& request) {
  describe(request, []<typename T>(Key, T& member, const Rule&, const char*) {
    if constexpr (Array<T>) {
      member.Reset();
    } else if constexpr (Optional<T>) {
      member.reset();
    } else {
      member = {};
    }
  });
}
void reset(Is<Lowest, CallScript> auto& request) { request = {}; }

template <typename Request>
[[gnu::flatten, gnu::noinline]] bool read_params(Json& outer, Request& request, Guards& guards) {
  Json json = outer;  // A local can stay in registers.
  constexpr bool has_hits = Is<Request, Damage, Heal>;
  SingleHit single;
  MemberReader own(request);
  MemberReader hit(single);
  MemberReader guard(guards);
  const bool is_read = for_each_member(json, [&] {
    std::optional<bool> taken = own.take(json);
    if (!taken && has_hits) taken = hit.take(json);
    return taken ? *taken : guard.take(json).value_or(false);
  });
  outer = json;
  if (!is_read || !own.is_complete() || (guards.once && about<Request>.access != Access::Write))
    return false;
  if constexpr (has_hits) {
    if (own.is_given(outline_of<Request>.index_of("hits"))) return !single.id && !single.amount;
    if (!single.id || !single.amount) return false;
    if (request.of) check_share(single.amount);
    request.hits.Add({*single.id, *single.amount});
  }
  return true;
}

}  // namespace

class QuickReader::State {
 public:
  [[gnu::flatten]] QuickRequest* read_message(Json json) {
    enum Part : uint8 { Version = 1, MethodName = 2, RequestId = 4, Params = 8 };
    unsigned given = 0;
    bool is_sound = true;
    const auto take = [&](std::string_view name, Part part) {
      if (!json.take_name(name)) return false;
      is_sound = (given & part) == 0 && json.take(':');
      given |= part;
      return true;
    };
    result_.id = {};
    result_.method = methods.size();
    const bool is_read = for_each_member(json, [&] {
      if (take("jsonrpc", Version)) return is_sound && json.take('"') && json.take_name("2.0");
      if (take("id", RequestId)) return is_sound && read_id(json);
      if (take("method", MethodName)) return is_sound && read_method(json);
      if (!take("params", Params) || !is_sound) return false;
      if ((given & MethodName) == 0 && !guess_method(json.rest())) return false;
      return std::visit([&](auto* request) { return read_params(json, *request, result_.guards); },
                        chosen_);
    });
    const bool is_whole = (given | RequestId) == (Version | MethodName | RequestId | Params);
    return is_read && is_whole && json.is_at_end() ? &result_ : nullptr;
  }

 private:
  /// The strict reader would write it back just as it stands.
  bool read_id(Json& json) {
    std::string_view text;
    int64 number = 0;
    const bool is_text = json.peek() == '"';
    const std::string_view start = json.rest();
    if (!(is_text ? json.take(text) : json.take(number))) return false;
    id_.Reset();
    id_.Append(start.data(), std::ssize(start) - std::ssize(json.rest()));
    result_.id = text_of(id_);
    return true;
  }

  /// For parameters that come before their method. read_method confirms the guess.
  bool guess_method(std::string_view rest) {
    constexpr std::string_view name = R"("method")";
    const std::size_t found = rest.rfind(name);
    if (found == std::string_view::npos) return false;
    Json json(rest.substr(found + name.size()));
    return json.take(':') && read_method(json);
  }

  bool read_method(Json& json) {
    const auto choose = [&]<typename Request>(Request& request) {
      constexpr std::size_t row = find_method(Request::method);
      if (result_.method != methods.size())
        return result_.method == row && json.take_name(Request::method);
      if (!json.take_name(Request::method)) return false;
      reset(request);
      result_.method = row;
      result_.request = &request;
      result_.guards = {};
      chosen_ = &request;
      return true;
    };
    return json.take('"') &&
           (choose(damage_) || choose(call_) || choose(move_) || choose(heal_) || choose(lowest_));
  }

  Bytes id_;
  Damage damage_;
  Heal heal_;
  Move move_;
  Lowest lowest_;
  CallScript call_;
  std::variant<Damage*, Heal*, Move*, Lowest*, CallScript*> chosen_;
  QuickRequest result_;
};

QuickReader::QuickReader() : state_(std::make_unique<State>()) {}
QuickReader::~QuickReader() = default;

QuickRequest* QuickReader::read(std::string_view text) try {
  // Its lists keep their memory, which this bounds.
  if (std::ssize(text) > limits::mebibyte || !JsonCursor::can_read(text)) return nullptr;
  longest_text_ = std::max<int64>(longest_text_, std::ssize(text));
  return state_->read_message(JsonCursor(text));
} catch (const BadMember&) {
  return nullptr;
}

}  // namespace lasthit
