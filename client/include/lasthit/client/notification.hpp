// What a client hears without asking.
#pragma once

#include <lasthit/proto/messages.hpp>
#include <variant>

namespace lasthit {

/// The connection was lost and made again. The old one's subscriptions have ended.
struct Reconnected {
  FString epoch;  ///< Differs from the last one seen if the server has restarted.
};

using Notification = std::variant<WindowNotice, DeathsNotice, Reconnected>;

}  // namespace lasthit
