#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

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

  Contents read(const std::string& name) const override {
    const UniqueFd file = open_path(path_of(name), O_RDONLY);
    struct stat status{};
    if (::fstat(file.get(), &status) != 0) fail(path_of(name), "read");
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return {};
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (start == MAP_FAILED) fail(path_of(name), "read");
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapped) { ::munmap(mapped, size); })};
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
