// Two ways for a game to keep its creeps in its own process: plain arrays, and EnTT if it is there.
#pragma once

#include <tuple>
#include <vector>
#ifdef LASTHIT_HAS_ENTT
#include <entt/entity/registry.hpp>
#endif

namespace lasthit::bench {

/// One array for each component. A removal moves the last creep, so remove the highest first.
template <typename... Components>
class ArrayStore {
 public:
  using Handle = size_t;

  size_t size() const { return std::get<0>(arrays_).size(); }
  void add(const Components&... parts) { (array<Components>().push_back(parts), ...); }
  void remove(Handle creep) {
    ((get<Components>(creep) = array<Components>().back(), array<Components>().pop_back()), ...);
  }
  template <typename Component>
  Component& get(Handle creep) {
    return array<Component>()[creep];
  }
  template <typename... Wanted>
  void each(auto visit) {
    for (Handle creep = 0, end = size(); creep < end; ++creep) visit(creep, get<Wanted>(creep)...);
  }

 private:
  template <typename Component>
  std::vector<Component>& array() {
    return std::get<std::vector<Component>>(arrays_);
  }

  std::tuple<std::vector<Components>...> arrays_;
};

#ifdef LASTHIT_HAS_ENTT
template <typename First, typename... Others>
class EnttStore {
 public:
  using Handle = entt::entity;

  size_t size() { return registry_.view<First>().size(); }
  void add(const First& first, const Others&... others) {
    const Handle creep = registry_.create();
    registry_.emplace<First>(creep, first);
    (registry_.emplace<Others>(creep, others), ...);
  }
  void remove(Handle creep) { registry_.destroy(creep); }
  template <typename Component>
  Component& get(Handle creep) {
    return registry_.get<Component>(creep);
  }
  template <typename... Wanted>
  void each(auto visit) {
    registry_.view<Wanted...>().each(
        [&](Handle creep, Wanted&... parts) { visit(creep, parts...); });
  }

 private:
  entt::registry registry_;
};
#endif

}  // namespace lasthit::bench
