// The commands for the world's script, and `call`.
#include <fmt/ranges.h>

#include <lasthit/client/streams.hpp>
#include <world_lua.hpp>

#include "client/cli/files.hpp"
#include "client/cli/json_views.hpp"
#include "client/cli/request_options.hpp"
#include "client/cli/signals.hpp"
#include "client/cli/text.hpp"
#include "client/cli/views.hpp"
#include "proto/codec/request_writer.hpp"

namespace lasthit::cli {
namespace {

constexpr std::chrono::milliseconds between_looks_at_file{100};

bool is_method(std::string_view name) { return find_method(name) < methods.size(); }

void show_script_set(const Console& /*console*/, const SetScriptResult& result) {
  print_summary(
      result.tick,
      fmt::format("the script is set, with {}{}{}", counted(result.functions.Num(), "function"),
                  result.functions.IsEmpty() ? "" : ": ", fmt::join(result.functions, ", ")));
  for (const std::string& name : result.functions.FilterByPredicate(is_method)) {
    Console::warn(
        fmt::format("`call {0}` calls the method of that name; use `script call {0}`", name));
  }
}

/// An error starts with the file's name and the line, as an editor expects.
void send_script(Console& console, const std::string& path, const std::string& source) try {
  if (!is_utf8(source)) throw RpcError(Reason::BadValue, path + " is not UTF-8; save it as that");
  console.run(SetScript{source}, show_script_set);
} catch (const RpcError& error) {
  const std::string message = error.what();
  if (!message.starts_with("script:")) throw;
  throw error.with_message(path + message.substr(message.find(':')));
}

/// An editor may take the file away, or empty it, for a moment while it saves.
std::string text_or_nothing(const std::string& path) try {
  return read_file(path);
} catch (const std::system_error&) {
  return "";
}

void print_events_for(EventStream& events, const Console& console, std::chrono::milliseconds time) {
  const auto end = std::chrono::steady_clock::now() + time;
  while (const auto notice = events.next(time)) {
    for (const Event& event : notice->events)
      console.json() ? Console::print_json(json_text(event)) : print_combat_event(event);
    time = std::chrono::ceil<std::chrono::milliseconds>(end - std::chrono::steady_clock::now());
    if (time.count() <= 0) return;
  }
}

/// It sends a text once it has stood still between two looks, and so is whole.
[[noreturn]] void watch_script(Console& console, const std::string& path, std::string source) {
  on_interrupt(OnInterrupt::Succeed);
  auto events = console.open<EventStream>(
      SubscribeEvents{.kinds = EventKinds{EventKind::Print, EventKind::ScriptError}});
  for (std::string sent, seen = source;; seen = std::exchange(source, text_or_nothing(path))) {
    try {
      if (!source.empty() && source == seen && source != std::exchange(sent, source))
        send_script(console, path, source);
    } catch (const RpcError& error) {
      warn_of_refusal(error);
    }
    print_events_for(events, console, between_looks_at_file);
  }
}

void set_script(const Arguments& arguments, Console& console) {
  const std::string path = arguments.text("FILE").value_or("");
  const bool watches = arguments.has("--watch");
  if (watches && (path == "-" || arguments.has("--once")))
    throw UsageError("--watch needs a file's name, and cannot go with --once");
  const std::string source = read_file(path);
  if (watches) watch_script(console, path, source);
  if (source.empty())
    throw std::runtime_error(path + " is empty; `lasthit script remove` takes the script away");
  send_script(console, path, source);
}

void remove_script(const Arguments& /*arguments*/, Console& console) {
  console.run(SetScript{}, [](const Console&, const SetScriptResult& result) {
    print_summary(result.tick, "the world has no script");
  });
}

/// A file or a pipe gets it byte for byte.
void show_script(const Console& /*console*/, const GetScriptResult& result) {
  if (!is_terminal("-")) return Console::write(result.source);
  for (const FString& line : lines_of(result.source)) Console::print_line(line.Replace("\t", "  "));
}

void call_function(const Arguments& arguments, Console& console) {
  CallScript request{arguments.text("NAME").value_or("")};
  if (const auto args = arguments.text("JSON")) request.args.emplace(*args);
  if (request.args) with_user_input([&] { check_json("args", request.args->text()); });
  Console::print_json(console.call_json(request));
}

void call_anything(const Arguments& arguments, Console& console) try {
  const std::string name = arguments.text("NAME").value_or("");
  if (!is_method(name)) return call_function(arguments, console);
  const std::string params = arguments.text("JSON").value_or("{}");
  with_user_input([&] { check_json("params", params); });
  Console::print_json(console.call_json(name, params));
} catch (const RpcError& error) {
  if (error.reason() != Reason::NoSuchFunction || arguments.text("NAME") == CallScript::method)
    throw;
  throw error.with_message(fmt::format("there is no method '{}', and {}",
                                       arguments.text("NAME").value_or(""), error.what()));
}

}  // namespace

TArray<Command> script_commands() {
  return {
      {"script.set",
       about<SetScript>.summary,
       {"script set rules.lua", "script set rules.lua --watch"},
       {{"FILE", "", "The script; - is standard input", Occurs::Required},
        {"--watch", "", "Set it again on each save, and show its prints and errors, until Ctrl-C"}},
       set_script},
      command_for<GetScript>(show_script, {.examples = {"script get > rules.lua"}}),
      {"script.remove", "Take the world's script away", {"script remove"}, {}, remove_script},
      {"script.call",
       about<CallScript>.summary,
       {R"(script call drain '{"hero":7}')"},
       {{"NAME", "", "The function", Occurs::Required}, {"JSON", "", "Its argument"}},
       call_function},
      {"script.types",
       "Print the annotations with which an editor completes and checks `world`",
       {"script types > world.lua"},
       {},
       [](const Arguments&, Console&) { Console::write(embedded::world_lua); }},
      {"call",
       "Call a method, or else a function of the script, and print the result as JSON",
       {R"(call drain '{"hero":7}')", R"(call damage '{"hits":[[17,250],[42,9000]]}')"},
       {{"NAME", "", "The method or function", Occurs::Required},
        {"JSON", "", "The method's parameters, or the function's argument"}},
       call_anything},
  };
}

}  // namespace lasthit::cli
