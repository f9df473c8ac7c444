#include "proto/codec/request_reader.hpp"

#include <fmt/format.h>

#include "proto/codec/json_writer.hpp"
#include "proto/codec/params_reader.hpp"
#include "proto/codec/parse_failure.hpp"

namespace lasthit {
namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

static_assert(simdjson::SIMDJSON_PADDING <= 64, "LineBuffer pads by 64 bytes");

RpcError not_a_request(const char* message) { return {Reason::NotARequest, message}; }

void check_batch_size(int64 members) {
  if (members > limits::batch_members) {
    throw RpcError(Reason::BatchTooLong,
                   fmt::format("a batch has at most {} members", limits::batch_members),
                   {.limit = limits::batch_members});
  }
}

void check_shape(std::string_view line) {
  const LineShape shape = shape_of(line);
  if (shape.nesting > limits::nesting) {
    throw RpcError(Reason::NestingTooDeep,
                   fmt::format("the line's nesting is deeper than {}", limits::nesting),
                   {.limit = limits::nesting});
  }
  check_batch_size(shape.batch_members);
}

simdjson::error_code parse_to_depth(simdjson::dom::parser& parser, std::string_view line,
                                    std::size_t depth, element& root) {
  if (parser.max_depth() != depth) {
    if (const auto error = parser.allocate(parser.capacity(), depth)) return error;
  }
  return parser.parse(line.data(), line.size(), false).get(root);
}

element parse_within_limits(simdjson::dom::parser& parser, std::string_view line) {
  // The parser's depth does not count quite as the protocol does, so the first try stops well
  // short of the limit, and only a line that fails it is measured.
  element root;
  simdjson::error_code error = parse_to_depth(parser, line, limits::nesting / 2, root);
  if (error == simdjson::SUCCESS) return root;

  check_shape(line);
  // Releases of simdjson have different errors for a number that is too large.
  if (error != simdjson::MEMALLOC) {
    const simdjson::padded_string tamed(with_numbers_in_range(line));
    error = parse_to_depth(parser, tamed, std::size_t{2} * limits::nesting, root);
  }
  if (error == simdjson::SUCCESS) return root;
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  throw RpcError(Reason::NotJson, fmt::format("not JSON: {}", simdjson::error_message(error)));
}

/// False if an id cannot be of this type.
bool write_id(element id, JsonWriter json) {
  switch (id.type()) {
    case element_type::INT64:
      json.value(id.get_int64().value_unsafe());
      return true;
    case element_type::UINT64:
      json.value(id.get_uint64().value_unsafe());
      return true;
    case element_type::DOUBLE:
      json.value(id.get_double().value_unsafe());
      return true;
    case element_type::STRING:
      json.value(id.get_string().value_unsafe());
      return true;
    case element_type::NULL_VALUE:
      json.raw("null");
      return true;
    default:
      return false;
  }
}

std::optional<element> unwrap_params(element params) {
  if (params.is_object()) return params;
  if (params.is_null()) return std::nullopt;
  simdjson::dom::array items;
  if (params.get(items) != simdjson::SUCCESS) throw not_a_request("params must be an object");
  if (items.size() == 0) return std::nullopt;
  return items.size() == 1 && (*items.begin()).is_object() ? *items.begin() : params;
}

/// Whether the parameters ask for this form of their method.
bool is_chosen(const Outline& form, element params) {
  element selector;
  if (params[form.selector].get(selector) != simdjson::SUCCESS) return false;
  return !form.has_switch || (selector.is_bool() && selector.get_bool().value_unsafe());
}

template <typename Request>
RequestPointer read_as(std::optional<element> params, const FlagNames& known_flags, Guards& guards,
                       Requests::Any& storage) {
  Request& request = storage.emplace<Request>();
  ParamsReader(known_flags).read_request(params, request, guards);
  return &request;
}

constexpr auto readers = [] {
  std::array<decltype(&read_as<Ping>), methods.size()> table{};
  auto* row = table.data();
  Requests::for_each([&]<typename Request>() { *row++ = read_as<Request>; });
  return table;
}();

}  // namespace

