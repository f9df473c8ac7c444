// Every typed request. The code that writes requests and reads results is instantiated from here.
#pragma once

// clang-format off
#define LASTHIT_FOR_EACH_REQUEST(X) \
  X(Ping)                           \
  X(Info)                           \
  X(Step)                           \
  X(Digest)                         \
  X(Save)                           \
  X(Spawn)                          \
  X(Despawn)                        \
  X(Get)                            \
  X(List)                           \
  X(Update)                         \
  X(Move)                           \
  X(Damage)                         \
  X(Heal)                           \
  X(Cast)                           \
  X(Deaths)                         \
  X(AddEffect)                      \
  X(RemoveEffect)                   \
  X(ListEffects)                    \
  X(Lowest)                         \
  X(LowestFull)                     \
  X(Heap)                           \
  X(Subscribe)                      \
  X(SubscribeDeaths)                \
  X(Unsubscribe)
// clang-format on
