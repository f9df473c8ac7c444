#include "client/cli/text.hpp"

#include <doctest/doctest.h>

using namespace lasthit::cli;

TEST_CASE("control characters and stray bytes are spelt out") {
  CHECK(printable("\x1b[2J\r\x7f") == R"(\x1b[2J\x0d\x7f)");
  CHECK(printable(std::string_view("a\0z", 3)) == R"(a\x00z)");
  CHECK(printable("\u009b\u2028") == R"(\u009b\u2028)");
  CHECK(printable("\x9b\xe7\xab") == R"(\x9b\xe7\xab)");
}

TEST_CASE("ordinary text in any script is left alone") {
  CHECK(printable("Élan 竜 🐉") == "Élan 竜 🐉");
}

TEST_CASE("JSON loses its control characters and keeps its value") {
  CHECK(printable_json("{\"a\":\t\"\x7f\u009b竜\\n\"}") == R"({"a": "\u007f\u009b竜\n"})");
}

TEST_CASE("wide characters take two columns, and combining marks none") {
  CHECK(display_width("orc") == 3);
  CHECK(display_width("竜🐉") == 4);
  CHECK(display_width("e\u0301") == 1);
}
