#include "server/engine/fingerprint.hpp"

#include <xxhash.h>

#include <bit>

#include "proto/schema/requests.hpp"

namespace lasthit {
namespace {

uint64 word_of(std::string_view text, uint64 seed = 0) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

class Fingerprint {  // NOLINT(cppcoreguidelines-pro-type-member-init): words_ is filled as it goes.
 public:
  template <typename T>
  void add(const T& value) {
    if constexpr (Is<T, FString, std::string_view>) {
      add_word(word_of(value));
    } else if constexpr (std::floating_point<T>) {
      add_word(std::bit_cast<uint64>(double{value} + 0.0));  // The sum turns -0 into 0.
    } else if constexpr (Is<T, Resistances>) {
      uint64 sum = 0;  // On the wire they are an object, whose order means nothing.
      for (const auto& [type, percent] : value) sum += word_of(type, static_cast<uint16>(percent));
      add_word(sum);
    } else if constexpr (Optional<T>) {
      if (value) add(*value);
    } else if constexpr (Array<T>) {
      add(value.Num());
      add_items(value);
    } else if constexpr (Message<T>) {
      describe(value, [this](Key key, const auto& member, const Rule&, const char* /*help*/) {
        if (is_zero(member)) return;
        this->add(key.name);
        this->add(member);
      });
      add_word(0);
    } else {
      add_word(static_cast<uint64>(value));
    }
  }

  uint64 hash() const { return XXH3_64bits(words_.data(), count_ * sizeof(uint64)); }

 private:
  /// Marks an id whose move has a score.
  static constexpr uint64 has_more = uint64{1} << 63;

  void add_items(const auto& items) {
    for (const auto& item : items) add(item);
  }
  // Hits and moves come by the thousand, so they go in without their members' names.
  void add_items(const TArray<Hit>& hits) {
    constexpr uint64 odd = 0x9E37'79B9'7F4A'7C15;  // 2^64 over the golden ratio.
    uint64 mixed = 0;
    for (const auto& [id, amount, source] : hits) {
      mixed = std::rotl(mixed * odd, 29) + (id * odd) + static_cast<uint64>(amount);
      if (source) mixed = ~std::rotl(mixed * odd, 29) + *source;
    }
    add_word(mixed);
  }
  void add_items(const TArray<Placement>& moves) {
    for (const auto& [id, pos, score] : moves) {
      add_word(score ? id | has_more : id);
      for (const float coordinate : {pos.x, pos.y, pos.z}) add(coordinate);
      add(score);
    }
  }

  void add_word(uint64 word) {
    if (count_ == words_.size()) {
      words_[0] = hash();
      count_ = 1;
    }
    words_[count_++] = word;
  }

  std::array<uint64, 512> words_;
  std::size_t count_ = 0;
};

}  // namespace

uint64 fingerprint_of(detail::Requests::Pointer write) {
  Fingerprint fingerprint;
  std::visit(
      [&]<typename Request>(const Request* request) {
        if constexpr (about<Request>.access == Access::Write) {
          fingerprint.add(Request::method);
          fingerprint.add(*request);
        }
      },
      write);
  return fingerprint.hash() >> 1;
}

}  // namespace lasthit
