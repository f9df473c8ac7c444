#include "server/status/live_page.hpp"

#include <fmt/format.h>

#include <page_html.hpp>
#include <random>

#include "proto/codec/json_writer.hpp"

namespace lasthit {

constexpr void describe(const Dot& dot, auto&& field) {
  field("pos", dot.pos);
  field("percent", dot.percent);
  field("id", dot.id);
  field("motion", dot.motion);
}

constexpr void describe(const PageData& page, auto&& field) {
  field("has_world", page.has_world);
  field("info", page.info);
  field("storage_failed", page.storage_failed);
  field("dots", page.dots);
  field("heap_top", page.heap_top);
  field("deaths", page.deaths);
  field("paths", page.paths);
}

Document live_page() {
  std::random_device device;
  const std::string nonce = fmt::format("{:08x}{:08x}{:08x}", device(), device(), device());
  return {*FString(embedded::page_html).Replace("{nonce}", nonce),
          fmt::format("default-src 'none'; script-src 'nonce-{0}'; style-src 'nonce-{0}'; "
                      "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
                      "frame-ancestors 'none'",
                      nonce)};
}

std::optional<std::string> PageDataCache::json() {
  const auto now = std::chrono::steady_clock::now();
  if (now >= expires_) {
    if (!value_.refresh()) return std::nullopt;
    Bytes bytes;
    JsonWriter(bytes).value(value_.last());
    json_ = text_of(bytes);
    expires_ = now + std::chrono::milliseconds(200);
  }
  return json_;
}

}  // namespace lasthit
