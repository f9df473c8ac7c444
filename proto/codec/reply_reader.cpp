#include "proto/codec/reply_reader.hpp"

#include <simdjson.h>

#include <utility>

#include "proto/codec/json_variant.hpp"
#include "proto/schema/bad_member.hpp"
#include "proto/schema/requests.hpp"

namespace lasthit {
namespace {

namespace dom = simdjson::dom;

template <typename T>
T checked(simdjson::simdjson_result<T>&& result, std::string_view name) {
  T value;
  if (const auto error = std::move(result).get(value); error != simdjson::SUCCESS) {
    throw MalformedReply(std::string(name) + ": " + simdjson::error_message(error));
  }
  return value;
}

template <typename T>
void read_member(dom::object object, std::string_view name, T& member, Presence presence = {});

template <typename T>
T integer_of(dom::element json, std::string_view name) {
  const auto wide =
      checked(json.get<std::conditional_t<std::is_signed_v<T>, int64, uint64>>(), name);
  if (!std::in_range<T>(wide)) throw MalformedReply(std::string(name) + ": out of range");
  return static_cast<T>(wide);
}

template <typename T>
void read_members(dom::object object, T& out) {
  // The holder of a ticket is told only a part of `info`.
  const bool is_partial = Is<T, InfoResult> && object["version"].error() != simdjson::SUCCESS;
  describe(out, [&](Key key, auto& member, const Rule& rule, const char*) {
    read_member(object, key.name, member, is_partial ? Presence::Absent : rule.presence);
  });
}

template <typename T>
void read_value(dom::element json, std::string_view name, T& out) {
  if constexpr (Is<T, bool>) {
    out = checked(json.get_bool(), name);
  } else if constexpr (std::integral<T>) {
    out = integer_of<T>(json, name);
  } else if constexpr (std::floating_point<T>) {
    out = static_cast<T>(checked(json.get_double(), name));
  } else if constexpr (std::is_enum_v<T>) {
    const auto choice = find_name(names_of(T{}), checked(json.get_string(), name));
    if (!choice) throw MalformedReply(std::string(name) + ": unknown name");
    out = static_cast<T>(*choice);
  } else if constexpr (Is<T, RawJson>) {
    out = RawJson(simdjson::minify(json));
  } else if constexpr (Text<T>) {
    out = checked(json.get_string(), name);
  } else if constexpr (Variant<T>) {
    if (!read_variant(json, out, [&](auto& held) { read_value(json, name, held); }))
      throw MalformedReply(std::string(name) + ": unexpected type");
  } else if constexpr (Is<T, Data>) {
    for (const auto [key, value] : checked(json.get_object(), name)) {
      read_value(value, name, out[out.Add({std::string(key)})].value);
    }
  } else if constexpr (Optional<T>) {
    if (!json.is_null()) read_value(json, name, out.emplace());
  } else if constexpr (Is<T, Resistances>) {
    for (const auto [type, percent] : checked(json.get_object(), name)) {
      read_value(percent, name, out[out.Add({type})].percent);
    }
  } else if constexpr (Array<T>) {
    const dom::array array = checked(json.get_array(), name);
    out.Reserve(static_cast<int32>(array.size()));
    for (const dom::element item : array) read_value(item, name, out[out.Emplace()]);
  } else if constexpr (Tuple<T>) {
    describe(out, [&, at = std::size_t{0}](Key, auto& member, const Rule&, const char*) mutable {
      read_value(checked(json.at(at++), name), name, member);
    });
  } else {
    read_members(checked(json.get_object(), name), out);
  }
}

template <typename T>
void read_member(dom::object object, std::string_view name, T& member, Presence presence) {
  auto found = object[name];
  const bool may_lack = Optional<T> || presence == Presence::IfSet || presence == Presence::Absent;
  if (may_lack && found.error() == simdjson::NO_SUCH_FIELD) return;
  read_value(checked(std::move(found), name), name, member);
}

ErrorPath read_path(dom::array steps) {
  ErrorPath path;
  for (const dom::element step : steps) {
    auto& place = path[path.Emplace()];
    step.is_string() ? read_value(step, "path", place.emplace<FString>())
                     : read_value(step, "path", place.emplace<int32>());
  }
  return path;
}

RpcError read_error(dom::object error) {
  int16 code = 0;
  FString message;
  read_member(error, "code", code);
  read_member(error, "message", message);
  FString word;
  ErrorData details;
  if (dom::object data; error["data"].get(data) == simdjson::SUCCESS) {
    read_member(data, "reason", word, Presence::IfSet);
    read_member(data, "limit", details.limit);
    read_member(data, "last", details.last);
    read_member(data, "traceback", details.traceback);
    if (dom::array steps; data["path"].get(steps) == simdjson::SUCCESS)
      details.path = read_path(steps);
  }
  Reason reason = Reason::Unknown;
  for (const ReasonEntry& known : reasons) {
    if (known.name == word) reason = known.reason;
  }
  return {static_cast<ErrorCode>(code), reason, std::string(message), MoveTemp(details)};
}

}  // namespace

struct ReplyReader::State {
  std::string line;  ///< With simdjson's padding after it.
  dom::parser parser;
  dom::object reply;
  simdjson::ondemand::parser scanner;  ///< Unlike the DOM, it can point at a value's text.

