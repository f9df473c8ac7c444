#include "client/outbox.hpp"

#include <algorithm>
#include <lasthit/proto/limits.hpp>

namespace lasthit {

const Outgoing* Outbox::send_next() {
  if (!has_unsent()) return nullptr;
  Outgoing& request = requests_[sent_];
  if (request.is_write && writes_sent_ == limits::results_a_writer) return nullptr;
  ++sent_;
  if (request.is_write) ++writes_sent_;
  request.was_resent = request.first_sent.has_value();
  if (!request.was_resent) request.first_sent = std::chrono::system_clock::now();
  return &request;
}

std::optional<Outgoing> Outbox::take_answered(uint64 id) {
  if (sent_ == 0 || requests_.front().id != id) return std::nullopt;
  Outgoing request = std::move(requests_.front());
  requests_.pop_front();
  --sent_;
  if (request.is_write) --writes_sent_;
  return request;
}

void Outbox::rewind() {
  sent_ = 0;
  writes_sent_ = 0;
}

void Outbox::withdraw(uint64 id) {
  const auto found = std::ranges::lower_bound(requests_, id, {}, &Outgoing::id);
  if (found != requests_.end() && found->id == id) requests_.erase(found);
}

std::optional<std::chrono::system_clock::time_point> Outbox::in_doubt_since() const {
  const auto oldest = std::ranges::find_if(requests_, &Outgoing::is_write);
  return oldest == requests_.end() ? std::nullopt : oldest->first_sent;
}

}  // namespace lasthit
