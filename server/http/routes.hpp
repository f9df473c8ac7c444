// What the HTTP port answers, and to whom. All of it is read-only.
#pragma once

#include "server/http/http_server.hpp"
#include "server/service/board.hpp"
#include "server/service/figures.hpp"
#include "server/service/scene.hpp"
#include "server/service/token.hpp"

namespace lasthit {

struct Site {
  Token token;
  bool on_loopback = true;
  Board<Figures> figures;
  Board<Scene> scene;
};

HttpServer::Answer routes_of(Site site);

}  // namespace lasthit
