#include <cstdio>
#include <lasthit/containers.hpp>

using namespace lasthit;

int main() {
  TMap<FString, TArray<int32>> hits;
  hits.Add("Goblin", {30, 10, 20});
  TArray<int32> sorted = hits.FindRef("GOBLIN");
  sorted.Sort();
  for (const int32 hit : sorted) std::printf("%d;", hit);
}
