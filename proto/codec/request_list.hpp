// Every typed request. The code that writes requests and reads results is instantiated from here.
#pragma once

// clang-format off
#define LASTHIT_FOR_EACH_REQUEST(X) \
  X(Ping)                           \
  X(Info)                           \
  X(Step)                           \
  X(Spawn)                          \
  X(Despawn)                        \
  X(Get)                            \
  X(List)                           \
  X(Damage)                         \
  X(Heal)                           \
  X(Cast)                           \
  X(Lowest)                         \
  X(LowestFull)                     \
  X(Heap)
// clang-format on
