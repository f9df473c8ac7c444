// Tells a resend from another request under the same number.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit {

/// A 63-bit hash of a write's method and parameters, however they were spelt or ordered. It is
/// stored, so it must be the same in every release: a member that is zero or absent adds nothing.
uint64 fingerprint_of(detail::Requests::Pointer write);

}  // namespace lasthit
