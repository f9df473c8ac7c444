// From a scanned folder back to a world.
#pragma once

#include "server/store/catalog.hpp"
#include "server/store/folder_scan.hpp"

namespace lasthit {

/// Throws StorageError if the scan found damage.
void refuse_damage(const FolderScan& scan);

/// For a file that has been scanned. A block that has gone bad since must not pass for its end.
std::string read_again(const Folder& folder, const std::string& name, uint64 good_bytes);

/// Why a start, which writes the newest journal out afresh, would not find the room for that.
std::optional<std::string> lack_of_room(const Folder& folder, const FolderScan& scan);

/// Fills an empty engine from the good history, which must have a snapshot. With `tick`, it stops
/// at that tick, after the writes that were made during it. Returns the rest of what is stored.
/// Changes no file.
Catalog load_world(const Folder& folder, const FolderScan& scan, Engine& engine,
                   std::optional<Tick> tick = {});

/// Leaves only the good history under the usual names, and makes it durable. What it cuts off or
/// leaves out is kept in files that end in `.aside`. Returns one line for each.
TArray<std::string> set_aside_the_rest(Folder& folder, const FolderScan& scan);

}  // namespace lasthit
