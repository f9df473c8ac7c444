// The queries whose whole answer clients subscribe to. Equal queries share one window, which is
// brought up to date and encoded once a tick at most.
#pragma once

#include <memory>

#include "server/rpc/row_list.hpp"
#include "server/world/world.hpp"

namespace lasthit {

class Window {
 public:
  Window(const World& world, const Query& query, FieldSet fields)
      : world_(&world), query_(world.monsters(), query), fields_(fields) {}

  /// The answer at the end of tick(). It never changes, so a subscriber can keep the one that it
  /// was last sent.
  const std::shared_ptr<const RowList>& rows() const { return published_; }
  Tick tick() const { return tick_; }

  /// The answer now, which may be between two ticks.
  std::shared_ptr<const RowList> current_rows();
  /// Call it at the end of a tick, with about how many rows all windows have. False if there was
  /// nothing to do.
  bool refresh(int32 rows_in_all);

 private:
  const World* world_;
  StandingQuery query_;
  FieldSet fields_;
  std::shared_ptr<RowList> current_ = std::make_shared<RowList>();
  std::shared_ptr<RowList> older_;  ///< Its memory is used again once no subscriber holds it.
  std::shared_ptr<const RowList> published_;
  Tick tick_ = 0;
  std::optional<uint64> revision_;  ///< Of the monster table, for `current_`.
};

class Windows {
 public:
  /// The window lives for as long as somebody holds it, which must not outlast this.
  std::shared_ptr<Window> join(const World& world, const Query& query, FieldSet fields);

 private:
  TMap<FString, std::weak_ptr<Window>> by_key_;  ///< Letter case matters to no query.
};

}  // namespace lasthit
