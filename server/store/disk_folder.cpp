#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/statvfs.h>

#include <cstring>
#include <filesystem>
#include <map>
#include <thread>

#include "server/base/log.hpp"
#include "server/store/disk_file.hpp"
#include "server/store/record_file.hpp"

namespace lasthit {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// What follows the name of a snapshot or a journal, such as "" or ".tmp". Nothing for other files.
std::optional<std::string> suffix_of(const std::string& name) {
  const std::string stem = name.substr(0, name.find('.') + std::strlen(".log"));
  if (!generation_of(stem, FileKind::Snapshot) && !generation_of(stem, FileKind::Journal))
    return {};
  return name.substr(stem.size());
}

class DiskFolder : public Folder {
 public:
  explicit DiskFolder(std::string path)
      : path_(MoveTemp(path)), folder_(open_path(path_, O_RDONLY | O_DIRECTORY)) {}

  /// The lock is on the folder itself, so taking it changes no file, and it ends with the process.
  void lock() const {
    // The snapshot child of a server that was just killed may hold it for a moment more.
    for (int tries = 0; ::flock(folder_.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
      if (errno != EWOULDBLOCK) fail_on(path_, "lock");
      if (tries == 20) {
        throw StorageError(path_ + ": the folder is in use: another server holds its lock");
      }
      std::this_thread::sleep_for(10ms);
    }
  }

  bool is_locked() const {
    if (::flock(folder_.get(), LOCK_SH | LOCK_NB) != 0) return errno == EWOULDBLOCK;
    ::flock(folder_.get(), LOCK_UN);
    return false;
  }

  struct stat status() const { return status_of(folder_, path_); }

  std::string path_of(const std::string& name) const override {
    return name.empty() ? path_ : (fs::path(path_) / name).string();
  }

  TArray<std::string> list() const override {
    TArray<std::string> names;
    std::error_code error;
    for (fs::directory_iterator it(path_, error), end; !error && it != end; it.increment(error)) {
      names.Add(it->path().filename().string());
    }
    if (error) fail_on(path_, "list", error.value());
    return names;
  }

  bool has(const std::string& name) const override {
    std::error_code error;
    return fs::exists(path_of(name), error) || error;
  }

  Contents read(const std::string& name) const override { return FileReader(path_of(name)).read(); }

  uint64 free_bytes() const override {
    struct statvfs disk{};
    const bool tells = ::fstatvfs(folder_.get(), &disk) == 0 && disk.f_blocks > 0 &&
                       (disk.f_flag & ST_RDONLY) == 0;
    return tells ? uint64{disk.f_bavail} * disk.f_frsize : std::numeric_limits<uint64>::max();
  }

  std::shared_ptr<File> open(const std::string& name) override {
    return appending_file(open_path(path_of(name), O_WRONLY | O_APPEND | O_CREAT), path_of(name));
  }
  void rename(const std::string& from, const std::string& to) override {
    if (::rename(path_of(from).c_str(), path_of(to).c_str()) != 0) fail_on(path_of(from), "rename");
  }
  void remove(const std::string& name) override {
    if (::unlink(path_of(name).c_str()) != 0 && errno != ENOENT) fail_on(path_of(name), "remove");
  }
  void sync() override {
    if (::fsync(folder_.get()) != 0) fail_on(path_, "sync");
  }

 private:
  std::string path_;
  UniqueFd folder_;
};

/// What root makes in it goes to the folder's owner, whose server could not read it otherwise.
class FolderUnderRepair final : public DiskFolder {
 public:
  explicit FolderUnderRepair(std::string path) : DiskFolder(MoveTemp(path)) { lock(); }

  /// A repair makes only new files, so a link that has been planted cannot give an old one away.
  std::shared_ptr<File> open(const std::string& name) override {
    UniqueFd file = open_path(path_of(name), O_WRONLY | O_APPEND | O_CREAT | O_EXCL);
    const struct stat folder = status();
    if (::geteuid() == 0 && folder.st_uid != 0 &&
        ::fchown(file.get(), folder.st_uid, folder.st_gid) != 0) {
      fail_on(path_of(name), "give it to the folder's owner");
    }
    return appending_file(MoveTemp(file), path_of(name));
  }
};

/// The snapshots and journals as they were at one moment, whatever a server does to them later.
/// It takes no lock, so it keeps no server from starting.
///
/// A server only appends to its newest files, and every other change shows in the list of names.
/// So files that were opened between two equal lists are what a kill at that moment would leave.
class FrozenFolder final : public DiskFolder {
 public:
  explicit FrozenFolder(const std::string& path) : DiskFolder(path) {
    // Each snapshot that failed has left one more journal to hold open.
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);

    for (int tries = 0; tries < 100; ++tries) {
      if (try_to_open_all()) return;
    }
    throw StorageError(path + ": the folder is in use, and changes too fast to be read");
  }

  TArray<std::string> list() const override { return names_; }
  bool has(const std::string& name) const override { return names_.Contains(name); }
  Contents read(const std::string& name) const override {
    const auto file = files_.find(name);
    if (file == files_.end()) fail_on(path_of(name), "open", ENOENT);
    return file->second.read();
  }

 private:
  bool try_to_open_all() {
    files_.clear();
    names_ = DiskFolder::list();
    try {
      for (const std::string& name : names_) {
        const std::optional<std::string> suffix = suffix_of(name);
        if (suffix == "" || suffix == unsealed_suffix || suffix == temporary_suffix) {
          files_.try_emplace(name, path_of(name));
        }
      }
    } catch (const StorageError&) {
      if (names_ == DiskFolder::list()) throw;
      return false;
    }
    return names_ == DiskFolder::list();
  }

  TArray<std::string> names_;
  std::map<std::string, FileReader> files_;
};

/// A new folder's name survives a power cut only once the folder that holds it is synced.
void create_folders(const fs::path& path) {
  fs::path folder;
  for (const fs::path& part : path) {
    folder /= part;
    if (std::error_code unknown; fs::exists(folder, unknown)) continue;
    if (::mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail_on(folder, "create");
    DiskFolder(folder / "..").sync();
  }
}

/// For the files of an earlier release, or of a restored backup.
void make_files_private(const Folder& folder) {
  constexpr fs::perms shared = fs::perms::group_all | fs::perms::others_all;
  for (const std::string& name : folder.list()) {
    if (!suffix_of(name)) continue;
    const std::string path = folder.path_of(name);
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (!fs::is_regular_file(status) || (status.permissions() & shared) == fs::perms::none)
      continue;
    fs::permissions(path, shared, fs::perm_options::remove, error);
    if (error) log::warn(path + ": cannot hide it from other users: " + error.message());
  }
}

}  // namespace

std::unique_ptr<Folder> open_disk_folder(const std::string& path, FolderUse use) {
  if (use == FolderUse::Read) return std::make_unique<FrozenFolder>(path);
  if (use == FolderUse::Repair) return std::make_unique<FolderUnderRepair>(path);
  create_folders(path);
  auto folder = std::make_unique<DiskFolder>(path);
  folder->lock();
  make_files_private(*folder);
  return folder;
}

bool is_folder_in_use(const std::string& path) { return DiskFolder(path).is_locked(); }

}  // namespace lasthit
