#include "client/cli/files.hpp"

#include <unistd.h>

#include <array>
#include <filesystem>
#include <memory>
#include <system_error>

namespace lasthit::cli {
namespace {

namespace fs = std::filesystem;

using FileHandle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// It keeps line numbers and counts within 32 bits, and ends a stream that would not.
constexpr std::size_t most_bytes = (std::size_t{1} << 31) - 2;

FileHandle open_file(const fs::path& path, const char* mode) {
  return {std::fopen(path.c_str(), mode), std::fclose};
}

[[noreturn]] void fail(const std::string& what, int error = errno) {
  throw std::system_error(error, std::generic_category(), what);
}

bool write_all(const FileHandle& file, std::string_view text) {
  return file && std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
         std::fflush(file.get()) == 0;
}

bool is_stream(const std::string& path) {
  std::error_code absent;
  return path == "/dev/stdout" || path.starts_with("/dev/fd/") || fs::is_other(path, absent);
}

}  // namespace

std::string read_file(const std::string& path) {
  const std::string failure = "cannot read " + path;
  const FileHandle file =
      path == "-" ? FileHandle(stdin, [](std::FILE*) { return 0; }) : open_file(path, "rb");
  if (!file) fail(failure);
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (const std::size_t got = std::fread(buffer.data(), 1, buffer.size(), file.get())) {
    if (bytes.size() + got > most_bytes) fail(failure, EFBIG);
    bytes.append(buffer.data(), got);
  }
  if (std::ferror(file.get()) != 0) fail(failure);
  return bytes;
}

void replace_file(const std::string& path, std::string_view text) {
  const std::string failure = "cannot write " + path;
  if (is_stream(path)) {
    if (!write_all(open_file(path, "ab"), text)) fail(failure);
    return;
  }
  const fs::path target = fs::weakly_canonical(path);
  const fs::file_status old = fs::status(target);
  if (fs::exists(old) && access(target.c_str(), W_OK) != 0) fail(failure);

  const fs::path draft = target.parent_path() / (".lasthit-export-" + std::to_string(getpid()));
  const FileHandle file = open_file(draft, "wbx");
  if (!file) fail(failure);
  std::error_code ignored;
  if (fs::is_regular_file(old)) fs::permissions(draft, old.permissions(), ignored);
  if (write_all(file, text) && fsync(fileno(file.get())) == 0 &&
      std::rename(draft.c_str(), target.c_str()) == 0) {
    return;
  }
  const int error = errno;
  fs::remove(draft, ignored);
  fail(failure, error);
}

bool is_terminal(const std::string& path) {
  if (path == "-") return isatty(STDOUT_FILENO) == 1;
  std::error_code absent;
  const FileHandle device =
      fs::is_character_file(path, absent) ? open_file(path, "ab") : FileHandle(nullptr, nullptr);
  return device && isatty(fileno(device.get())) == 1;
}

}  // namespace lasthit::cli
