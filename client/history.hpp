// What a client has seen of a world, to hold against the world that it finds on reconnecting.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit {

/// How far the world with these starts has kept `epoch`: without bound if that is its current one,
/// and not at all if it never had it.
std::optional<Moment> kept_of(const FString& epoch, const TArray<Start>& starts);

class History {
 public:
  void see(const Moment& moment);
  /// The server has answered the client's write `number` with a result of this tick.
  void see_write(uint64 number, Tick tick);

  /// Takes the answer to a greeting. Throws WorldChanged unless that world has all that was seen.
  void continue_in(const InfoResult& info);

 private:
  void check(const FString& epoch, const InfoResult& info) const;

  std::optional<FString> epoch_;
  Moment newest_;
  uint64 last_write_ = 0;
  Tick last_write_tick_ = 0;
};

}  // namespace lasthit
