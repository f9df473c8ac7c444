#include "client/cli/roster/problems.hpp"

#include <fmt/format.h>

#include "client/cli/text.hpp"

namespace lasthit::cli::roster {
namespace {

constexpr int32 problems_kept = 20;
constexpr std::size_t excerpt_bytes = 80;

std::string on_line(int32 line, std::string_view cause) {
  return fmt::format("line {}: {}", line, cause);
}

bool continues_character(char byte) { return (static_cast<uint8>(byte) & 0xC0) == 0x80; }

}  // namespace

BadFile::BadFile(int32 line, std::string_view cause) : std::runtime_error(on_line(line, cause)) {}

void Problems::add(int32 line, std::string_view cause) {
  if (++count_ <= problems_kept) first_.Add(on_line(line, cause));
}

void Problems::add(std::string message) {
  ++count_;
  first_.Add(std::move(message));
}

std::string excerpt(std::string_view text) {
  std::size_t end = std::min(text.size(), excerpt_bytes);
  while (end > 0 && end < text.size() && continues_character(text[end])) --end;
  // A NUL would end an exception's message, so it is spelt out here already.
  return fmt::format("'{}{}'", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace lasthit::cli::roster
