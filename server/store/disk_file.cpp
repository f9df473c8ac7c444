#include "server/store/disk_file.hpp"

#include <fcntl.h>

#include <filesystem>

namespace lasthit {
namespace {

class DiskFile : public File {
 public:
  DiskFile(UniqueFd file, std::string path) : path_(MoveTemp(path)), file_(MoveTemp(file)) {}

  std::size_t write_some(std::string_view bytes) override {
    const ssize_t written = TEMP_FAILURE_RETRY(::write(file_.get(), bytes.data(), bytes.size()));
    if (written <= 0) fail_on(path_, "write");
    return static_cast<std::size_t>(written);
  }
  void truncate(uint64 length) override {
    if (::ftruncate(file_.get(), static_cast<off_t>(length)) != 0) fail_on(path_, "truncate");
  }
  void sync() override {
    if (::fdatasync(file_.get()) != 0) fail_on(path_, "sync");
  }
  bool is_intact(const std::string& name, uint64 length) const override {
    struct stat own{};
    struct stat named{};
    const std::filesystem::path path = std::filesystem::path(path_).replace_filename(name);
    if (::stat(path.c_str(), &named) != 0) return errno != ENOENT && errno != ENOTDIR;
    return ::fstat(file_.get(), &own) != 0 ||
           (own.st_dev == named.st_dev && own.st_ino == named.st_ino &&
            std::cmp_equal(own.st_size, length));
  }
  Contents read() const override {
    return FileReader("/proc/self/fd/" + std::to_string(file_.get())).read();
  }

 private:
  std::string path_;
  UniqueFd file_;
};

}  // namespace

void fail_on(const std::string& path, const char* action, int code) {
  throw StorageError(path + ": cannot " + action + ": " + std::generic_category().message(code));
}

UniqueFd open_path(const std::string& path, int flags) {
  UniqueFd file(::open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (file.get() < 0) fail_on(path, "open");
  return file;
}

struct stat status_of(const UniqueFd& file, const std::string& path) {
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) fail_on(path, "read");
  return status;
}

std::shared_ptr<File> appending_file(UniqueFd file, std::string path) {
  return std::make_shared<DiskFile>(MoveTemp(file), MoveTemp(path));
}

FileReader::FileReader(std::string path)
    : path_(MoveTemp(path)),
      file_(open_path(path_, O_RDONLY)),
      length_(static_cast<std::size_t>(status_of(file_, path_).st_size)) {}

Contents FileReader::read() const {
  Contents contents{std::string(length_, '\0')};
  std::string& bytes = contents.bytes;
  constexpr std::size_t block = 4'096;
  for (std::size_t at = 0, most = bytes.size(); at < bytes.size();) {
    const ssize_t got = TEMP_FAILURE_RETRY(::pread(
        file_.get(), &bytes[at], std::min(most, bytes.size() - at), static_cast<off_t>(at)));
    if (got < 0 && errno != EIO && errno != EBADMSG && errno != EUCLEAN) fail_on(path_, "read");
    if (got == 0) bytes.resize(at);
    if (got >= 0) {
      at += static_cast<std::size_t>(got);
    } else if (std::exchange(most, block) == block) {
      // The first failure may be that of any block.
      contents.unreadable_at = contents.unreadable_at.value_or(at);
      at += block;
    }
  }
  return contents;
}

}  // namespace lasthit
