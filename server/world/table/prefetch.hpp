// Asks for memory that will be needed soon, so that several cache misses overlap.
#pragma once

#include <algorithm>
#include <cstddef>
#include <lasthit/containers/array.hpp>

namespace lasthit {

[[gnu::always_inline]] inline void prefetch_bytes(const void* start, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += 64)
    Detail::Prefetch(static_cast<const char*>(start) + at);
}

/// Past its first kibibyte, the processor sees for itself that an array is being read.
template <typename T>
[[gnu::always_inline]] inline void prefetch_items(const TArray<T>& items) {
  prefetch_bytes(items.GetData(), std::min<std::size_t>(items.size() * sizeof(T), 1'024));
}

}  // namespace lasthit
