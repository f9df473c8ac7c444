// Prints the OpenRPC document, which it makes from the descriptions. The server holds the copy in
// proto/openrpc.json, which `./dev openrpc` rewrites.
#include <boost/core/demangle.hpp>
#include <iostream>
#include <lasthit/proto/error.hpp>
#include <nlohmann/json.hpp>

#include "proto/schema/method_table.hpp"

namespace lasthit {
namespace {

using Json = nlohmann::ordered_json;

/// A request is read strictly. A reply may gain members.
enum class Side : uint8 { Request, Reply };

Json reference(const std::string& path) { return {{"$ref", "#/components/" + path}}; }

Json bounded(const char* type, const char* least, const char* most, const Rule& rule) {
  Json schema = {{"type", type}, {least, rule.least}};
  if (rule.most != Rule::unbounded) schema[most] = rule.most;
  return schema;
}

Json list_schema(const Json& item, const Rule& rule, Side side) {
  Json list = {{"type", "array"}, {"items", item}};
  if (side == Side::Reply) return list;
  list["maxItems"] = rule.most_items;
  const bool may_be_lone = rule.form == Form::OneOrMany || rule.form == Form::Flags;
  return may_be_lone ? Json{{"oneOf", {list, item}}} : list;
}

Json text_schema(const Rule& rule) {
  if (rule.form == Form::Field) {
    const Json of_data = {{"type", "string"}, {"pattern", R"(^data\.[\s\S])"}};
    return {{"oneOf", {{{"type", "string"}, {"enum", row_field_names}}, of_data}}};
  }
  Json schema = bounded("string", "minLength", "maxLength", rule);
  if (rule.form == Form::WorldName) schema["pattern"] = "^[a-z0-9_-]+$";
  if (rule.form == Form::DamageType) schema["pattern"] = "^[A-Za-z0-9_.]+$";
  return schema;
}

Json resist_schema() {
  Json schema = {{"type", "object"},
                 {"maxProperties", limits::resist_members},
                 {"additionalProperties", false}};
  schema["patternProperties"]["^[A-Za-z0-9_.]{1," + std::to_string(limits::type_bytes) + "}$"] =
      bounded("integer", "minimum", "maximum", resistance_range);
  return schema;
}

Json data_schema() {
  const Json value = {
      {"oneOf", {{{"type", "number"}}, {{"type", "boolean"}}, text_schema(data_text_range)}}};
  Json schema = {{"type", "object"}, {"additionalProperties", false}};
  schema["patternProperties"][R"(^[\s\S]{1,)" + std::to_string(limits::name_bytes) + "}$"] = value;
  return schema;
}

Json error_data_schema() {
  Json schema = Json::parse(R"({"type": "object", "required": ["reason"], "properties": {
    "reason": {"type": "string", "description": "The cause. A later server may add others"},
    "path": {"type": "array", "items": {"oneOf": [{"type": "string"}, {"type": "integer"}]},
             "description": "The way from params to the parameter that is at fault"},
    "limit": {"type": "integer", "description": "The bound that was passed"},
    "last": {"type": "integer", "description": "The writer's highest applied number"},
    "traceback": {"type": "string", "description": "A script's calls that were under way"}}})");
  for (const ReasonEntry& entry : reasons) schema["properties"]["reason"]["enum"] += entry.name;
  return schema;
}

/// An optional that is `given`, or stands as the rule says when it is empty.
Json optional_schema(const Json& given, const Rule& rule, bool may_be_empty_array) {
  if (rule.presence == Presence::OrNull) return {{"oneOf", {given, {{"type", "null"}}}}};
  if (may_be_empty_array) return {{"oneOf", {given, {{"type", "array"}, {"maxItems", 0}}}}};
  return given;
}

