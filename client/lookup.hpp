// Finds the addresses of a host without blocking.
#pragma once

#include <asio/ip/tcp.hpp>
#include <future>
#include <lasthit/client/address.hpp>
#include <vector>

namespace lasthit {

using Endpoints = std::vector<asio::ip::tcp::endpoint>;

/// The answer holds a std::system_error if the look-up fails. It may be abandoned at any time.
/// The system's resolver cannot be cancelled, so it runs on a thread that nobody joins. Callers
/// share a look-up that is under way, so that retries do not pile up threads.
std::shared_future<Endpoints> look_up(const Address& address);

}  // namespace lasthit
