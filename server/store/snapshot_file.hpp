// A snapshot's file: making its bytes, and putting it in its place.
#pragma once

#include "server/engine/engine.hpp"
#include "server/store/record_file.hpp"

namespace lasthit {

/// It reads the world when it is called, and needs little memory.
ByteSource snapshot_bytes(const Engine& engine, Generation generation, uint64 salt);

/// Writes the snapshot, drops what is older than the one before it, and returns its size. The
/// journal of its generation must be on disk.
uint64 write_snapshot(Folder& folder, Generation generation, const ByteSource& bytes);

}  // namespace lasthit
