// A 64-bit hash of any described value, which is the same on every machine. Members that are zero
// or absent are left out, so a message keeps its hash when its struct gains one. Hashes of writes
// are stored, so this must not change.
#pragma once

#include <bit>

#include "proto/schema/parts.hpp"

namespace lasthit {

class Hasher {
 public:
  explicit Hasher(uint64 seed = 0) : state_(seed) {}

  uint64 hash() const { return state_; }

  template <typename T>
  Hasher& add(const T& value) {
    if constexpr (Text<T> || Is<T, std::string_view>) {
      add_text(value);
    } else if constexpr (std::floating_point<T>) {
      add_word(std::bit_cast<uint64>(double{value} + 0.0));  // The sum turns -0 into 0.
    } else if constexpr (Optional<T>) {
      value ? add(*value) : add(odd);
    } else if constexpr (Variant<T>) {
      std::visit([&](const auto& held) { this->add(value.index()).add(held); }, value);
    } else if constexpr (Array<T>) {
      add(value.Num()).add_items(value);
    } else if constexpr (Packed<T>) {
      describe(value,
               [this](Key, const auto& member, const Rule&, const char*) { this->add(member); });
    } else if constexpr (Message<T>) {
      describe(value, [this](Key key, const auto& member, const Rule&, const char* /*help*/) {
        if (!is_zero(member)) this->add(key.name).add(member);
      });
      add_word(0);
    } else {
      add_word(static_cast<uint64>(value));
    }
    return *this;
  }

 private:
  static constexpr uint64 odd = 0x9E37'79B9'7F4A'7C15;  // 2^64 over the golden ratio.

  /// Each step can be undone, so values that differ in one word never collide.
  void add_word(uint64 word) {
    state_ = (state_ + word + odd) * odd;
    state_ = (state_ ^ (state_ >> 32)) * odd;
    state_ ^= state_ >> 29;
  }
  void add_text(std::string_view text) {
    add_word(text.size());
    for (std::size_t at = 0; at < text.size(); at += 8) {
      uint64 word = 0;
      text.copy(reinterpret_cast<char*>(&word), sizeof word, at);
      add_word(word);
    }
  }

  template <typename T>
  void add_items(const TArray<T>& items) {
    if constexpr (Is<T, FString, Resistance, Datum>) {  // The order of names means nothing.
      uint64 sum = 0;
      for (const T& item : items) sum += Hasher().add(item).hash();
      add_word(sum);
    } else {
      for (const T& item : items) add(item);
    }
  }
  /// Hits come by the thousand, so each gets one round of mixing.
  void add_items(const TArray<Hit>& hits) {
    uint64 mixed = 0;
    for (const auto& [id, amount, source] : hits) {
      mixed = std::rotl(mixed * odd, 29) + (id * odd) + static_cast<uint64>(amount);
      if (source) mixed = ~std::rotl(mixed * odd, 29) + *source;
    }
    add_word(mixed);
  }

  uint64 state_;
};

}  // namespace lasthit
