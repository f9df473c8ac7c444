// Framing, the JSON-RPC envelope, and the limits on a line.
#include "tests/support/fixture.hpp"

namespace lasthit::test {
namespace {

constexpr const char* one_monster = R"({"monsters":[{"max_hp":9}]})";

std::string ping(const std::string& id) { return request("ping", "{}", id); }

std::string notification(const std::string& method, const std::string& params = "{}") {
  return R"({"jsonrpc":"2.0","method":")" + method + R"(","params":)" + params + "}";
}

/// A spawn whose deepest bracket, in a member that the server ignores, is at `depth`.
std::string nested_spawn(size_t depth) {
  return R"({"extra":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "," +
         request("spawn", one_monster).substr(1);
}

std::string padded(std::string line, size_t bytes) {
  return line.insert(1, bytes - line.size(), ' ');
}

void check_error(const Json& reply, int code, const Json& id = nullptr) {
  CHECK(code_of(reply) == code);
  CHECK(reply.at("id") == id);
  CHECK(!message_of(reply).empty());
}

struct Wire : Connected {
  int living() { return call("info").at("monsters"); }
  /// The connection still serves, and no other line was on its way.
  void check_quiet() { CHECK(peer.exchange(ping(R"("next")")).at("id") == "next"); }
  /// A `get` with a reply of about 18 MB.
  std::string large_get() {
    spawn(R"([{"id":1,"max_hp":10000000000,"flags":"Elite,Boss","kind":")" + std::string(64, 'k') +
          R"("}])");
    return request("get", R"({"ids":)" + array_of(100'000, "1") + "}");
  }
};

TEST_CASE_FIXTURE(Wire, "CRLF, blank lines and a leading byte-order mark are passed over") {
  peer.send("\n\r\n \t\n" + ping("1") + "\r\n\n\xEF\xBB\xBF" + ping("2") + "\n\xEF\xBB\xBF\n");
  CHECK(peer.read().at("id") == 1);
  CHECK(peer.read().at("id") == 2);
  check_quiet();
}

TEST_CASE_FIXTURE(Wire, "a request sent byte by byte and two sent at once get three replies") {
  const std::string split = request("spawn", R"({"monsters":[{"kind":"Drache 龍🐉","max_hp":5}]})");
  for (const char byte : split + "\n") peer.send({&byte, 1});
  peer.send(request("get", R"({"ids":[1]})", "2") + "\n" + ping("3") + "\n");
  CHECK(peer.read().at("result").at("ids") == "[1]"_json);
  CHECK(peer.read().at("result").at("monsters").at(0).at("kind") == "Drache 龍🐉");
  CHECK(peer.read().at("id") == 3);
}

TEST_CASE_FIXTURE(Wire, "after a half-close every line is answered, a last one without LF too") {
  peer.send(ping("1") + "\n" + ping("2"));
  peer.half_close();
  CHECK(peer.read().at("id") == 1);
  CHECK(peer.read().at("id") == 2);
  CHECK(peer.at_end());
}

TEST_CASE_FIXTURE(Wire, "a client that says nothing is sent nothing") {
  peer.half_close();
  CHECK(peer.at_end());
}

TEST_CASE_FIXTURE(Wire, "pipelined requests are answered in order, each seeing those before") {
  spawn(R"([{"max_hp":5000}])");
  std::string lines;
  for (int id = 1; id <= 2000; ++id) {
    lines += request("damage", R"({"id":1,"amount":1,"detail":true})", std::to_string(id)) + "\n";
  }
  peer.send(lines);
  for (int id = 1; id <= 2000; ++id) {
    const Json reply = peer.read();
    REQUIRE(reply.at("id") == id);
    REQUIRE(reply.at("result").at("targets").at(0).at("hp") == 5000 - id);
  }
}

TEST_CASE_FIXTURE(Wire, "no other connection's request falls inside a request") {
  spawn(R"([{"max_hp":1000000}])");
  Peer writer(server.address());
  const std::string blows = request("damage", R"({"hits":)" + array_of(1000, "[1,1]") + "}");
  for (int before = 1'000'000; before > 950'000; before -= 1000) {
    writer.send_line(blows);
    int hp = before;
    for (int look = 0; look < 100 && hp == before; ++look) hp = monster(1).at("hp");
    CHECK((hp == before || hp == before - 1000));
    REQUIRE(writer.read().at("result").at("dealt") == 1000);
    REQUIRE(monster(1).at("hp") == before - 1000);
  }
}

TEST_CASE_FIXTURE(Wire, "an id comes back as the same value, in errors too") {
  for (const char* id : {"0", "-7", "1.5", "null", R"("")", R"("7")", R"("é\n\"\\\u0000")",
                         "9007199254740993", "-9223372036854775808", "18446744073709551615"}) {
    for (const std::string& line : {ping(id), request("nope", "{}", id), request("get", "{}", id),
                                    request("ping", "5", id)}) {
      CAPTURE(line);
      CHECK(peer.exchange(line).at("id").dump() == Json::parse(id).dump());
    }
  }
}

