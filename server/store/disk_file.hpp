// Single files on the real disk. Each function throws a StorageError that names `path`.
#pragma once

#include <sys/stat.h>

#include "server/base/unique_fd.hpp"
#include "server/store/folder.hpp"

namespace lasthit {

[[noreturn]] void fail_on(const std::string& path, const char* action, int code = errno);

/// Only its owner can read a file that this creates.
UniqueFd open_path(const std::string& path, int flags);
struct stat status_of(const UniqueFd& file, const std::string& path);

/// `file` was opened with O_APPEND.
std::shared_ptr<File> appending_file(UniqueFd file, std::string path);

/// A file as long as it was when it was opened, even if it has grown or been removed since.
class FileReader {
 public:
  explicit FileReader(std::string path);

  Contents read() const;

 private:
  std::string path_;
  UniqueFd file_;
  std::size_t length_;
};

}  // namespace lasthit
