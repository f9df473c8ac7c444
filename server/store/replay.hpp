// A world as it was at one tick, and the recorded writes that came after.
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
  /// `engine` has played the packed records up to its tick. They must be sound, and outlive this.
  Replay(std::string_view records, Tick last_tick, Engine& engine);

  /// Plays the recorded writes up to the end of a later tick. Throws RpcError.
  TickResult step(const Step& request, const Terms& terms);
  /// It stops at the end.
  void play_to(Tick tick);

 private:
  /// Null at the end.
  Record* next();

  Engine* engine_;
  Tick last_tick_ = 0;
  std::list<std::string> journals_;
  TArray<Record> records_;  ///< They lie in `journals_`, or have been taken from `packed_`.
  int32 played_ = 0;
  std::string_view packed_;
};

}  // namespace lasthit
