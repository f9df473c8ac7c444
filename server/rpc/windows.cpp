#include "server/rpc/windows.hpp"

namespace lasthit {

std::shared_ptr<const RowList> Window::current_rows() {
  const MonsterTable& monsters = world_->monsters();
  if (revision_ == monsters.revision()) return current_;
  const std::span<const Slot> slots = query_.answer();
  if (!current_->confirm(monsters, slots)) {
    if (older_.use_count() != 1) older_ = std::make_shared<RowList>();
    older_->fill(monsters, slots, fields_, *current_);
    std::swap(current_, older_);
  }
  revision_ = monsters.revision();
  return current_;
}

bool Window::refresh(int32 rows_in_all) try {
  const bool is_stale = revision_ != world_->monsters().revision();
  // Changes that are too many for this window alone are worth reading once for all of them.
  if (is_stale && revision_) changes_for_rows(world_->monsters(), *revision_, rows_in_all);
  published_ = current_rows();
  tick_ = world_->tick();
  return is_stale;
} catch (const std::bad_alloc&) {
  return true;  // It skips this tick, as on an overloaded server.
}

std::shared_ptr<Window> Windows::join(const World& world, const Query& query, FieldSet fields) {
  Bytes text;
  JsonWriter json(text);
  json.value(uint64{fields.bits()});
  json.value(query);
  const FString key = text_of(text);
  std::shared_ptr<Window> window = by_key_.FindRef(key).lock();
  if (window) return window;

  const auto remove = [this, key](Window* unused) {
    by_key_.Remove(key);
    delete unused;
  };
  window = {new Window(world, query, fields), remove};
  by_key_.Add(key, window);
  return window;
}

}  // namespace lasthit
