#include <doctest/doctest.h>

#include "server/world/rules/death_log.hpp"
#include "server/world/table/credit_column.hpp"

namespace lasthit {
namespace {

TArray<Credit> full_ledger() {
  TArray<Credit> credit;
  while (credit.Num() < limits::credit_sources) credit.Add({credit.size(), 1});
  return credit;
}

TEST_CASE("an entry of credit stops at 2^53-1") {
  CreditColumn column;
  column.set(0, {{7, limits::credit_hp - 1}});
  column.add(0, 7, limits::hp);
  CHECK(column.get(0)[0].hp == limits::credit_hp);
}

TEST_CASE("a new source has no name while the world holds 4,000,000 that do") {
  CreditColumn column;
  const TArray<Credit> ledger = full_ledger();
  const Slot next = limits::named_credit / limits::credit_sources;
  for (Slot slot = 0; slot < next; ++slot) column.set(slot, ledger);
  column.add(next, 7, 5);
  column.take(0);
  column.add(next, 7, 6);
  CHECK(column.get(next) == TArray<Credit>{{std::nullopt, 5}, {7, 6}});
}

TEST_CASE("death records with much credit go early, and end a page early") {
  DeathLog log;
  const Death death{.credit = full_ledger()};
  for (int32 count = 0; count < 15'625 + 3; ++count) log.append(death);
  const DeathPage page = log.page(0, log.last(), limits::count);
  CHECK(page.missed == 3);
  CHECK(page.deaths[0].seq == 4);
  CHECK(page.deaths.Num() == 1'562);
}

}  // namespace
}  // namespace lasthit
