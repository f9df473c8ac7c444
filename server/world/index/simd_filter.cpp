#include "server/world/index/simd_filter.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/world/index/simd_filter.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lasthit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Integers = hn::RebindToSigned<Doubles>;

/// Writes one bit for each of the 64 slots from `first`, from test(slot), which gives a mask.
template <typename Tag, typename Test>
HWY_INLINE void write_bits(Tag tag, int64 first, const Test& test, uint64& word) {
  const auto lanes = static_cast<int64>(hn::Lanes(tag));
  uint64 gathered = 0;
#pragma GCC unroll 16
  for (int64 at = 0; at < 64; at += lanes) {
    uint64 bits = 0;
    auto* const to =
        lanes >= 8 ? reinterpret_cast<uint8*>(&word) + (at / 8) : reinterpret_cast<uint8*>(&bits);
    hn::StoreMaskBits(tag, test(first + at), to);
    gathered |= bits << at;
  }
  if (lanes < 8) word = gathered;
}

template <typename Tag, typename Test>
HWY_INLINE void keep_where(Tag tag, Block block, const Test& test) {
  // Two loops, since reading a word straight after writing its bytes stalls.
  std::array<uint64, longest_block> passed;
  for (std::size_t at = 0; at < block.words.size(); ++at) {
    passed[at] = 0;
    if (block.words[at] != 0) {
      write_bits(tag, block.first + (64 * static_cast<int64>(at)), test, passed[at]);
    }
  }
  for (std::size_t at = 0; at < block.words.size(); ++at) block.words[at] &= passed[at];
}

HWY_INLINE auto load_as_doubles(const Hp* values) {
#if HWY_TARGET <= HWY_AVX3
  return hn::ConvertTo(Doubles(), hn::LoadU(Integers(), values));
#else
  // With no instruction for it, put the integer in the mantissa of 2^52 and subtract that.
  const auto offset = hn::Set(Doubles(), 0x1p52);
  return hn::Sub(hn::Or(hn::BitCast(Doubles(), hn::LoadU(Integers(), values)), offset), offset);
#endif
}

int32 count_survivors(Block block) {
  std::size_t survivors = 0;
  for (const uint64 word : block.words) survivors += hwy::PopCount(word);
  return static_cast<int32>(survivors);
}

template <bool UsesMaxHp>
HWY_INLINE void filter_hp_with(const Columns& columns, HpBound bound, Block block) {
  const Hp* const hp = columns.hp.GetData();
  const Hp* const max_hp = columns.max_hp.GetData();
  const auto* const ids = reinterpret_cast<const int64*>(columns.id.GetData());
  const Doubles tag;
  const auto value = [&](int64 at) HWY_ATTR {
    return hn::Mul(load_as_doubles(hp + at), hn::Set(tag, bound.hp_weight));
  };
  const auto limit = [&](int64 at) HWY_ATTR {
    if constexpr (!UsesMaxHp) return hn::Set(tag, bound.limit);
    return hn::Sub(hn::Set(tag, bound.limit),
                   hn::Mul(load_as_doubles(max_hp + at), hn::Set(tag, bound.max_hp_weight)));
  };
  keep_where(tag, block, [&](int64 at) HWY_ATTR { return hn::Le(value(at), limit(at)); });

  // The ids are worth reading only where ties are many, as in a world at equal HP.
  if (bound.last_id == HpBound{}.last_id || count_survivors(block) <= 8 * std::ssize(block.words))
    return;
  keep_where(tag, block, [&](int64 at) HWY_ATTR {
    const auto next_id = hn::Set(Integers(), static_cast<int64>(bound.last_id + 1));
    return hn::Or(hn::Lt(value(at), limit(at)),
                  hn::RebindMask(tag, hn::Lt(hn::LoadU(Integers(), ids + at), next_id)));
  });
}

void filter_hp(const Columns& columns, const HpBound& bound, Block block) {
  if (bound.max_hp_weight == 0) {
    filter_hp_with<false>(columns, bound, block);
  } else {
    filter_hp_with<true>(columns, bound, block);
  }
}

/// In floats, so the bounds must leave room for their rounding.
void filter_distance(const Axes& axes, Position centre, float least, float most, Block block) {
  const hn::CappedTag<float, 16> tag;
  const std::array columns{axes.x.GetData(), axes.y.GetData(), axes.z.GetData()};
  const auto square = [&](const float* values, float middle) HWY_ATTR {
    const auto gap = hn::Sub(hn::LoadU(tag, values), hn::Set(tag, middle));
    return hn::Mul(gap, gap);
  };
  keep_where(tag, block, [&](int64 at) HWY_ATTR {
    const auto sum =
        hn::Add(hn::Add(square(columns[0] + at, centre.x), square(columns[1] + at, centre.y)),
                square(columns[2] + at, centre.z));
    return hn::And(hn::Ge(sum, hn::Set(tag, least)), hn::Le(sum, hn::Set(tag, most)));
  });
}

void filter_flags(const Columns& columns, FlagBits on, FlagBits off, Block block) {
  const hn::CappedTag<FlagBits, 16> tag;
  const FlagBits* const column = columns.flags.GetData();
  keep_where(tag, block, [&](int64 at) HWY_ATTR {
    const auto flags = hn::LoadU(tag, column + at);
    return hn::Eq(hn::And(flags, hn::Set(tag, on | off)), hn::Set(tag, on));
  });
}

void filter_any_of(const TArray<uint16>& column, std::span<const uint16> values, Block block) {
  if (values.size() > 16) return;
  const hn::CappedTag<uint16, 32> tag;
  keep_where(tag, block, [&](int64 at) HWY_ATTR {
    const auto held = hn::LoadU(tag, column.GetData() + at);
    auto any = hn::FirstN(tag, 0);
    for (const uint16 value : values) any = hn::Or(any, hn::Eq(held, hn::Set(tag, value)));
    return any;
  });
}

}  // namespace
}  // namespace lasthit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lasthit {

HWY_EXPORT(filter_hp);
HWY_EXPORT(filter_distance);
HWY_EXPORT(count_survivors);
HWY_EXPORT(filter_flags);
HWY_EXPORT(filter_any_of);

void filter_hp(const Columns& columns, const HpBound& bound, Block block) {
  HWY_DYNAMIC_DISPATCH(filter_hp)(columns, bound, block);
}

void filter_distance(const Columns& columns, const Shell& shell, Block block) {
  const double blur = columns.pos.blur();
  const double inner = std::max(std::sqrt(shell.least_squared) - blur, 0.0);
  const double outer = std::min(std::sqrt(shell.most_squared) + blur, 1e18);
  const auto least = static_cast<float>((inner * inner * (1 - 1e-6)) - 1e-36);
  const auto most = static_cast<float>((outer * outer * (1 + 1e-6)) + 1e-36);
  HWY_DYNAMIC_DISPATCH(filter_distance)(columns.pos.axes(), shell.centre, least, most, block);
  if (blur > 0) columns.pos.note_survivors(HWY_DYNAMIC_DISPATCH(count_survivors)(block));
}

void filter_flags(const Columns& columns, FlagBits on, FlagBits off, Block block) {
  HWY_DYNAMIC_DISPATCH(filter_flags)(columns, on, off, block);
}

void filter_any_of(const TArray<uint16>& column, std::span<const uint16> values, Block block) {
  HWY_DYNAMIC_DISPATCH(filter_any_of)(column, values, block);
}

}  // namespace lasthit
#endif
