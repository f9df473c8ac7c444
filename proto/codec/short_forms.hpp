// The shorter ways in which a request may give a parameter, for every reader of requests. Each
// throws BadMember.
#pragma once

#include "proto/schema/requests.hpp"

namespace lasthit {

/// Adds `id` and `amount` to the hits. `is_listed` says whether the request has `hits` itself.
void add_single_hit(const SingleHit& single, bool is_listed, TArray<Hit>& hits);
/// Adds it once, in its declared spelling. `None` adds nothing.
void add_flag(std::string_view name, const FlagNames& known, FlagNames& names);
/// `Elite | Flying`, or `elite,flying`.
FlagNames flags_in(std::string_view text, const FlagNames& known);
/// Such as `[x, y] or [x, y, z]`. It does not throw.
std::string shapes_of(const Outline& tuple);

}  // namespace lasthit
