// What the HTTP port answers, and to whom. All of it is read-only.
#pragma once

#include "server/http/http_server.hpp"
#include "server/service/board.hpp"
#include "server/service/figures.hpp"
#include "server/service/token.hpp"

namespace lasthit {

struct Site {
  Token token;
  Board<Figures> figures;
};

HttpServer::Answer routes_of(Site site);

}  // namespace lasthit