/// Adds an OpenRPC content descriptor. Where two forms of a method differ on it, both are allowed.
void add_member(Json& members, const Json& member) {
  for (Json& known : members) {
    if (known["name"] != member["name"]) continue;
    Json& schema = known["schema"];
    if (schema == member["schema"]) return;
    if (!schema.contains("anyOf")) schema = {{"anyOf", Json::array({schema})}};
    schema["anyOf"].push_back(member["schema"]);
    return;
  }
  members.push_back(member);
}

Json object_schema(const Json& members, Side side) {
  Json schema = {{"type", "object"}};
  for (const Json& member : members) {
    const std::string name = member["name"];
    (schema["properties"][name] = member["schema"])["description"] = member["description"];
    if (member.contains("required")) schema["required"].push_back(name);
  }
  if (side == Side::Request) schema["additionalProperties"] = false;
  return schema;
}

Json tuple_schema(const Json& members, const Outline& outline) {
  Json schema = {{"type", "array"}, {"minItems", outline.required}, {"maxItems", outline.size}};
  for (const Json& member : members) {
    schema["items"].emplace_back(member["schema"])["title"] = member["name"];
  }
  return schema;
}

class Document {
 public:
  Json build() {
    Requests::for_each([this]<typename Request>() {
      Json& method = methods_[std::string(Request::method)];
      add_members<Request>(method["params"], Side::Request);
      if constexpr (requires(Request it) { it.hits; })
        add_members<SingleHit>(method["params"], Side::Request);
      add_members<typename Request::Result>(method["result"], Side::Reply);
    });
    Json document = {
        {"openrpc", "1.3.2"},
        {"info",
         {{"title", "lasthit"},
          {"version", std::to_string(protocol_version)},
          {"description",
           "JSON-RPC 2.0 over TCP, one JSON text a line, or over WebSocket. An unknown name or a "
           "null in params is an "
           "error. Results may carry further members. x-notifications lists what the server sends "
           "to subscribers. The data of every error is an ErrorData."}}}};
    for (const auto& method : methods_.items()) {
      document["methods"].push_back(method_entry(method.key(), method.value()));
    }
    document["x-notifications"] = {notice_entry<WindowNotice>(), notice_entry<ChangesNotice>(),
                                   notice_entry<DeathsNotice>(), notice_entry<EventsNotice>(),
                                   notice_entry<DataNotice>(),   notice_entry<ClockNotice>()};
    schemas_["ErrorData"] = error_data_schema();
    schemas_["Effect"]["not"]["required"] = {"damage", "heal"};
    for (const char* name :
         {"damage", "heal", "absorb", "resist", "flags", "armor", "speed_percent", "on_pulse"}) {
      schemas_["Effect"]["anyOf"].emplace_back()["required"].push_back(name);
    }
    document["components"] = {{"schemas", schemas_}, {"errors", errors_}};
    return document;
  }

 private:
  template <typename T>
  Json schema_of(const Rule& rule, Side side) {
    if constexpr (Is<T, bool>) {
      return {{"type", "boolean"}};
    } else if constexpr (std::is_arithmetic_v<T>) {
      return bounded(std::integral<T> ? "integer" : "number", "minimum", "maximum", rule);
    } else if constexpr (std::is_enum_v<T>) {
      return {{"type", "string"}, {"enum", names_of(T{})}};
    } else if constexpr (Is<T, RawJson>) {
      return Json::object();
    } else if constexpr (Text<T>) {
      return text_schema(rule);
    } else if constexpr (Is<T, Quarry>) {
      return {{"oneOf", {schema_of<Id>(rule, side), schema_of<Filter>(rule, side)}}};
    } else if constexpr (Is<T, Data>) {
      schemas_["Data"] = data_schema();
      return reference("schemas/Data");
    } else if constexpr (Optional<T>) {
      return optional_schema(schema_of<typename T::value_type>(rule, side), rule,
                             Is<T, Home> && rule.form == Form::OrEmpty && side == Side::Request);
    } else if constexpr (Is<T, Resistances>) {
      schemas_["Resist"] = resist_schema();
      return reference("schemas/Resist");
    } else if constexpr (Array<T>) {
      return list_schema(schema_of<std::ranges::range_value_t<T>>(rule, side), rule, side);
    } else {
      Json members;
      add_members<T>(members, side);
      const std::string type = boost::core::demangle(typeid(T).name());
      const std::string name = type.substr(type.rfind(':') + 1);
      // What both sides use is described as a request may give it, which allows more forms.
      if (side == Side::Request || !schemas_.contains(name)) {
        schemas_[name] =
            Tuple<T> ? tuple_schema(members, outline_of<T>) : object_schema(members, side);
      }
      return reference("schemas/" + name);
    }
  }

