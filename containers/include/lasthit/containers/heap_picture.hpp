// A heap drawn as a sideways tree: the root at the left, each left child above its parent.
#pragma once

#include <lasthit/containers/string.hpp>

namespace lasthit {
namespace Detail {

/// Indent is what the node's ancestors put before it on its line.
template <typename T, typename Allocator, typename LabelType>
void DrawSubtree(const TArray<T, Allocator>& Heap, int64 Index, const FString& Indent,
                 LabelType& Label, FString& Picture) {
  if (Index >= Heap.Num()) return;
  const bool bLeft = Index % 2 == 1;
  const auto IndentFor = [&](bool bLeftChild) {
    return Index == 0 ? FString() : Indent + (bLeft == bLeftChild ? "    " : "  │ ");
  };
  DrawSubtree(Heap, (2 * Index) + 1, IndentFor(true), Label, Picture);
  if (Index > 0) Picture += Indent + (bLeft ? "  ┌─" : "  └─");
  Picture += Label(Heap[static_cast<int32>(Index)]);
  Picture += '\n';
  DrawSubtree(Heap, (2 * Index) + 2, IndentFor(false), Label, Picture);
}

}  // namespace Detail

/// One line for each node, with Label(Item) as its text.
template <typename T, typename Allocator, typename LabelType>
FString HeapPicture(const TArray<T, Allocator>& Heap, LabelType Label) {
  FString Picture;
  Detail::DrawSubtree(Heap, 0, FString(), Label, Picture);
  return Picture;
}

template <typename T, typename Allocator>
FString HeapPicture(const TArray<T, Allocator>& Heap) {
  return HeapPicture(Heap, [](const T& Item) { return LexToString(Item); });
}

}  // namespace lasthit