struct RequestReader::State {
  simdjson::dom::parser parser;
  element root;
  simdjson::dom::array::iterator next_in_batch;

  Bytes id;
  /// An object, or an array that the protocol does not allow. Absent if there are none.
  std::optional<element> params;
};

RequestReader::RequestReader() : state_(std::make_unique<State>()) {}
RequestReader::~RequestReader() = default;

int64 RequestReader::longest_text() const {
  return std::max(static_cast<int64>(state_->parser.capacity()), quick_reader_.longest_text());
}

int64 RequestReader::held_bytes() const {
  return 12 * (static_cast<int64>(state_->parser.capacity()) + quick_reader_.longest_text());
}

void RequestReader::parse(std::string_view text) {
  quick_ = quick_reader_.read(text);
  if (quick_ == nullptr) return parse_strictly(text);
  is_batch_ = false;
  members_left_ = 1;
}

void RequestReader::parse_strictly(std::string_view text) {
  quick_ = nullptr;
  State& state = *state_;
  members_left_ = 0;
  state.root = parse_within_limits(state.parser, text);
  simdjson::dom::array batch;
  is_batch_ = state.root.get(batch) == simdjson::SUCCESS;
  if (is_batch_) {
    check_batch_size(static_cast<int64>(batch.size()));
    if (batch.size() == 0) throw not_a_request("a batch must not be empty");
    state.next_in_batch = batch.begin();
  }
  members_left_ = is_batch_ ? static_cast<int32>(batch.size()) : 1;
}

void RequestReader::open_next(RequestEnvelope& envelope) {
  State& state = *state_;
  --members_left_;
  if (quick_ != nullptr) {
    const bool has_id = !quick_->id.empty();
    envelope = {has_id ? quick_->id : "null", !has_id, methods[quick_->method].name,
                quick_->method};
    return;
  }
  const element member = is_batch_ ? *state.next_in_batch++ : state.root;
  simdjson::dom::object request;
  if (member.get(request) != simdjson::SUCCESS) throw not_a_request("a request must be an object");

  std::optional<element> id;
  std::optional<element> params;
  std::string_view version;
  bool has_method = false;
  for (const auto [name, value] : request) {
    if (name == "id") {
      id = value;
    } else if (name == "jsonrpc") {
      if (value.get(version) != simdjson::SUCCESS) version = {};
    } else if (name == "method") {
      has_method = value.get(envelope.method) == simdjson::SUCCESS;
    } else if (name == "params") {
      params = value;
    }
  }

  if (id) {
    state.id.Reset();
    if (!write_id(*id, JsonWriter(state.id))) {
      throw not_a_request("id must be a string, a number or null");
    }
    envelope.id = text_of(state.id);
  }
  if (version != "2.0") throw not_a_request("jsonrpc must be \"2.0\"");
  if (!has_method) throw not_a_request("method must be a string");
  state.params = params ? unwrap_params(*params) : std::nullopt;
  envelope.is_notification = !id;
  envelope.row = find_method(envelope.method);
}

std::optional<std::string_view> RequestReader::token() const {
  std::string_view text;
  if (quick_ != nullptr || !state_->params ||
      (*state_->params)["token"].get(text) != simdjson::SUCCESS)
    return {};
  return text;
}

RequestPointer RequestReader::decode(std::size_t method, const FlagNames& known_flags,
                                     Guards& guards, Requests::Any& storage) const try {
  if (const RequestPointer* const request = take_decoded(guards)) return *request;
  const std::optional<element>& params = state_->params;
  for (std::size_t row = method + 1;
       params && row < methods.size() && methods[row].name == methods[method].name; ++row) {
    if (is_chosen(*methods[row].params, *params))
      return readers[row](params, known_flags, guards, storage);
  }
  return readers[method](params, known_flags, guards, storage);
} catch (const BadMember& fault) {
  throw fault.error();
}

}  // namespace lasthit