TEST_CASE_FIXTURE(Wire, "members come in any order, and unknown ones at the top are ignored") {
  const Json reply = peer.exchange(
      R"({"params":{"ids":[4]},"trace":{"id":[9]},"m\u0065thod":"g\u0065t","id":2,"jsonrpc":"2.0"})");
  CHECK(reply.at("id") == 2);
  CHECK(reply.at("result").at("missing") == "[4]"_json);
}

TEST_CASE_FIXTURE(Wire, "params is an object, nothing, or an array of one object") {
  CHECK(code_of(peer.exchange(R"({"jsonrpc":"2.0","id":1,"method":"ping"})")) == 0);
  for (const char* none : {"null", "[]", "{}", "[{}]"}) CHECK(code("ping", none) == 0);
  CHECK(call("step", R"([{"ticks":3}])").at("tick") == 3);
  for (const char* array : {"[1]", "[{},{}]", "[[]]", "[null]"}) {
    CHECK(code("ping", array) == -32602);
  }
  for (const char* scalar : {"1", "true", R"("x")"}) CHECK(code("ping", scalar) == -32600);
}

TEST_CASE_FIXTURE(Wire, "a line that is not JSON gets -32700, and none of it runs") {
  const std::string good = request("spawn", one_monster);
  for (const std::string& line :
       {std::string("hello"), std::string("{"), good + " x", good + good, good + '\0',
        "[" + good + ",]", good.substr(0, good.size() - 1) + R"(,"extra":[tru]})", ping("\"\xFF\""),
        ping("01"), request("nope", R"({"a":1,})")}) {
    CAPTURE(line);
    CHECK(code_of(peer.exchange(line)) == -32700);
  }
  check_error(peer.exchange("{"), -32700);
  CHECK(living() == 0);
}

TEST_CASE_FIXTURE(Wire, "JSON that is not a request gets -32600") {
  for (const char* line : {"1", "null", R"("ping")", "{}", "[]", R"({"jsonrpc":"2.0","method":1})",
                           R"({"jsonrpc":"2.0","id":true,"method":"ping"})",
                           R"({"jsonrpc":"2.0","id":[1],"method":"ping"})"}) {
    INFO(std::string(line));
    check_error(peer.exchange(line), -32600);
  }
  for (const char* line :
       {R"({"id":7,"method":"ping"})", R"({"jsonrpc":"1.0","id":7,"method":"ping"})",
        R"({"jsonrpc":2.0,"id":7,"method":"ping"})", R"({"jsonrpc":"2.0","id":7})"}) {
    INFO(std::string(line));
    check_error(peer.exchange(line), -32600, 7);
  }
}

TEST_CASE_FIXTURE(Wire, "a notification runs and is never answered, even when it fails") {
  peer.send_line(notification("spawn", one_monster));
  peer.send_line(notification("nope"));
  peer.send_line(notification("get", "[1]"));
  peer.send_line(array_of(2, notification("spawn", one_monster)));
  check_quiet();
  CHECK(living() == 3);
}

TEST_CASE_FIXTURE(Wire, "a batch's members succeed or fail one by one, in order") {
  const Json replies =
      peer.exchange("[" + notification("spawn", one_monster) + "," + request("nope") + ",5,[]," +
                    request("get", R"({"ids":[1]})", "2") + "," + notification("ping") + "]");
  REQUIRE(replies.size() == 4);
  check_error(replies.at(0), -32601, 1);
  check_error(replies.at(1), -32600);
  check_error(replies.at(2), -32600);
  CHECK(replies.at(3).at("result").at("monsters").size() == 1);
  CHECK(peer.exchange(array_of(1, ping("1"))).is_array());
}

TEST_CASE_FIXTURE(Wire, "an HTTP request is refused and closed before its body can run") {
  for (const std::string line : {"POST / HTTP/1.1", "GET /a?b=c HTTP/1.0", "OPTIONS * HTTP/1.1"}) {
    Peer browser(server.address());
    browser.send_line(line + "\r\nHost: localhost\r\n\r\n" + request("spawn", one_monster));
    check_error(browser.read(), -32600);
    CHECK(browser.at_end());
  }
  CHECK(living() == 0);
}

