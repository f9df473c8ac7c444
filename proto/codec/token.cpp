#include "proto/codec/token.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include <cstdlib>
#include <fstream>
#include <lasthit/containers/string.hpp>
#include <lasthit/proto/limits.hpp>

namespace lasthit {
namespace {

std::string value_of(const std::string& variable) {
  return std::string(FStringView(std::getenv(variable.c_str())));
}

/// Stops one byte past the limit, since the path may name an endless device.
std::string head_of_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(limits::token_bytes + 1, '\0');
  if (file) file.read(text.data(), std::ssize(text));
  if (!file.is_open() || file.bad()) {
    throw std::invalid_argument("cannot read the token file " + path + ": " + std::strerror(errno));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

std::string checked(std::string_view text, const std::string& origin) {
  if (std::ssize(text) > limits::token_bytes) {
    throw std::invalid_argument(origin + " is longer than 4,096 bytes");
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string token(std::string_view(FString(text).TrimStartAndEnd()));
  if (token.empty()) throw std::invalid_argument(origin + " is empty");
  const auto is_control = [](char byte) { return static_cast<uint8>(byte) < ' '; };
  if (!simdjson::validate_utf8(token) || std::ranges::any_of(token, is_control)) {
    throw std::invalid_argument(origin + " must be one line of UTF-8 text");
  }
  return token;
}

}  // namespace

std::string read_token(const std::string& file, const std::string& variable) {
  const std::string path = file.empty() ? value_of(variable + "_FILE") : file;
  if (!path.empty()) return checked(head_of_file(path), "the token file " + path);
  const std::string text = value_of(variable);
  return text.empty() ? text : checked(text, variable);
}

void refuse_token_argument(std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    const std::string flag(argument.substr(0, argument.find('=')));
    if (flag != "--token" && flag != "--read-token") continue;
    throw std::invalid_argument(fmt::format(
        "there is no {0}, since other users can read a command line; use {0}-file or {1}", flag,
        flag == "--token" ? "LASTHIT_TOKEN" : "LASTHIT_READ_TOKEN"));
  }
}

}  // namespace lasthit
