// The secret that a client must show.
#pragma once

#include <string>
#include <string_view>

namespace lasthit {

class Token {
 public:
  Token() = default;
  explicit Token(std::string secret) : secret_(std::move(secret)) {}

  bool is_required() const { return !secret_.empty(); }

  /// Its time depends on the length of `given` alone, so it tells nothing of the secret.
  bool matches(std::string_view given) const {
    if (!is_required()) return true;
    volatile std::size_t difference = given.size() ^ secret_.size();
    for (std::size_t at = 0; at < given.size(); ++at) {
      difference =
          difference | static_cast<unsigned char>(given[at] ^ secret_[at % secret_.size()]);
    }
    return difference == 0;
  }

 private:
  std::string secret_;
};

}  // namespace lasthit