  std::size_t length() const { return line.size() - simdjson::SIMDJSON_PADDING; }
};

ReplyReader::ReplyReader() : state_(std::make_unique<State>()) {}
ReplyReader::~ReplyReader() = default;

Envelope ReplyReader::read(std::string_view line) {
  State& state = *state_;
  state.line.assign(line).append(simdjson::SIMDJSON_PADDING, ' ');
  state.reply =
      checked(state.parser.parse(state.line.data(), state.length(), false).get_object(), "line");

  Envelope envelope;
  read_member(state.reply, "id", envelope.id);
  if (dom::object error; state.reply["error"].get(error) == simdjson::SUCCESS) {
    envelope.error = read_error(error);
  } else if (envelope.id) {
    checked(state.reply["result"].get_object(), "result");
  } else {
    envelope.method = checked(state.reply["method"].get_string(), "method");
    if (dom::object params; state.reply["params"].get(params) == simdjson::SUCCESS) {
      read_member(params, "subscription", envelope.subscription);
    }
  }
  return envelope;
}

void ReplyReader::read_result(detail::Requests::ResultPointer result) const {
  std::visit([this](auto* out) { read_member(state_->reply, "result", *out); }, result);
}

template <typename Notice>
Notice ReplyReader::notice() const {
  Notice notice;
  read_member(state_->reply, "params", notice);
  return notice;
}
template WindowNotice ReplyReader::notice() const;
template ChangesNotice ReplyReader::notice() const;
template EventsNotice ReplyReader::notice() const;
template DeathsNotice ReplyReader::notice() const;
template DataNotice ReplyReader::notice() const;
template ClockNotice ReplyReader::notice() const;

Moment ReplyReader::moment() const {
  Moment moment;
  dom::object body;
  if (state_->reply["result"].get(body) != simdjson::SUCCESS &&
      state_->reply["params"].get(body) != simdjson::SUCCESS) {
    return moment;
  }
  read_member(body, "tick", moment.tick, Presence::IfSet);
  read_member(body, "last_death", moment.last_death, Presence::IfSet);
  for (const char* const list : {"deaths", "events"}) {
    dom::array entries;
    if (body[list].get(entries) != simdjson::SUCCESS) continue;
    for (const dom::element entry : entries) {
      read_member(checked(entry.get_object(), list), "seq", moment.last_death, Presence::IfSet);
    }
  }
  return moment;
}

std::string ReplyReader::result_json() {
  State& state = *state_;
  auto document = state.scanner.iterate(state.line.data(), state.length(), state.line.size());
  auto result = checked(document["result"].get_object(), "result");
  const std::string_view text = checked(result.raw_json(), "result");
  // simdjson's view may run on to the token after the object.
  return std::string(text.substr(0, text.rfind('}') + 1));
}

}  // namespace lasthit
