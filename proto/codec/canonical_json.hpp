// One spelling for any JSON value, so that a resend is known however its client spaces it.
#pragma once

#include <simdjson.h>

#include <lasthit/proto/values.hpp>

namespace lasthit {

/// It has no spaces, its members are sorted, and its whole numbers are integers. Throws BadMember
/// for a name that is given twice.
RawJson canonical_json(simdjson::dom::element json);

}  // namespace lasthit
