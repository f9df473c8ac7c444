#include <doctest/doctest.h>

#include "proto/codec/reply_reader.hpp"
#include "proto/codec/request_writer.hpp"

using namespace lasthit;

TEST_CASE("a result is read whatever its order and its further members") {
  ReplyReader reader;
  CHECK(
      reader.read(R"({"result":{"x":[],"monsters":[{"max_hp":3,"hp":2,"id":1}],"tick":9},"id":4})")
          .id == 4U);
  CHECK(reader.result<Lowest>().tick == 9);
  CHECK(reader.result<Lowest>().monsters == TArray<ViewRow>{{{1, 2, 3}}});
  CHECK_THROWS_AS(reader.result<Ping>(), MalformedReply);
}

TEST_CASE("a result's text is kept byte for byte") {
  ReplyReader reader;
  for (const std::string result : {R"({"a":1.50,"b":{"c":"}\u0041"}, "d":1e2})", "{}"}) {
    for (const std::string ending : {"}", " } \r", R"(,"z":{}})"}) {
      reader.read(std::string(R"({"id":1,"result":)").append(result).append(ending));
      CHECK(reader.result_json() == result);
    }
  }
}

TEST_CASE("an error is read with its code, its message and its data") {
  const Envelope reply = ReplyReader().read(
      R"({"id":null,"error":{"code":-32004,"message":"stale","data":{"last":7}}})");
  CHECK(!reply.id);
  const RpcError error = reply.error.value_or(RpcError(Reason::NotJson, "absent"));
  CHECK(error.code() == ErrorCode::StaleNumber);
  CHECK(std::string(error.what()) == "stale");
  CHECK(error.last() == 7U);
}

TEST_CASE("a line that is no reply is refused") {
  for (const std::string line : {"", "HTTP/1.1 400", "[]", "{}", R"({"id":1})"}) {
    CAPTURE(line);
    CHECK_THROWS_AS(ReplyReader().read(line), MalformedReply);
  }
}

TEST_CASE("parameters given as text become one line, or nothing") {
  Bytes out;
  const RequestHead head{.id = 1, .method = "get"};
  CHECK_THROWS_AS(write_request(out, head, R"({},"id":2)"), std::invalid_argument);
  write_request(out, head, "{\n\"ids\":[5.0]}");
  CHECK(std::string(text_of(out)) ==
        R"({"jsonrpc":"2.0","id":1,"method":"get","params":{ "ids":[5.0]}})"
        "\n");
}
