#include "client/cli/hp_bar.hpp"

#include "client/cli/text.hpp"

namespace lasthit::cli {

int32 filled_places(int64 hp, int64 max_hp, int32 places) {
  if (hp <= 0) return 0;
  if (hp >= max_hp) return places;
  return std::max(static_cast<int32>(hp * places / max_hp), 1);
}

BarParts bar_parts(const Health& health, int32 places) {
  const int64 whole = std::max(health.max_hp, health.hp + health.shield);
  const auto up_to = [&](int64 hp) { return filled_places(hp, whole, places); };
  const int32 floor = up_to(std::min(health.floor, health.hp));
  const int32 hp = up_to(health.hp);
  const int32 shielded =
      health.shield > 0 ? std::min(std::max(up_to(health.hp + health.shield), hp + 1), places) : hp;
  return {floor, hp - floor, shielded - hp, places - shielded};
}

Style health_style(int64 hp, int64 max_hp) {
  if (hp * 4 < max_hp) return Style::Red;
  return hp * 2 < max_hp ? Style::Yellow : Style::Green;
}

Span hp_bar(const Health& health) {
  const BarParts parts = bar_parts(health, 10);
  return {repeated("▓", parts.floor) + repeated("█", parts.hp) + repeated("▒", parts.shield) +
              repeated("░", parts.empty),
          health_style(health.hp, health.max_hp)};
}

}  // namespace lasthit::cli
