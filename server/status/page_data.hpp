// What the world's thread publishes for the live page. Its cost does not grow with the world.
#pragma once

#include <lasthit/proto/messages.hpp>

namespace lasthit {

class HostedWorld;

/// A living monster on the map.
struct Dot {
  Position pos;
  int32 percent = 0;  ///< Of its full HP, rounded down.
  Id id = 0;
  std::optional<Motion> motion;  ///< If it is moving.
};

struct PageData {
  bool has_world = false;
  InfoResult info;
  bool storage_failed = false;  ///< If so, all that follows is empty.
  TArray<Dot> dots;             ///< Every living monster, or an even sample of them.
  TArray<Row> heap_top;
  TArray<Death> deaths;  ///< The newest, oldest first.
  TArray<Path> paths;    ///< All, or the first of very many.
};

/// Like a reply, it shows nothing that the journal has not been given.
PageData page_data_of(HostedWorld& world);

}  // namespace lasthit
