#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

TEST_CASE("StrCrc32 is zlib's CRC-32 of the widened bytes") {
  CHECK(FCrc::StrCrc32("") == 0);
  CHECK(FCrc::StrCrc32("Z1") == 0xE953AFA3);
  CHECK(FCrc::StrCrc32("z1") == 0x1025CDF5);
  CHECK(FCrc::StrCrc32("é") == 0xA168C932);
  static_assert(FCrc::StrCrc32("1", FCrc::StrCrc32("Z")) == 0xE953AFA3);
}

}  // namespace
}  // namespace lasthit
