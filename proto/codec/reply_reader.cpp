#include "proto/codec/reply_reader.hpp"

#include <simdjson.h>

#include <utility>

#include "proto/codec/fields.hpp"
#include "proto/codec/request_list.hpp"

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

/// Fills a message's members from a JSON object, as fields() names them.
class MemberReader {
 public:
  explicit MemberReader(dom::object object) : object_(object) {}

  template <typename T>
  void operator()(std::string_view name, T& member) const {
    read(checked(object_[name], name), name, member);
  }
  template <typename T>
  void operator()(std::string_view name, std::optional<T>& member) const {
    dom::element json;
    if (object_[name].get(json) == simdjson::SUCCESS && !json.is_null()) {
      read(json, name, member.emplace());
    }
  }
  template <typename T>
  void or_null(std::string_view name, std::optional<T>& member) const {
    (*this)(name, member);
  }
  /// For a member that older servers do not send.
  void newer(std::string_view name, auto& member) const {
    if (object_[name].error() == simdjson::SUCCESS) (*this)(name, member);
  }

 private:
  template <std::integral T>
  static void read(dom::element json, std::string_view name, T& number) {
    using Widest = std::conditional_t<std::is_signed_v<T>, int64, uint64>;
    const Widest wide = checked(json.get<Widest>(), name);
    if (!std::in_range<T>(wide)) throw MalformedReply(std::string(name) + ": out of range");
    number = static_cast<T>(wide);
  }
  template <std::floating_point T>
  static void read(dom::element json, std::string_view name, T& number) {
    number = static_cast<T>(checked(json.get_double(), name));
  }
  static void read(dom::element json, std::string_view name, FString& text) {
    text = checked(json.get_string(), name);
  }
  static void read(dom::element json, std::string_view name, Position& pos) {
    read(checked(json.at(0), name), name, pos.x);
    read(checked(json.at(1), name), name, pos.y);
    read(checked(json.at(2), name), name, pos.z);
  }
  template <typename T>
  static void read(dom::element json, std::string_view name, TArray<T>& items) {
    const dom::array array = checked(json.get_array(), name);
    items.Reserve(static_cast<int32>(array.size()));
    for (const dom::element item : array) read(item, name, items[items.Emplace()]);
  }
  template <typename Message>
    requires requires(Message& message, MemberReader& reader) { fields(message, reader); }
  static void read(dom::element json, std::string_view name, Message& message) {
    const MemberReader reader(checked(json.get_object(), name));
    fields(message, reader);
  }

  dom::object object_;
};

RpcError read_error(dom::object error) {
  int16 code = 0;
  FString message;
  const MemberReader member(error);
  member("code", code);
  member("message", message);
  std::optional<uint64> last;
  if (dom::object data; error["data"].get(data) == simdjson::SUCCESS) {
    MemberReader{data}("last", last);
  }
  return {static_cast<ErrorCode>(code), std::string(message), last};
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
  MemberReader{state.reply}("id", envelope.id);
  if (dom::object error; state.reply["error"].get(error) == simdjson::SUCCESS) {
    envelope.error = read_error(error);
  } else if (envelope.id) {
    checked(state.reply["result"].get_object(), "result");
  } else {
    envelope.method = checked(state.reply["method"].get_string(), "method");
  }
  return envelope;
}

template <typename Request>
typename Request::Result ReplyReader::result() const {
  typename Request::Result result;
  MemberReader{state_->reply}("result", result);
  return result;
}

template <typename Notice>
Notice ReplyReader::notice() const {
  Notice notice;
  MemberReader{state_->reply}("params", notice);
  return notice;
}
template WindowNotice ReplyReader::notice() const;
template DeathsNotice ReplyReader::notice() const;

std::string ReplyReader::result_json() {
  State& state = *state_;
  auto document = state.scanner.iterate(state.line.data(), state.length(), state.line.size());
  auto result = checked(document["result"].get_object(), "result");
  const std::string_view text = checked(result.raw_json(), "result");
  // simdjson's view may run on to the token after the object.
  return std::string(text.substr(0, text.rfind('}') + 1));
}

#define LASTHIT_INSTANTIATE(Request) template Request::Result ReplyReader::result<Request>() const;
LASTHIT_FOR_EACH_REQUEST(LASTHIT_INSTANTIATE)

}  // namespace lasthit
