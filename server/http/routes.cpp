#include "server/http/routes.hpp"

#include <httplib.h>

#include "server/http/live_page.hpp"
#include "server/http/metrics.hpp"
#include "server/ip_address.hpp"

namespace lasthit {
namespace {

using httplib::Request;
using httplib::Response;

void say(Response& response, int status, const std::string& text) {
  response.status = status;
  response.set_content(text + "\n", "text/plain; charset=utf-8");
}

void send_page(Response& response) {
  const Document page = live_page();
  response.set_header("Content-Security-Policy", page.policy);
  response.set_content(page.html, "text/html; charset=utf-8");
}

/// Hides from the library what it would mishandle. It percent-decodes headers, yet a token may hold
/// a %. It matches a Range by recursion, which can overflow the stack. And it compresses slowly.
FString defused(std::string_view head) {
  return FString(head)
      .Replace("%", "%25")
      .Replace("\nRange", "\nX")
      .Replace("\nAccept-Encoding", "\nX");
}

/// Of a Host header, without its port and brackets.
std::string host_name(const std::string& header) {
  if (header.starts_with('[')) return header.substr(1, header.find(']') - 1);
  return *FString(header.substr(0, header.find(':'))).ToLower();
}

/// Has cpp-httplib read and write HTTP in memory.
class Router : public httplib::Server {
 public:
  explicit Router(Site site)
      : token_(std::move(site.token)),
        on_loopback_(site.on_loopback),
        figures_(std::move(site.figures)),
        scenes_(std::move(site.scene)) {
    set_default_headers({{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
    set_pre_routing_handler([this](const Request& request, Response& response) {
      route(request, response);
      return HandlerResponse::Handled;
    });
  }

  std::string answer(std::string_view head) {
    httplib::detail::BufferStream stream;
    const FString escaped = defused(head);
    const std::string_view text = escaped;
    stream.write(text.data(), text.size());
    bool closed = false;
    process_request(stream, true, closed, nullptr);
    return stream.get_buffer().substr(text.size());
  }

 private:
  void route(const Request& request, Response& response) {
    if (request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", "GET, HEAD");
      say(response, 405, "this port is read-only; JSON-RPC has a port of its own");
    } else if (request.path == "/healthz") {
      health(response);
    } else if (!has_token(request)) {
      ask_for_token(request, response);
    } else if (has_foreign_host(request)) {
      say(response, 403, "foreign Host; use localhost or the server's IP address, or set a token");
    } else if (request.path == "/metrics") {
      metrics(response);
    } else if (request.path == "/") {
      send_page(response);
    } else if (request.path == "/scene.json") {
      scene(response);
    } else {
      say(response, 404, "there is no such page; try /, /healthz or /metrics");
    }
  }

  static void ask_for_token(const Request& request, Response& response) {
    response.set_header("WWW-Authenticate", R"(Bearer realm="lasthit")");
    if (request.path != "/") return say(response, 401, "this needs Authorization: Bearer TOKEN");
    response.status = 401;
    send_page(response);  // It holds nothing of the world, and has the form that asks.
  }

  void metrics(Response& response) {
    const bool responsive = figures_.refresh();
    response.set_content(metrics_text(figures_.last(), responsive),
                         "text/plain; version=0.0.4; charset=utf-8");
  }

  void scene(Response& response) {
    const std::optional<std::string> json = scenes_.json();
    if (!json) return say(response, 503, "the tick is stuck");
    response.set_content(*json, "application/json");
  }

  void health(Response& response) {
    if (!figures_.refresh()) return say(response, 503, "the tick is stuck");
    if (figures_.last().storage_failed) return say(response, 503, "storage has failed");
    say(response, 200, "ok");
  }

  bool has_token(const Request& request) const {
    const FString scheme = "Bearer ";
    const FString given(request.get_header_value("Authorization"));
    if (!given.StartsWith(scheme)) return !token_.is_required();
    return token_.matches(given.Mid(scheme.Len()).TrimStartAndEnd());
  }

  /// With no token, any web site could read the world by pointing a name of its own at this
  /// address.
  bool has_foreign_host(const Request& request) const {
    if (token_.is_required() || !request.has_header("Host")) return false;
    const std::optional<bool> loopback = is_loopback(host_name(request.get_header_value("Host")));
    if (on_loopback_) return loopback != true;
    const bool is_name = !loopback.has_value();
    return is_name && request.path != "/metrics";  // Prometheus finds its targets by name.
  }

  Token token_;
  bool on_loopback_;
  Board<Figures> figures_;
  SceneCache scenes_;
};

}  // namespace

HttpServer::Answer routes_of(Site site) {
  return std::bind_front(&Router::answer, std::make_shared<Router>(std::move(site)));
}

}  // namespace lasthit
