#include "server/status/routes.hpp"

#include "server/base/ip_address.hpp"
#include "server/host/tokens.hpp"
#include "server/net/websocket_handshake.hpp"
#include "server/status/live_page.hpp"
#include "server/status/prometheus.hpp"

namespace lasthit {
namespace {

HttpResponse plain(uint32 status, const std::string& line) { return {status, line + "\n"}; }

HttpResponse page(uint32 status) {
  Document page = live_page();
  return {status,
          MoveTemp(page.html),
          "text/html; charset=utf-8",
          {{"Content-Security-Policy", page.policy}}};
}

HttpResponse ask_for_token(const HttpRequest& request) {
  // The page holds nothing of the world, and has the form that asks.
  HttpResponse response =
      request.path == "/" ? page(401) : plain(401, "this needs Authorization: Bearer TOKEN");
  response.headers.Add("WWW-Authenticate", R"(Bearer realm="lasthit")");
  return response;
}

/// Of a Host header, without its port and brackets.
std::string host_name(std::string_view header) {
  if (header.starts_with('[')) return std::string(header.substr(1, header.find(']') - 1));
  return *FString(header.substr(0, header.find(':'))).ToLower();
}

class Router {
 public:
  explicit Router(Site site)
      : tokens_(std::move(site.tokens)),
        other_origins_(std::move(site.other_origins)),
        on_loopback_(site.on_loopback),
        metrics_(std::move(site.metrics)),
        other_threads_(std::move(site.other_threads)),
        page_data_(std::move(site.page_data)) {}

  std::string answer(std::string_view head) try {
    const HttpRequest request = parse_http_request(head);
    return http_response_text(route(request), request.method != "HEAD");
  } catch (const BadHttpRequest& error) {
    return http_response_text(plain(400, error.what()), !head.starts_with("HEAD "));
  }

 private:
  HttpResponse route(const HttpRequest& request) {
    if (request.method != "GET" && request.method != "HEAD") {
      HttpResponse refusal = plain(
          request.is_known_method ? 405 : 501,
          "this port takes only GET; JSON-RPC has a port of its own, and a WebSocket at /rpc");
      refusal.headers.Add("Allow", "GET, HEAD");
      return refusal;
    }
    if (request.path == "/healthz") return health();
    // A browser can send no header with a handshake, so the session asks for the token.
    if (request.path != "/rpc" && !has_token(request)) return ask_for_token(request);
    if (has_foreign_host(request)) {
      return plain(403, "foreign Host; use localhost or the server's IP address, or set a token");
    }
    if (request.path == "/rpc") return handshake(request);
    if (request.path == "/metrics") return metrics();
    if (request.path == "/") return page(200);
    if (request.path.starts_with("/scene-"))
      return page_data(request.path.substr(7, limits::name_bytes + 1));
    return plain(404, "there is no such page; try /, /healthz or /metrics");
  }

  /// Sockets that were handed to a stuck thread would pile up, and use up the descriptors.
  HttpResponse handshake(const HttpRequest& request) {
    const HttpResponse response = answer_handshake(request, other_origins_);
    const bool is_stuck = response.status == switching_protocols && !metrics_.refresh();
    return is_stuck ? plain(503, "the tick is stuck") : response;
  }

  /// False if any thread is stuck.
  bool refresh_metrics() {
    bool responsive = metrics_.refresh();
    for (auto& thread : other_threads_) responsive = responsive && thread.refresh();
    return responsive;
  }

  HttpResponse metrics() {
    const bool responsive = refresh_metrics();
    Metrics all = metrics_.last();
    for (const auto& thread : other_threads_) all.add(thread.last());
    return {200, prometheus_text(all, responsive), "text/plain; version=0.0.4; charset=utf-8"};
  }

  HttpResponse page_data(const std::string& world) {
    constexpr std::size_t most_cached = 32;
    if (scenes_.size() >= most_cached && !scenes_.contains(world)) scenes_.clear();
    std::optional<std::string> json =
        scenes_.try_emplace(world, page_data_(world)).first->second.json();
    if (!json) return plain(503, "the tick is stuck");
    return {200, MoveTemp(*json), "application/json"};
  }

  HttpResponse health() {
    if (!refresh_metrics()) return plain(503, "the tick is stuck");
    const FString& storage = metrics_.last().info.storage;
    if (storage == "failed" || storage == "stalled")
      return plain(503, std::string("storage has ") + *storage);
    return plain(200, metrics_.last().info.replay ? "replay" : "ok");
  }

  bool has_token(const HttpRequest& request) const {
    const FString scheme = "Bearer ";
    const FString given = request.headers.FindRef("Authorization");
    if (!given.StartsWith(scheme)) return !tokens_.is_required();
    return rights_of(tokens_, given.Mid(scheme.Len()).TrimStartAndEnd()) != Rights::None;
  }

  /// With no token, any web site could read the world by pointing a name of its own at this
  /// address.
  bool has_foreign_host(const HttpRequest& request) const {
    const FString* host = request.headers.Find("Host");
    if (tokens_.is_required() || host == nullptr) return false;
    const std::optional<bool> loopback = is_loopback(host_name(*host));
    if (on_loopback_) return loopback != true;
    const bool is_name = !loopback.has_value();
    return is_name && request.path != "/metrics";  // Prometheus finds its targets by name.
  }

  Tokens tokens_;
  TArray<FString> other_origins_;
  bool on_loopback_;
  CrossThreadValue<Metrics> metrics_;
  std::vector<CrossThreadValue<ThreadMetrics>> other_threads_;
  std::function<CrossThreadValue<PageData>(const std::string&)> page_data_;
  std::map<std::string, PageDataCache> scenes_;
};

}  // namespace

HttpServer::Answer routes_of(Site site) {
  return std::bind_front(&Router::answer, std::make_shared<Router>(std::move(site)));
}

}  // namespace lasthit
