// One cell as the value of a field. Each reader throws BadCell.
#pragma once

#include <lasthit/proto/monster.hpp>

#include "client/cli/roster/input_row.hpp"
#include "client/cli/roster/numbers.hpp"

namespace lasthit::cli::roster {

/// A DataTable writes an FText as NSLOCTEXT("space", "key", "Goblin"). This leaves Goblin.
/// Of a LOCTABLE("table", "key"), it leaves the key.
InputCell without_text_macro(InputCell cell);
/// A table's cell keeps padding that stood within its quotes.
InputCell without_padding(InputCell cell);
FString read_kind(const InputCell& cell);

/// `Elite | Flying`, `elite,flying`, `("Elite","Flying")` or `None`. Any name passes unless the
/// server's are `known`.
FlagNames read_flags(const InputCell& cell, const std::optional<FlagNames>& known);

int64 read_whole(const InputCell& cell, Notation& notation, int64 least, int64 most);
int32 read_ticks(const InputCell& cell, Notation& notation);
Id read_id(const InputCell& cell, Notation& notation);

float read_coordinate(const InputCell& cell, Notation& notation,
                      std::optional<DecimalMark> presumed);

/// `1,2`, `1,5; 2,5`, `[1, 2, 3]`, `(X=1,Y=2,Z=3)`, `X=1 Y=2` or `{"X":1,"Y":2}`.
Position read_position(const InputCell& cell, Notation& notation);

/// `fire=50 | ice=-20`, `fire: 50%, all: 10%`, `{"fire":50}` or `None`.
Resistances read_resist(const InputCell& cell);
/// As a position. `[]` and `None` are no home.
Home read_home(const InputCell& cell, Notation& notation);
/// True or false, yes or no, 1 or 0.
bool read_truth(const InputCell& cell);

}  // namespace lasthit::cli::roster
