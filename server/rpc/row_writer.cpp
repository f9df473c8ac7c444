#include "server/rpc/row_writer.hpp"

namespace lasthit {
namespace {

ViewRow view_row(const MonsterTable& monsters, Slot slot, FieldSet fields) {
  using enum RowField;
  const Columns& columns = monsters.columns();
  ViewRow row{columns.id[slot]};
  if (fields.has(Health)) row.hp = columns.hp[slot];
  if (fields.has(MaxHealth)) row.max_hp = columns.max_hp[slot];
  if (fields.has(Kind)) row.kind = columns.kind.get(slot);
  if (fields.has(TeamNumber)) row.team = columns.team[slot];
  if (fields.has(Pos)) row.pos = columns.pos.get(slot);
  if (fields.has(Flags)) row.flags = columns.flags.get(slot);
  if (fields.has(Granted))
    row.granted = monsters.flags().names_of(columns.flags.parts(slot).granted);
  if (fields.has(Shield)) row.shield = columns.shield.get(slot);
  if (fields.has(Floor)) row.floor = columns.floor.get(slot);
  if (fields.has(Score)) row.score = columns.score.get(slot);
  return row;
}

}  // namespace

void write_row(const MonsterTable& monsters, Slot slot, FieldSet fields, JsonWriter& json) {
  if (fields == FieldSet()) {
    json.value(monsters.columns().row(slot));
  } else {
    json.value(view_row(monsters, slot, fields));
  }
  json.raw(",");
}

}  // namespace lasthit
