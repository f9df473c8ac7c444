// Element types that notice when a container mistreats them.
#pragma once

#include <lasthit/containers/core.hpp>
#include <set>
#include <utility>

namespace lasthit {

struct Blown {};

/// Knows the address of every element that is alive.
struct Census {
  static inline std::set<const void*> alive;
  static inline int32 faults = 0;
  /// How many more copies and moves of a Throwing succeed. Negative means all.
  static inline int32 fuse = -1;

  static void require(bool holds) { faults += holds ? 0 : 1; }
  static void burn() {
    if (fuse >= 0 && fuse-- == 0) throw Blown{};
  }
  /// Whether each construction since the last call had one destruction, with no fault between.
  static bool settle() {
    fuse = -1;
    const bool leaked = !std::exchange(alive, {}).empty();
    return std::exchange(faults, 0) == 0 && !leaked;
  }
};

/// Points at itself, so that being moved as bytes, or used outside its life, is a fault.
class SelfReferring {
 public:
  static constexpr int32 moved_from = -1;

  explicit SelfReferring(int32 number = 0) : number_(number) {
    Census::require(Census::alive.insert(this).second);
  }
  SelfReferring(const SelfReferring& other) : SelfReferring(other.number()) {}
  SelfReferring(SelfReferring&& other) noexcept : SelfReferring(other.take()) {}
  SelfReferring& operator=(SelfReferring other) noexcept {
    take();
    number_ = other.number_;
    return *this;
  }
  ~SelfReferring() { Census::require(self_ == this && Census::alive.erase(this) == 1); }

  int32 number() const {
    Census::require(Census::alive.contains(this) && self_ == this);
    return number_;
  }
  bool operator==(const SelfReferring& other) const { return number() == other.number(); }
  bool operator<(const SelfReferring& other) const { return number() < other.number(); }
  friend uint32 GetTypeHash(const SelfReferring& key) { return static_cast<uint32>(key.number()); }

 private:
  int32 take() {
    const int32 taken = number();
    number_ = moved_from;
    return taken;
  }

  const SelfReferring* self_ = this;
  int32 number_;
};

/// Can only be moved, and must lie on a boundary that malloc does not promise.
struct alignas(128) AlignedMoveOnly : SelfReferring {
  explicit AlignedMoveOnly(int32 value = 0) : SelfReferring(value) {}
  AlignedMoveOnly(AlignedMoveOnly&& other) noexcept : SelfReferring(std::move(other)) {
    Census::require(reinterpret_cast<std::uintptr_t>(this) % alignof(AlignedMoveOnly) == 0);
  }
  AlignedMoveOnly& operator=(AlignedMoveOnly&&) = default;
};

/// Its copies and moves throw when the census's fuse runs out.
struct Throwing : SelfReferring {
  explicit Throwing(int32 value = 0) : SelfReferring(value) {}
  Throwing(const Throwing& other) : SelfReferring(other) { Census::burn(); }
  Throwing(Throwing&& other) noexcept(false) : SelfReferring((Census::burn(), std::move(other))) {}
  Throwing& operator=(const Throwing&) = default;
  Throwing& operator=(Throwing&&) = default;
};

}  // namespace lasthit
