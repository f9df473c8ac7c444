#include "server/world/sieve.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/world/sieve.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lasthit::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Integers = hn::RebindToSigned<Doubles>;

/// One bit for each of the 64 slots from `first`, from test(slot), which gives a vector's mask.
template <typename Tag, typename Test>
HWY_INLINE uint64 bits_where(Tag tag, Slot first, const Test& test) {
  const auto lanes = static_cast<int32>(hn::Lanes(tag));
  uint64 word = 0;
#pragma GCC unroll 16
  for (int32 at = 0; at < 64; at += lanes) {
    uint64 bits = 0;
    hn::StoreMaskBits(tag, test(first + at), reinterpret_cast<uint8*>(&bits));
    word |= bits << at;
  }
  return word;
}

template <typename Tag, typename Test>
HWY_INLINE void keep_where(Tag tag, Block block, const Test& test) {
  for (uint64& word : block.words) {
    if (word != 0) word &= bits_where(tag, block.first, test);
    block.first += 64;
  }
}

/// Exact below 2^52. Most instruction sets cannot convert a 64-bit integer, but all can put it in
/// the mantissa of 2^52 and subtract that.
HWY_INLINE auto load_as_doubles(const Hp* values) {
  const auto offset = hn::Set(Doubles(), 0x1p52);
  return hn::Sub(hn::Or(hn::BitCast(Doubles(), hn::LoadU(Integers(), values)), offset), offset);
}

template <bool UsesMaxHp>
HWY_INLINE void sieve_hp_with(const Columns& columns, HpBound bound, Block block) {
  const Hp* const hp = columns.hp.GetData();
  const Hp* const max_hp = columns.max_hp.GetData();
  const auto* const ids = reinterpret_cast<const int64*>(columns.id.GetData());
  const Doubles tag;
  const auto value = [&](Slot at) HWY_ATTR {
    const auto part = hn::Mul(load_as_doubles(hp + at), hn::Set(tag, bound.hp_weight));
    if constexpr (!UsesMaxHp) return part;
    return hn::Add(part, hn::Mul(load_as_doubles(max_hp + at), hn::Set(tag, bound.max_hp_weight)));
  };
  const auto within = [&](Slot at)
                          HWY_ATTR { return hn::Le(value(at), hn::Set(tag, bound.limit)); };
  const auto loses_tie = [&](Slot at) HWY_ATTR {
    const auto last_id = hn::Set(Integers(), static_cast<int64>(bound.last_id));
    return hn::And(hn::Eq(value(at), hn::Set(tag, bound.limit)),
                   hn::RebindMask(tag, hn::Gt(hn::LoadU(Integers(), ids + at), last_id)));
  };

  const bool breaks_ties = bound.last_id != HpBound{}.last_id;
  Slot first = block.first;
  for (uint64& word : block.words) {
    if (word != 0) word &= bits_where(tag, first, within);
    // The ids are worth reading only where ties are many, as in a world at equal HP.
    if (breaks_ties && hwy::PopCount(word) > 16) word &= ~bits_where(tag, first, loses_tie);
    first += 64;
  }
}

void sieve_hp(const Columns& columns, const HpBound& bound, Block block) {
  if (bound.max_hp_weight == 0) {
    sieve_hp_with<false>(columns, bound, block);
  } else {
    sieve_hp_with<true>(columns, bound, block);
  }
}

void sieve_distance(const Columns& columns, const Shell& shell, Block block) {
  const Doubles tag;
  const auto square = [&](const TArray<float>& column, Slot at, float centre) HWY_ATTR {
    const auto floats = hn::LoadU(hn::Rebind<float, Doubles>(), column.GetData() + at);
    const auto gap = hn::Sub(hn::PromoteTo(tag, floats), hn::Set(tag, centre));
    return hn::Mul(gap, gap);
  };
  keep_where(tag, block, [&](Slot at) HWY_ATTR {
    const Position centre = shell.centre;
    const auto sum =
        hn::Add(hn::Add(square(columns.x, at, centre.x), square(columns.y, at, centre.y)),
                square(columns.z, at, centre.z));
    return hn::And(hn::Ge(sum, hn::Set(tag, shell.least_squared)),
                   hn::Le(sum, hn::Set(tag, shell.most_squared)));
  });
}

void sieve_flags(const Columns& columns, FlagBits on, FlagBits off, Block block) {
  const hn::CappedTag<FlagBits, 16> tag;
  keep_where(tag, block, [&](Slot at) HWY_ATTR {
    const auto flags = hn::LoadU(tag, columns.flags.GetData() + at);
    return hn::Eq(hn::And(flags, hn::Set(tag, on | off)), hn::Set(tag, on));
  });
}

void sieve_any_of(const TArray<uint16>& column, std::span<const uint16> values, Block block) {
  if (values.size() > 16) return;
  const hn::CappedTag<uint16, 32> tag;
  keep_where(tag, block, [&](Slot at) HWY_ATTR {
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

HWY_EXPORT(sieve_hp);
HWY_EXPORT(sieve_distance);
HWY_EXPORT(sieve_flags);
HWY_EXPORT(sieve_any_of);

void sieve_hp(const Columns& columns, const HpBound& bound, Block block) {
  HWY_DYNAMIC_DISPATCH(sieve_hp)(columns, bound, block);
}

void sieve_distance(const Columns& columns, const Shell& shell, Block block) {
  HWY_DYNAMIC_DISPATCH(sieve_distance)(columns, shell, block);
}

void sieve_flags(const Columns& columns, FlagBits on, FlagBits off, Block block) {
  HWY_DYNAMIC_DISPATCH(sieve_flags)(columns, on, off, block);
}

void sieve_any_of(const TArray<uint16>& column, std::span<const uint16> values, Block block) {
  HWY_DYNAMIC_DISPATCH(sieve_any_of)(column, values, block);
}

}  // namespace lasthit
#endif
