// One cell as the value of a field. Each reader throws BadCell.
#pragma once

#include <lasthit/proto/monster.hpp>

#include "client/roster/numbers.hpp"
#include "client/roster/record.hpp"

namespace lasthit::roster {

/// A DataTable writes an FText as NSLOCTEXT("space", "key", "Goblin"). This leaves Goblin.
Cell without_text_macro(Cell cell);
FString read_kind(const Cell& cell);

/// `Elite | Flying`, `elite,flying`, `("Elite","Flying")` or `None`. Any name passes unless the
/// server's are `known`.
FlagNames read_flags(const Cell& cell, const std::optional<FlagNames>& known);

int64 read_whole(const Cell& cell, Notation& notation, int64 least, int64 most);
Id read_id(const Cell& cell, Notation& notation);

float read_coordinate(const Cell& cell, Notation& notation, std::optional<DecimalMark> presumed);

/// `1,2`, `1,5; 2,5`, `[1, 2, 3]`, `(X=1,Y=2,Z=3)`, `X=1 Y=2` or `{"X":1,"Y":2}`.
Position read_position(const Cell& cell, Notation& notation);

}  // namespace lasthit::roster
