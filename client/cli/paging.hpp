// Goes through the whole world with `list`.
#pragma once

#include "client/cli/console.hpp"

namespace lasthit::cli {

/// Makes `page` ask for what follows the monsters that it listed. False after the last page.
inline bool turn_page(List& page, const ListResult& listed) {
  if (listed.monsters.Num() < page.count && !listed.cut_short) return false;
  if (listed.monsters.IsEmpty() || page.after >= listed.monsters.Last().id)
    throw std::runtime_error("`list` does not move on");
  page.after = listed.monsters.Last().id;
  return true;
}

/// By rising id. Returns the tick of the last page.
Tick for_each_monster(Console& console, List page, auto visit) {
  for (page.count = limits::count;;) {
    const ListResult listed = console.call(page);
    for (const Monster& monster : listed.monsters) visit(monster);
    if (!turn_page(page, listed)) return listed.tick;
  }
}

}  // namespace lasthit::cli
