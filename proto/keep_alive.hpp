// Notices a TCP peer whose host has vanished, and spares one that is only frozen or not reading,
// since the kernel of that one still answers.
//
// Keep-alive probes cover an idle connection, but the kernel sends none while it has data to
// deliver. TCP_USER_TIMEOUT would cover that, but it also drops a live peer whose window stays
// shut. So the socket's owner asks has_vanished() from time to time.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <chrono>

namespace lasthit {

struct KeepAlive {
  int idle_seconds = 0;  ///< Before the first probe.
  int interval_seconds = 0;
  int probes = 0;

  constexpr std::chrono::seconds silence_limit() const {
    return std::chrono::seconds(idle_seconds + (interval_seconds * probes));
  }

  /// Reports no failure: a socket that is already dead fails again at its first read.
  void apply_to(int socket) const {
    const auto set = [socket](int level, int option, int value) {
      ::setsockopt(socket, level, option, &value, sizeof value);
    };
    set(IPPROTO_TCP, TCP_KEEPIDLE, idle_seconds);
    set(IPPROTO_TCP, TCP_KEEPINTVL, interval_seconds);
    set(IPPROTO_TCP, TCP_KEEPCNT, probes);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
  }

  /// Silence alone proves nothing, as the probes of a shut window come up to two minutes apart.
  /// Several tries in a row must have gone unanswered too.
  bool has_vanished(const tcp_info& state) const {
    constexpr int tries = 3;
    return (state.tcpi_retransmits >= tries || state.tcpi_probes >= tries) &&
           std::chrono::milliseconds(state.tcpi_last_ack_recv) >= silence_limit();
  }

  bool has_vanished(int socket) const {
    tcp_info state{};
    socklen_t size = sizeof state;
    return ::getsockopt(socket, IPPROTO_TCP, TCP_INFO, &state, &size) == 0 && has_vanished(state);
  }
};

inline constexpr KeepAlive client_keep_alive{
    .idle_seconds = 15, .interval_seconds = 5, .probes = 4};
inline constexpr KeepAlive server_keep_alive{
    .idle_seconds = 60, .interval_seconds = 15, .probes = 4};

}  // namespace lasthit
