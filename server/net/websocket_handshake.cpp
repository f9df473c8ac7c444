#include "server/net/websocket_handshake.hpp"

#include <nettle/base64.h>
#include <nettle/sha1.h>

#include <array>

#include "proto/codec/flag_text.hpp"

namespace lasthit {
namespace {

/// Sixteen bytes in base64.
bool is_key(std::string_view key) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  return key.find_first_not_of(digits) == 22 && key.substr(22) == "==";
}

std::string accept_value(std::string_view key) {
  std::string text(key);
  text += "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";  // RFC 6455.
  sha1_ctx hash{};
  sha1_init(&hash);
  sha1_update(&hash, text.size(), reinterpret_cast<const uint8*>(text.data()));
  std::array<uint8, SHA1_DIGEST_SIZE> digest{};
  sha1_digest(&hash, digest.size(), digest.data());
  std::string value(BASE64_ENCODE_RAW_LENGTH(digest.size()), '\0');
  base64_encode_raw(value.data(), digest.size(), digest.data());
  return value;
}

bool has_foreign_origin(const HttpRequest& request, const TArray<FString>& other_origins) {
  const FString* origin = request.headers.Find("Origin");
  if (origin == nullptr || other_origins.Contains(*origin)) return false;
  const FString host = request.headers.FindRef("Host");
  return host.IsEmpty() || (*origin != "http://" + host && *origin != "https://" + host);
}

}  // namespace

HttpResponse answer_handshake(const HttpRequest& request, const TArray<FString>& other_origins) {
  const auto lists = [&request](const char* header, const char* word) {
    return parse_list(request.headers.FindRef(header)).Contains(word);
  };
  if (has_foreign_origin(request, other_origins)) {
    return {403, "foreign Origin; allow it with --allow-origin\n"};
  }
  if (request.method != "GET" || !lists("Upgrade", "websocket") ||
      !lists("Connection", "Upgrade") || !lists("Sec-WebSocket-Version", "13")) {
    return {.status = 426,
            .body = "/rpc speaks JSON-RPC over WebSocket, version 13\n",
            .headers = {{"Upgrade", "websocket"},
                        {"Connection", "Upgrade, close"},
                        {"Sec-WebSocket-Version", "13"}}};
  }
  const FString key = request.headers.FindRef("Sec-WebSocket-Key");
  if (!is_key(key)) return {400, "Sec-WebSocket-Key must be 16 bytes in base64\n"};
  return {.status = switching_protocols,
          .headers = {{"Upgrade", "websocket"},
                      {"Connection", "Upgrade"},
                      {"Sec-WebSocket-Accept", accept_value(key)}}};
}

}  // namespace lasthit
