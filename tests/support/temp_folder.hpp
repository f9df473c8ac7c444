// A new folder, removed with its contents at the end of the scope.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "tests/support/descriptor.hpp"

namespace lasthit::test {

class TempFolder {
 public:
  TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "lasthit-XXXXXX";
    checked(::mkdtemp(name.data()) == nullptr ? -1 : 0, "mkdtemp");
    path_ = name;
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace lasthit::test
