// The description of a query. A filter has tags, since it is stored in an order to chase.
#pragma once

#include "proto/schema/values.hpp"

namespace lasthit {

constexpr void describe(Is<Near> auto& m, auto&& field) {
  field({"pos", 1}, m.pos, {}, "The centre, for a radius and for the order by distance");
  field({"radius", 2}, m.radius, {}, "Only those this close to the centre");
  field({"id", 3}, m.id, id_range, "The centre is wherever this monster is");
  field({"facing", 4}, m.facing, {}, "Only those in a cone that opens this way from the centre");
  field({"angle", 5}, m.angle, {0, 360}, "The cone's full width, in degrees");
}

constexpr void describe(Is<Filter> auto& m, auto&& field) {
  field({"kind", 1}, m.kind, where_list(name_range, Form::OneOrMany), "Only these kinds");
  field({"team", 2}, m.team, where_list(team_range, Form::OneOrMany), "Only these teams");
  field({"ids", 3}, m.ids, where_list(id_range), "Only these monsters");
  field({"not_ids", 4}, m.not_ids, where_list(id_range), "Not these monsters");
  field({"flags", 5}, m.flags, where_list({}, Form::Flags), "Only those with all of these flags");
  field({"not_flags", 6}, m.not_flags, where_list({}, Form::Flags),
        "Only those with none of these flags");
  field({"near", 7}, m.near, {}, "A place, and how close to it");
  field({"injured", 8}, m.injured, {}, "Only those below full HP, or if false, those at full HP");
  field({"below_percent", 9}, m.below_percent, {1, 100}, "Only those under this share of their HP");
  field({"going", 10}, m.going, {},
        "Only those with an order to walk, or if false, those with none");
}

constexpr void describe(Is<Query> auto& m, auto&& field, Presence count = Presence::Usual) {
  field("count", m.count, count_range.with(count), "How many monsters");
  field("by", m.by, if_set(), "The order; ties go to the lower id");
  field("reverse", m.reverse, if_set(), "Turn the order round");
  field("where", m.where, if_set(), "Conditions, all of which must hold");
}

}  // namespace lasthit
