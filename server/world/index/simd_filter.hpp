// Vector passes over the columns, with the instruction set chosen at run time.
// A pass only saves work. It clears the bits of slots that cannot qualify and may leave others
// set, so the caller still tests each survivor exactly.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "server/world/table/columns.hpp"

namespace lasthit {

inline constexpr int32 longest_block = 32;  ///< In words.

/// Bit i of words[w] stands for slot first + 64w + i.
struct Block {
  Slot first = 0;
  std::span<uint64> words;

  /// Whether so few are left that testing each beats another pass over wide columns.
  bool is_sparse() const {
    return std::ranges::all_of(words, [](uint64 word) {
      for (int left = 0; left < 3; ++left) word &= word - 1;
      return word == 0;
    });
  }
};

/// Holds when hp × hp_weight + max_hp × max_hp_weight is below limit, or is equal to it and the
/// id is at most last_id.
struct HpBound {
  double hp_weight = 0;
  double max_hp_weight = 0;
  double limit = 0;
  Id last_id = ~Id{0};
};

/// Holds between two squared distances from a centre.
struct Shell {
  Position centre;
  double least_squared = 0;
  double most_squared = std::numeric_limits<double>::max();
};

void filter_hp(const Columns& columns, const HpBound& bound, Block block);
void filter_distance(const Columns& columns, const Shell& shell, Block block);
/// Keeps those with all of `on` and none of `off`.
void filter_flags(const Columns& columns, FlagBits on, FlagBits off, Block block);
/// Does nothing for a long list of values.
void filter_any_of(const TArray<uint16>& column, std::span<const uint16> values, Block block);

/// Calls visit(slot), in slot order, for each slot that prefilter(block) leaves set. By default
/// blocks start short, to let a bound that visit tightens take effect soon.
template <typename Prefilter, typename Visit>
void scan(const Columns& columns, Prefilter prefilter, Visit visit, int32 first_length = 1) {
  std::array<uint64, longest_block> words{};
  const int32 whole_words = columns.size() / 64;
  for (int32 done = 0; done < whole_words;) {
    const int32 length = std::min({first_length + done, longest_block, whole_words - done});
    const Block block{done * 64, std::span(words).first(static_cast<std::size_t>(length))};
    std::ranges::fill(block.words, ~uint64{0});
    prefilter(block);
    for (uint64 word : block.words) {
      for (; word != 0; word &= word - 1) visit((done * 64) + std::countr_zero(word));
      ++done;
    }
  }
  for (Slot slot = whole_words * 64; slot < columns.size(); ++slot) visit(slot);
}

}  // namespace lasthit