  template <typename T>
  void add_members(Json& members, Side side) {
    static_assert(outline_of<T>.size >= member_count<T>());
    const T defaults{};
    describe(defaults, [&]<typename V>(Key key, const V& value, const Rule& rule,
                                       const char* help) {
      Json member = {
          {"name", key.name}, {"description", help}, {"schema", this->schema_of<V>(rule, side)}};
      const bool is_always_sent =
          Optional<V> ? rule.presence == Presence::OrNull && !Is<T, Event>
                      : rule.presence != Presence::IfSet && rule.presence != Presence::Absent;
      if (side == Side::Request ? rule.presence == Presence::Required : is_always_sent) {
        member["required"] = true;
      } else if constexpr (std::integral<V> && !Is<T, ViewRow, Event>) {
        member["schema"]["default"] = rule.form == Form::Selector ? V{} : value;
      }
      add_member(members, member);
    });
  }

  Json method_entry(const std::string& name, const Json& method) {
    const auto [access, summary, record] = methods.at(find_method(name)).about;
    Json params = method["params"];
    Json guards;
    add_members<Guards>(guards, Side::Request);
    for (const Json& guard : guards) {
      if (guard["name"] != "once" || takes_once(access)) params.push_back(guard);
    }
    params.push_back({{"name", "token"},
                      {"description", "Needed once on each connection, if the server has a token"},
                      {"schema", {{"type", "string"}}}});
    Json errors = {error("Unauthorized", ErrorCode::BadToken, "The token is missing or wrong"),
                   error("InvalidParams", ErrorCode::BadParameter, "A parameter is wrong"),
                   error("Conflict", ErrorCode::Conflict, "The server's state forbids it"),
                   error("Limit", ErrorCode::PastLimit, "A limit was passed")};
    if (takes_once(access)) {
      errors.push_back(
          error("Stale", ErrorCode::StaleNumber, "The number in once has no result to give"));
    }
    if (name == SetScript::method || name == CallScript::method) {
      errors.push_back(
          error("ScriptFailed", ErrorCode::ScriptFailed, "The script failed, and changed nothing"));
    }
    if (access != Access::Status) {
      errors.push_back(error("ReadOnly", ErrorCode::ReadOnly, "This connection may not do that"));
      errors.push_back(error("StorageFailed", ErrorCode::StorageFailed, "Storage has failed"));
    }
    return {
        {"name", name},
        {"summary", summary},
        {"x-in-scripts", methods.at(find_method(name)).is_in_scripts},
        {"paramStructure", "by-name"},
        {"params", params},
        {"result", {{"name", "result"}, {"schema", object_schema(method["result"], Side::Reply)}}},
        {"errors", errors}};
  }

  template <typename Notice>
  Json notice_entry() {
    Json entry = {{"name", Notice::method}, {"paramStructure", "by-name"}};
    add_members<Notice>(entry["params"], Side::Reply);
    return entry;
  }

  Json error(const std::string& name, ErrorCode code, const char* message) {
    errors_[name] = {{"code", code}, {"message", message}};
    return reference("errors/" + name);
  }

  Json methods_;
  Json schemas_;
  Json errors_;
};

}  // namespace

}  // namespace lasthit

int main() { std::cout << lasthit::Document().build().dump() << '\n'; }
