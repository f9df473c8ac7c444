// Who gets the service's token. This user plays the service, with a token file of its own.
#include "client/cli/service_token.hpp"

#include <doctest/doctest.h>

#include <fstream>

#include "tests/support/socket.hpp"
#include "tests/support/temp_folder.hpp"

namespace lasthit::test {
namespace {

struct Installed {
  Installed() { std::ofstream(file) << "sesame\n"; }

  std::string token_for(const char* host) const {
    return cli::service_token({host, service.address().port}, file);
  }

  TempFolder folder;
  std::string file = folder.path() / "token";
  Listener service;
};

TEST_CASE_FIXTURE(Installed, "the token goes to 127.0.0.1, while its file's owner listens there") {
  CHECK(token_for("127.0.0.1").empty());
  service.listen();
  CHECK(token_for("127.0.0.1") == "sesame");
  for (const char* other : {"127.0.0.2", "::1", "zone.example"}) CHECK(token_for(other).empty());
  std::filesystem::remove(file);
  CHECK(token_for("127.0.0.1").empty());
}

TEST_CASE_FIXTURE(Installed, "another user's server on the port does not get the token" *
                                 doctest::skip(::geteuid() != 0)) {
  service.listen();
  checked(::chown(file.c_str(), 10'001, 10'001), "chown");
  CHECK(token_for("127.0.0.1").empty());
}

}  // namespace
}  // namespace lasthit::test
