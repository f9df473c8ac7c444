// Goes through the whole world with `list`.
#pragma once

#include "client/cli/console.hpp"

namespace lasthit::cli {

/// Makes `page` ask for what follows the monsters that it listed. False after the last page.
inline bool turn_page(List& page, const TArray<Monster>& listed) {
  if (listed.Num() < page.count) return false;
  if (page.after >= listed.Last().id) throw std::runtime_error("`list` does not move on");
  page.after = listed.Last().id;
  return true;
}

/// Long ledgers can take a page past the limit of a reply. Half of the largest page always fits.
inline TArray<Monster> fetch_page(Console& console, List& page) try {
  return console.call(page).monsters;
} catch (const RpcError& error) {
  if (error.code() != ErrorCode::PastLimit) throw;
  page.count = limits::count / 2;
  return console.call(page).monsters;
}

/// The living, by rising id.
void for_each_monster(Console& console, auto visit) {
  for (List page{.count = limits::count};;) {
    const TArray<Monster> listed = fetch_page(console, page);
    for (const Monster& monster : listed) visit(monster);
    if (!turn_page(page, listed)) return;
  }
}

}  // namespace lasthit::cli
