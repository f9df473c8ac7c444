// The list of requests as a table, for code that starts from a method's name.
#pragma once

#include "proto/schema/requests.hpp"

namespace lasthit {

using detail::Requests;

template <typename... Each>
std::variant<Each*...> pointer_to_any(std::variant<Each...> /*requests*/);
/// Points to a request that may be changed.
using RequestPointer = decltype(pointer_to_any(Requests::Any()));

/// Whether a script has it in `world`: all that read or change the world, but for these.
template <typename Request>
inline constexpr bool is_in_scripts =
    (about<Request>.access == Access::Read || about<Request>.access == Access::Write) &&
    !Is<Request, Heap, Step, Digest, Save, Discover, SetScript, GetScript, CallScript>;

struct Method {
  std::string_view name;
  About about;
  const Outline* params = nullptr;
  bool is_in_scripts = false;
};

/// In the order of Requests::Any. Rows of one name stand together, and are the forms of that
/// method. A later form is asked for by its selector.
inline constexpr auto methods = [] {
  std::array<Method, std::variant_size_v<Requests::Any>> table{};
  Method* row = table.data();
  Requests::for_each(
      [&]<typename R>() { *row++ = {R::method, about<R>, &outline_of<R>, is_in_scripts<R>}; });
  return table;
}();

/// The first row with this name, or methods.size().
constexpr std::size_t find_method(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(methods, name, &Method::name) -
                                  methods.begin());
}

/// Whether a connection that may only read is refused it. `save` and `digest` change nothing, but
/// each costs a pass over the world, and a script may hold the game's secrets.
constexpr bool needs_write_rights(std::size_t row) {
  constexpr std::size_t save = find_method(Save::method);
  constexpr std::size_t digest = find_method(Digest::method);
  constexpr std::size_t script = find_method(GetScript::method);
  constexpr std::size_t use = find_method(UseWorld::method);
  constexpr std::size_t list = find_method(ListWorlds::method);
  return (methods[row].about.access >= Access::Write && row != use && row != list) || row == save ||
         row == digest || row == script;
}

constexpr bool takes_once(std::string_view name) {
  const std::size_t row = find_method(name);
  return row < methods.size() && takes_once(methods[row].about.access);
}

/// Whether its `tick` and `epoch` are those of the default world, wherever the connection is.
constexpr bool is_about_worlds(std::string_view name) { return name.starts_with("worlds."); }

}  // namespace lasthit
