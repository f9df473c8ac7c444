// Steps through JSON text that is written in the usual way. Each `take` returns false if the text
// does not go on with what is asked for, or spells it unusually: with an escape, a character beyond
// ASCII, a line break, a negative whole number, or more digits than a request needs.
//
// It never compares its place with the end. It assumes that a line break or a NUL follows the text,
// which nothing takes, and that 64 bytes past the text can be read.
#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <lasthit/containers/core.hpp>
#include <string_view>

namespace lasthit {

class JsonCursor {
 public:
  static bool can_read(std::string_view text) {
    const char after = *std::to_address(text.end());
    return after == '\n' || after == '\r' || after == '\0';
  }

  explicit JsonCursor(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

  std::string_view rest() const { return {at_, end_}; }
  char peek() {
    while (*at_ == ' ') ++at_;
    return *at_;
  }
  bool is_at_end() { return peek() != ' ' && at_ == end_; }

  bool take(char wanted) {
    if (*at_ != wanted && peek() != wanted) return false;
    ++at_;
    return true;
  }

  /// The rest of a string whose opening quote has been taken.
  bool take_name(std::string_view name) {
    if (std::memcmp(at_, name.data(), name.size()) != 0 || at_[name.size()] != '"') return false;
    at_ += name.size() + 1;
    return true;
  }

  bool take(std::string_view& text) {
    if (!take('"')) return false;
    const char* const start = at_;
    while (*at_ >= ' ' && *at_ <= '~' && *at_ != '"' && *at_ != '\\') ++at_;
    text = {start, at_};
    return take_name("");
  }

  bool take(bool& truth) {
    truth = peek() == 't';
    const std::string_view word = truth ? "true" : "false";
    if (std::memcmp(at_, word.data(), word.size()) != 0) return false;
    at_ += word.size();
    return true;
  }

  /// It stops before a fraction or an exponent, which nothing then takes.
  bool take(int64& number) {
    const char first = peek();
    auto [value, length] = take_digits();
    if (length == word_digits) [[unlikely]] {
      for (; length < 18 && *at_ >= '0' && *at_ <= '9'; ++length)
        value = (10 * value) + (*at_++ - '0');
    }
    number = value;
    return is_whole_number(first, length);
  }

  bool take(double& number) {
    const bool is_negative = peek() == '-';
    const char* const start = at_;
    at_ += is_negative ? 1 : 0;
    const char first = *at_;
    const Digits whole = take_digits();
    if (!is_whole_number(first, whole.length) || whole.length == word_digits) return false;
    Digits fraction;
    if (*at_ == '.') {
      ++at_;
      fraction = take_digits();
      if (fraction.length == 0) return false;
    }
    if (fraction.length == word_digits || *at_ == 'e' || *at_ == 'E') {
      const auto [stop, error] = fast_float::from_chars(start, end_, number);
      at_ = stop;
      return error == std::errc() && std::isfinite(number);
    }
    // Both sides of the division are exact, so the quotient is rounded correctly.
    const int64 scale = powers_of_ten[fraction.length];
    number =
        static_cast<double>((whole.value * scale) + fraction.value) / static_cast<double>(scale);
    number = is_negative ? -number : number;
    return true;
  }

 private:
  static constexpr std::size_t word_digits = 8;
  static constexpr std::array<int64, word_digits> powers_of_ten{
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000};
  static_assert(std::endian::native == std::endian::little);

  struct Digits {
    int64 value = 0;
    std::size_t length = 0;
  };

  static bool is_whole_number(char first, std::size_t digits) {
    return digits == 1 || (digits > 1 && first != '0');
  }

  /// Up to eight at once, as one word. A loop would mispredict its end at every other number.
  Digits take_digits() {
    constexpr uint64 each_byte = 0x0101'0101'0101'0101;
    uint64 word = 0;
    std::memcpy(&word, at_, sizeof word);
    word ^= each_byte * '0';
    const uint64 above_nine = ((word + (each_byte * (0x80 - 10))) | word) & (each_byte * 0x80);
    const auto length = static_cast<std::size_t>(std::countr_zero(above_nine)) / 8;
    if (length == 0) return {};
    at_ += length;
    // Pad it with zeros in front, and join neighbours into pairs, fours, and all eight.
    word <<= 8 * (word_digits - length);
    word = ((word * 10) + (word >> 8)) & 0x00FF'00FF'00FF'00FF;
    word = ((word * 100) + (word >> 16)) & 0x0000'FFFF'0000'FFFF;
    word = ((word * 10'000) + (word >> 32)) & 0xFFFF'FFFF;
    return {static_cast<int64>(word), length};
  }

  const char* at_;
  const char* end_;
};

}  // namespace lasthit
