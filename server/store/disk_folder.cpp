#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <filesystem>
#include <thread>

#include "server/base/unique_fd.hpp"
#include "server/store/folder.hpp"

namespace lasthit {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

[[noreturn]] void fail(const std::string& path, const char* action, int code = errno) {
  throw StorageError(path + ": cannot " + action + ": " + std::generic_category().message(code));
}

UniqueFd open_path(const std::string& path, int mode) {
  UniqueFd file(::open(path.c_str(), mode | O_CLOEXEC, 0666));
  if (file.get() < 0) fail(path, "open");
  return file;
}

class DiskFile : public File {
 public:
  explicit DiskFile(std::string path)
      : path_(MoveTemp(path)), file_(open_path(path_, O_WRONLY | O_APPEND | O_CREAT)) {}

  std::size_t write_some(std::string_view bytes) override {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(file_.get(), bytes.data(), bytes.size()));
    if (written <= 0) fail(path_, "write");
    return static_cast<std::size_t>(written);
  }
  void truncate(uint64 length) override {
    if (::ftruncate(file_.get(), static_cast<off_t>(length)) != 0) fail(path_, "truncate");
  }
  void sync() override {
    if (::fdatasync(file_.get()) != 0) fail(path_, "sync");
  }
  bool is_intact(const std::string& name, uint64 length) const override {
    struct stat own{};
    struct stat named{};
    const fs::path path = fs::path(path_).replace_filename(name);
    if (::stat(path.c_str(), &named) != 0) return errno != ENOENT && errno != ENOTDIR;
    return ::fstat(file_.get(), &own) != 0 ||
           (own.st_dev == named.st_dev && own.st_ino == named.st_ino &&
            std::cmp_equal(own.st_size, length));
  }

 private:
  std::string path_;
  UniqueFd file_;
};

class DiskFolder : public Folder {
 public:
  explicit DiskFolder(std::string path)
      : path_(MoveTemp(path)), folder_(open_path(path_, O_RDONLY | O_DIRECTORY)) {}

  /// The lock is on the folder itself, so taking it changes no file, and it ends with the process.
  void lock() const {
    // The snapshot child of a server that was just killed may hold it for a moment more.
    for (int tries = 0; ::flock(folder_.get(), LOCK_EX | LOCK_NB) != 0; ++tries) {
      if (errno != EWOULDBLOCK) fail(path_, "lock");
      if (tries == 20) {
        throw StorageError(path_ + ": the folder is in use: another server holds its lock");
      }
      std::this_thread::sleep_for(10ms);
    }
  }

  std::string path_of(const std::string& name) const override {
    return name.empty() ? path_ : (fs::path(path_) / name).string();
  }

  TArray<std::string> list() const override {
    TArray<std::string> names;
    std::error_code error;
    for (fs::directory_iterator it(path_, error), end; !error && it != end; it.increment(error)) {
      names.Add(it->path().filename().string());
    }
    if (error) fail(path_, "list", error.value());
    return names;
  }

  bool has(const std::string& name) const override {
    std::error_code error;
    return fs::exists(path_of(name), error) || error;
  }

  Contents read(const std::string& name) const override {
    const UniqueFd file = open_path(path_of(name), O_RDONLY);
    struct stat status{};
    if (::fstat(file.get(), &status) != 0) fail(path_of(name), "read");
    Contents contents{std::string(static_cast<std::size_t>(status.st_size), '\0')};
    std::string& bytes = contents.bytes;
    constexpr std::size_t block = 4'096;
    for (std::size_t at = 0, most = bytes.size(); at < bytes.size();) {
      const ssize_t got = TEMP_FAILURE_RETRY(::pread(
          file.get(), &bytes[at], std::min(most, bytes.size() - at), static_cast<off_t>(at)));
      if (got < 0 && errno != EIO && errno != EBADMSG && errno != EUCLEAN)
        fail(path_of(name), "read");
      if (got == 0) bytes.resize(at);
      if (got >= 0) {
        at += static_cast<std::size_t>(got);
      } else if (std::exchange(most, block) ==
                 block) {  // The first failure may be that of any block.
        contents.unreadable_at = contents.unreadable_at.value_or(at);
        at += block;
      }
    }
    return contents;
  }

  uint64 free_bytes() const override {
    struct statvfs disk{};
    const bool tells = ::fstatvfs(folder_.get(), &disk) == 0 && disk.f_blocks > 0 &&
                       (disk.f_flag & ST_RDONLY) == 0;
    return tells ? uint64{disk.f_bavail} * disk.f_frsize : std::numeric_limits<uint64>::max();
  }

  std::shared_ptr<File> open(const std::string& name) override {
    return std::make_shared<DiskFile>(path_of(name));
  }
  void rename(const std::string& from, const std::string& to) override {
    if (::rename(path_of(from).c_str(), path_of(to).c_str()) != 0) fail(path_of(from), "rename");
  }
  void remove(const std::string& name) override {
    if (::unlink(path_of(name).c_str()) != 0 && errno != ENOENT) fail(path_of(name), "remove");
  }
  void sync() override {
    if (::fsync(folder_.get()) != 0) fail(path_, "sync");
  }

 private:
  std::string path_;
  UniqueFd folder_;
};

}  // namespace

std::unique_ptr<Folder> open_disk_folder(const std::string& path, FolderUse use) {
  std::error_code error;
  if (use == FolderUse::Serve && fs::create_directories(path, error)) {
    DiskFolder(path + "/..").sync();
  }
  if (error) fail(path, "create", error.value());
  auto folder = std::make_unique<DiskFolder>(path);
  if (use != FolderUse::Read) folder->lock();
  return folder;
}

}  // namespace lasthit
