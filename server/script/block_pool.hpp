// Memory for one Lua state. Its collector frees small blocks by the hundred, which is more than
// malloc keeps at hand, so this keeps them for the tables of the next calls.
#pragma once

#include <array>
#include <cstdlib>
#include <new>
#include <utility>

namespace lasthit::lua {

class BlockPool {
 public:
  BlockPool() = default;
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;
  ~BlockPool() {
    for (Spare* spare : spares_) {
      while (spare != nullptr) std::free(std::exchange(spare, spare->next));
    }
  }

  /// Null if there is no memory.
  void* take(std::size_t size) {
    const std::size_t grains = grains_in(size);
    if (grains >= spares_.size() || spares_[grains] == nullptr) return std::malloc(grains * grain);
    spare_grains_ -= grains;
    return std::exchange(spares_[grains], spares_[grains]->next);
  }
  static void* resize(void* block, std::size_t size) {
    return std::realloc(block, grains_in(size) * grain);
  }
  void give_back(void* block, std::size_t size) {
    const std::size_t grains = grains_in(size);
    if (grains >= spares_.size() || spare_grains_ + grains > most_spare_grains)
      return std::free(block);
    spare_grains_ += grains;
    spares_[grains] = new (block) Spare{spares_[grains]};
  }

 private:
  struct Spare {
    Spare* next;
  };

  static constexpr std::size_t grain = 8;
#ifdef __SANITIZE_ADDRESS__
  static constexpr std::size_t most_spare_grains = 0;  // It must see each block freed.
#else
  static constexpr std::size_t most_spare_grains = 131'072;
#endif
  static std::size_t grains_in(std::size_t size) { return (size + grain - 1) / grain; }

  std::array<Spare*, 32> spares_{};  ///< By their size in grains.
  std::size_t spare_grains_ = 0;
};

}  // namespace lasthit::lua
