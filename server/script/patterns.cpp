#include "server/script/patterns.hpp"

#include <lasthit/containers/array.hpp>
#include <numeric>

#include "server/script/meter.hpp"

namespace lasthit::lua {
namespace {

constexpr char matcher_key = 'g';

struct PatternItem {
  std::string_view text;
  char repeat = 0;  ///< One of * + - ?, if it has one.

  /// %b, or a capture again.
  bool is_span() const {
    return text.size() > 1 && text[0] == '%' && (text[1] == 'b' || std::isdigit(uint8(text[1])));
  }
  bool is_letter() const { return !is_span() && !text.starts_with("%f"); }
};

std::size_t item_length(std::string_view rest) {
  if (rest.starts_with("%b")) return 4;
  if (rest.starts_with("%f[")) return 2 + item_length(rest.substr(2));
  if (rest[0] != '[') return rest[0] == '%' ? 2 : 1;
  std::size_t at = rest.starts_with("[^") ? 2 : 1;
  do {  // The first may be a ].
    at += at < rest.size() && rest[at] == '%' ? 2U : 1U;
  } while (at < rest.size() && rest[at] != ']');
  return at + 1;
}

/// Captures cost nothing, and are left out.
TArray<PatternItem> items_of(std::string_view rest) {
  TArray<PatternItem> items;
  while (!rest.empty()) {
    PatternItem item{rest.substr(0, item_length(rest))};
    rest.remove_prefix(item.text.size());
    if (item.text == "(" || item.text == ")") continue;
    if (item.is_letter() && rest.find_first_of("*+-?") == 0) {
      item.repeat = rest[0];
      rest.remove_prefix(1);
    }
    items.Add(item);
  }
  return items;
}

/// The letters that the item does not match. Lua's own matcher says which.
std::string without(lua_State* lua, std::string_view letters, const PatternItem& item) {
  Meter::of(lua).charge(256 * (2 + (std::ssize(item.text) / 16)));
  const std::string pattern = "(" + std::string(item.text) + ")";
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &matcher_key);
  lua_pushlstring(lua, letters.data(), letters.size());
  lua_pushlstring(lua, pattern.data(), pattern.size());
  lua_pushliteral(lua, "");
  lua_call(lua, 3, 1);
  std::string rest(text_at(lua, -1));
  lua_pop(lua, 1);
  return rest;
}

/// Whether a run of the item can end in only one place, since the next needs another letter.
bool has_one_end(lua_State* lua, const PatternItem& item, std::span<const PatternItem> later) {
  const PatternItem& next = later[0];
  if (later.size() == 1 && next.text == "$" && next.repeat == 0) return true;
  if (!next.is_letter() || (next.repeat != 0 && next.repeat != '+')) return false;
  std::string all(256, 0);
  std::iota(all.begin(), all.end(), 0);
  const std::string others = without(lua, all, item);
  return all.size() - without(lua, all, next).size() ==
         others.size() - without(lua, others, next).size();
}

}  // namespace

void keep_matcher(lua_State* lua) {
  lua_getglobal(lua, "string");
  lua_getfield(lua, -1, "gsub");
  lua_rawsetp(lua, LUA_REGISTRYINDEX, &matcher_key);
  lua_pop(lua, 1);
}

/// Each run that could end in several places multiplies the ways to split the text. One that cannot
/// is read once for each way, and one that ends the pattern is read only by a match.
double worst_search(lua_State* lua, std::string_view pattern, double letters) {
  constexpr double worth_a_closer_look = 2'000;
  Meter::of(lua).charge(std::ssize(pattern));
  const bool is_anchored = pattern.starts_with('^');
  const TArray<PatternItem> items = items_of(pattern.substr(is_anchored ? 1 : 0));
  double splits = is_anchored ? 0 : 1;
  double ways = 1 + (splits * letters);
  double steps = 1 + (static_cast<double>(pattern.size()) / 16);
  for (std::span<const PatternItem> later = items; !later.empty();) {
    const PatternItem& item = later[0];
    later = later.subspan(1);
    if (item.repeat == '?') ways *= 2;
    if (!item.is_span() && (item.repeat == 0 || item.repeat == '?' || later.empty())) continue;
    if (!item.is_span() && ways * letters > worth_a_closer_look && has_one_end(lua, item, later)) {
      const std::size_t both = item.text.size() + later[0].text.size();
      steps += letters * (0.5 + (static_cast<double>(both) / 16));
    } else {
      ways *= 1 + (letters / ++splits);
    }
  }
  return (ways * steps) + (letters * static_cast<double>(pattern.size()) / 16);
}

}  // namespace lasthit::lua
