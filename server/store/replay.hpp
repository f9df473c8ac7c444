// A folder's world as it was at one tick, and the recorded writes that came after.
#pragma once

#include <list>

#include "server/engine/engine.hpp"
#include "server/store/folder_scan.hpp"

namespace lasthit {

class Replay {
 public:
  /// Fills `engine`, which must be empty. It needs the folder no more afterwards, and changes no
  /// file. Throws StorageError.
  Replay(const Folder& folder, Engine& engine, Tick tick);

  /// Plays the recorded writes up to the end of a later tick. Throws RpcError.
  TickResult step(const Step& request, const Terms& terms);

 private:
  void play_to(Tick tick);

  Engine* engine_;
  Tick last_tick_ = 0;
  std::list<std::string> journals_;
  TArray<Record> records_;  ///< They lie in `journals_`.
  int32 played_ = 0;
};

}  // namespace lasthit
