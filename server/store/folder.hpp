// The data folder, behind an interface so that tests can make the disk fail. Every method throws
// StorageError, and may be called from any thread.
#pragma once

#include <lasthit/containers/array.hpp>
#include <memory>
#include <stdexcept>
#include <string>

#include "server/base/runtime.hpp"

namespace lasthit {

/// Its message names the file.
struct StorageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Contents {
  std::string bytes;
  /// Where the first block that the disk could not read begins. Such blocks are zeros in `bytes`.
  std::optional<uint64> unreadable_at;
};

class File {
 public:
  virtual ~File() = default;

  /// Appends some of the bytes, at least one, and returns how many.
  virtual std::size_t write_some(std::string_view bytes) = 0;
  virtual void truncate(uint64 length) = 0;
  /// Makes the contents survive a power cut. The name needs Folder::sync.
  virtual void sync() = 0;

  /// Whether this is still the file of that name in its folder, and is so long. True if it cannot
  /// tell.
  virtual bool is_intact(const std::string& name, uint64 length) const = 0;
  /// Works even when the file has lost its name.
  virtual Contents read() const = 0;

  void write(std::string_view bytes) {
    while (!bytes.empty()) bytes.remove_prefix(write_some(bytes));
  }
};

inline constexpr const char* temporary_suffix = ".tmp";

class Folder {
 public:
  virtual ~Folder() = default;

  /// For messages. With an empty name, the folder's own.
  virtual std::string path_of(const std::string& name) const = 0;
  virtual TArray<std::string> list() const = 0;
  /// True if it cannot tell.
  virtual bool has(const std::string& name) const = 0;
  virtual Contents read(const std::string& name) const = 0;
  /// How many more bytes the disk would take.
  virtual uint64 free_bytes() const = 0;

  /// Opens a file for appending, and creates it if it is not there.
  virtual std::shared_ptr<File> open(const std::string& name) = 0;
  virtual void rename(const std::string& from, const std::string& to) = 0;
  /// A file that is not there is no error.
  virtual void remove(const std::string& name) = 0;
  virtual void sync() = 0;

  /// Gives `name` these contents, whole or not at all, and makes that durable. Meanwhile they have
  /// the name `stem` + temporary_suffix.
  void write_durably(const std::string& name, const std::string& stem, const ByteSource& contents) {
    const std::string temporary = stem + temporary_suffix;
    try {
      const std::shared_ptr<File> file = open(temporary);
      contents([&](std::string_view bytes) { file->write(bytes); });
      file->sync();
      rename(temporary, name);
    } catch (const std::runtime_error&) {
      remove(temporary);
      throw;
    }
    sync();
  }
};

enum class FolderUse : uint8 {
  Read,    ///< It must exist. It shows one moment, though a server may be writing to it.
  Repair,  ///< It must exist, and is locked.
  Serve,   ///< It is created if need be, and locked.
};

std::unique_ptr<Folder> open_disk_folder(const std::string& path, FolderUse use);
/// Whether a server or a repair holds its lock.
bool is_folder_in_use(const std::string& path);

}  // namespace lasthit