TEST_CASE_FIXTURE(Wire, "Content-Length framing gets one error that names it, and nothing runs") {
  for (const std::string header : {"Content-Length: 79", "content-length:79"}) {
    Peer editor(server.address());
    editor.send(header + "\r\n\r\n" + request("spawn", one_monster));
    editor.half_close();
    const Json reply = editor.read();
    check_error(reply, -32600);
    CHECK(contains(message_of(reply), "Content-Length"));
    CHECK(editor.at_end());
  }
  CHECK(living() == 0);
}

TEST_CASE_FIXTURE(Wire, "an integer too large for any type is a bad parameter, not bad JSON") {
  for (const std::string sign : {"", "-"}) {
    CHECK(code("get", R"({"ids":[)" + sign + std::string(30, '9') + "]}") == -32602);
  }
}

TEST_CASE_FIXTURE(Wire, "a line may have 16 MiB beside its ending, and not a byte more") {
  const std::string full = padded(ping("1"), 16 * mebibyte);
  CHECK(code_of(peer.exchange(full)) == 0);
  CHECK(code_of(peer.exchange(full + "\r")) == 0);
  check_error(peer.exchange(full + " "), -32002);
  CHECK(peer.at_end());
}

TEST_CASE_FIXTURE(Wire, "an overlong line is refused before its end, after earlier replies") {
  peer.send(ping("1") + "\n" + std::string(16 * mebibyte + 1, 'x'));
  CHECK(peer.read().at("id") == 1);
  check_error(peer.read(), -32002);
  CHECK(peer.at_end());
}

TEST_CASE_FIXTURE(Wire, "brackets may nest 32 deep, and past that nothing on the line runs") {
  CHECK(code_of(peer.exchange(nested_spawn(32))) == 0);
  CHECK(code_of(peer.exchange(ping('"' + std::string(99, '[') + '"'))) == 0);
  CHECK(code_of(peer.exchange(nested_spawn(33))) == -32002);
  CHECK(code_of(peer.exchange("[" + nested_spawn(2) + "," + nested_spawn(32) + "]")) == -32002);
  CHECK(living() == 1);
}

TEST_CASE_FIXTURE(Wire, "a batch may have 1,000 members, and past that none runs") {
  CHECK(peer.exchange(array_of(1000, request("spawn", one_monster))).size() == 1000);
  check_error(peer.exchange(array_of(1001, request("spawn", one_monster))), -32002);
  CHECK(living() == 1000);
}

TEST_CASE_FIXTURE(Wire, "the limits on nesting and on a batch come before every other error") {
  check_error(peer.exchange(std::string(100'000, '[')), -32002);
  check_error(peer.exchange(array_of(1001, "1")), -32002);
  check_error(peer.exchange(array_of(1001, "oops")), -32002);
}

TEST_CASE_FIXTURE(Wire, "a batch stops at the member whose result would pass 64 MiB") {
  std::string batch = array_of(4, large_get());
  batch.insert(batch.size() - 1, "," + request("spawn", one_monster, "2"));
  peer.send_line(batch);
  const std::string line = peer.read_line();
  CHECK(line.size() > 48 * mebibyte);
  CHECK(line.size() <= 64 * mebibyte);

  // Parsing the three results as well would take most of this file's time.
  const size_t last_result = line.rfind("\"missing\"");
  const Json refused = Json::parse("[" + line.substr(line.find(",{", last_result) + 1));
  REQUIRE(refused.size() == 2);
  check_error(refused.at(0), -32002, 1);
  check_error(refused.at(1), -32002, 2);
  CHECK(living() == 1);
}

TEST_CASE_FIXTURE(Wire, "requests wait while their connection has 16 MiB unsent") {
  spawn(array_of(10'000, R"({"max_hp":9})"));
  constexpr int pages = 100;  // Of nearly 1 MB each.
  std::string lines;
  for (int i = 0; i < pages; ++i) lines += request("list", R"({"count":10000})") + "\n";
  Peer stalled(server.address());
  stalled.send_line(lines + request("step"));
  stalled.half_close();

  REQUIRE(!stalled.at_end());
  for (int i = 0; i < 2 * pages; ++i) REQUIRE(call("ping").at("tick") == 0);
  for (int i = 0; i < pages; ++i) stalled.read_line();
  CHECK(stalled.read().at("result").at("tick") == 1);
  CHECK(stalled.at_end());
}

TEST_CASE_FIXTURE(Wire, "a client that leaves in the middle of a reply harms nobody") {
  {
    Peer leaver(server.address());
    leaver.send_line(large_get());
    REQUIRE(!leaver.at_end());
  }
  CHECK(wait_until([&] { return call("info").at("connections") == 1; }));
}

}  // namespace
}  // namespace lasthit::test
