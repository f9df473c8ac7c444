// The secrets that a client must show, and what each allows.
#pragma once

#include <lasthit/containers/core.hpp>
#include <string>
#include <string_view>

namespace lasthit {

enum class Rights : uint8 { None, Read, Write };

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

/// There is a `read` token only beside a `main` one.
struct Tokens {
  Token main;
  Token read;

  bool is_required() const { return main.is_required(); }
  Rights rights_of(std::string_view given) const {
    if (main.matches(given)) return Rights::Write;
    return read.is_required() && read.matches(given) ? Rights::Read : Rights::None;
  }
};

}  // namespace lasthit
