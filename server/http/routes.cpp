#include "server/http/routes.hpp"

#include <httplib.h>

#include "server/http/metrics.hpp"

namespace lasthit {
namespace {

using httplib::Request;
using httplib::Response;

void say(Response& response, int status, const std::string& text) {
  response.status = status;
  response.set_content(text + "\n", "text/plain; charset=utf-8");
}

/// Has cpp-httplib read and write HTTP in memory.
class Router : public httplib::Server {
 public:
  explicit Router(Site site) : site_(std::move(site)) {
    set_default_headers({{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
    set_pre_routing_handler([this](const Request& request, Response& response) {
      route(request, response);
      return HandlerResponse::Handled;
    });
  }

  std::string answer(std::string_view head) {
    httplib::detail::BufferStream stream;
    stream.write(head.data(), head.size());
    bool closed = false;
    process_request(stream, true, closed, [](Request& request) {
      // Either would let a short request cost a lot.
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");
    });
    return stream.get_buffer().substr(head.size());
  }

 private:
  void route(const Request& request, Response& response) {
    if (request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", "GET, HEAD");
      say(response, 405, "this port is read-only; JSON-RPC has a port of its own");
    } else if (request.path == "/healthz") {
      health(response);
    } else if (!has_token(request)) {
      response.set_header("WWW-Authenticate", R"(Bearer realm="lasthit")");
      say(response, 401, "this needs the token, as Authorization: Bearer TOKEN");
    } else if (request.path == "/metrics") {
      const bool responsive = site_.figures.refresh();
      response.set_content(metrics_text(site_.figures.last(), responsive),
                           "text/plain; version=0.0.4; charset=utf-8");
    } else {
      say(response, 404, "there is no such page; try /healthz or /metrics");
    }
  }

  void health(Response& response) {
    if (!site_.figures.refresh()) return say(response, 503, "the tick is stuck");
    if (site_.figures.last().storage_failed) return say(response, 503, "storage has failed");
    say(response, 200, "ok");
  }

  bool has_token(const Request& request) const {
    const FString scheme = "Bearer ";
    const FString given(request.get_header_value("Authorization"));
    if (!given.StartsWith(scheme)) return !site_.token.is_required();
    return site_.token.matches(given.Mid(scheme.Len()).TrimStartAndEnd());
  }

  Site site_;
};

}  // namespace

HttpServer::Answer routes_of(Site site) {
  return std::bind_front(&Router::answer, std::make_shared<Router>(std::move(site)));
}

}  // namespace lasthit
