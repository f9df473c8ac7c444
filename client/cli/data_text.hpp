// The game's own values as people type them. Each throws BadMember.
#pragma once

#include "proto/schema/bad_member.hpp"

namespace lasthit::cli {

/// `gold=5`, `boss=true` or `name=Bob`. Text that would pass for a number is quoted: `code="007"`.
Datum parse_datum(std::string_view text);
/// `{"gold":5,"name":"Bob"}`.
Data parse_data_object(std::string_view text);

}  // namespace lasthit::cli
