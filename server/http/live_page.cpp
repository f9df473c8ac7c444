#include "server/http/live_page.hpp"

#include <fmt/format.h>

#include <page_html.hpp>
#include <random>

#include "proto/codec/json_writer.hpp"

namespace lasthit {

void fields(const Dot& dot, JsonWriter& field) {
  field("pos", dot.pos);
  field("percent", dot.percent);
}

void fields(const Scene& scene, JsonWriter& field) {
  field("info", scene.info);
  field("storage_failed", scene.storage_failed);
  field("dots", scene.dots);
  field("lowest", scene.lowest);
  field("heap_top", scene.heap_top);
  field("deaths", scene.deaths);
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

std::optional<std::string> SceneCache::json() {
  const auto now = std::chrono::steady_clock::now();
  if (now >= expires_) {
    if (!board_.refresh()) return std::nullopt;
    Bytes bytes;
    JsonWriter(bytes).value(board_.last());
    json_ = text_of(bytes);
    expires_ = now + std::chrono::milliseconds(200);
  }
  return json_;
}

}  // namespace lasthit
