#include "proto/codec/binary_codec.hpp"

#include <doctest/doctest.h>

#include <random>

#include "proto/codec/json_writer.hpp"

namespace lasthit {

/// Format 1 is tested with its fixture, so nothing here reads it.
void read_format_1(auto& /*message*/, Decoder& /*decoder*/) { throw BadRecord(); }

namespace {

using namespace std::string_literals;

std::string encoded(const auto& value) {
  Bytes bytes;
  Encoder(bytes).all(value);
  return std::string(text_of(bytes));
}

std::string hex_of(const auto& value) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const char each : encoded(value)) {
    const auto byte = static_cast<uint8>(each);
    hex += {digits[byte >> 4U], digits[byte & 15U], ' '};
  }
  hex.pop_back();
  return hex;
}

template <typename T>
T decoded(const std::string& bytes, uint32 format = 3) {
  Decoder decoder(bytes, format);
  T value = decoder.read<T>();
  decoder.finish();
  return value;
}

std::string json_of(const auto& value) {
  Bytes bytes;
  JsonWriter(bytes).value(value);
  return std::string(text_of(bytes));
}

/// Gives every stored member a random value, which is often zero or empty.
template <typename T>
void fill(T& value, std::mt19937_64& random) {
  if constexpr (Is<T, bool>) {
    value = random() % 2 == 0;
  } else if constexpr (std::integral<T>) {
    const uint64 most = std::numeric_limits<T>::max();
    value = random() % 3 == 0 ? T{0} : static_cast<T>((random() >> (1 + (random() % 63))) & most);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(random() % names_of(value).size());
  } else if constexpr (std::floating_point<T>) {
    value = (static_cast<float>(random() % 3) - 1) * 123.4F;
  } else if constexpr (Variant<T>) {
    fill_variant(
        value,
        [chosen = random() % std::variant_size_v<T>]<typename>(std::size_t index) {
          return index == chosen;
        },
        [&](auto& held) { fill(held, random); });
  } else if constexpr (Is<T, RawJson>) {
    value = RawJson("[" + std::to_string(random()) + "]");
  } else if constexpr (Text<T>) {
    value = std::string_view(std::string(random() % 63, 'k') + "é");
  } else if constexpr (Optional<T>) {
    if (random() % 3 != 0) fill(value.emplace(), random);
  } else if constexpr (Array<T>) {
    for (auto left = random() % 4; left > 0; --left) fill(value[value.Emplace()], random);
  } else {
    describe(value, [&](Key key, auto& member, const Rule& /*rule*/, const char* /*help*/) {
      if (key.tag != Key::unstored) fill(member, random);
    });
  }
}

template <typename T>
void check_round_trips() {
  std::mt19937_64 random(1);
  for (int round = 0; round < 200; ++round) {
    T value;
    fill(value, random);
    REQUIRE(json_of(decoded<T>(encoded(value))) == json_of(value));
  }
}

TEST_CASE("every stored message reads back as it was written") {
  detail::Requests::for_each([]<typename Request>() {
    if constexpr (about<Request>.record != 0) check_round_trips<Request>();
  });
  check_round_trips<Monster>();
  check_round_trips<ActiveEffect>();
  check_round_trips<Death>();
  check_round_trips<Once>();
}

TEST_CASE("the bytes of each kind of value are pinned") {
  CHECK(hex_of(127) == "7f");
  CHECK(hex_of(300) == "ac 02");
  CHECK(hex_of(limits::id) == "ff ff ff ff ff ff ff 0f");
  CHECK(hex_of(1.5F) == "00 00 c0 3f");
  CHECK(hex_of(FString("Imp")) == "03 49 6d 70");
  CHECK(hex_of(TArray<Id>{1, 128}) == "02 01 80 01");
  CHECK(hex_of(std::optional<Once>()) == "00");
  CHECK(hex_of(std::optional(Once{"a", 7})) == "01 02 01 61 07");
  CHECK(hex_of(-1) == "ff ff ff ff 0f");
  CHECK(hex_of(Datum{"a", true}) == "01 01 61 02 01 01 00");
}

TEST_CASE("the bytes of each shape of message are pinned") {
  CHECK(hex_of(Damage{{{1, 300}, {2, 5, 9}}, 7}) ==
        "01 02 01 02 01 01 2c 01 00 02 05 00 0a 02 07 00");
  CHECK(hex_of(Move{{{4, {1.5F, -2}}}}) == "01 01 03 04 00 00 c0 3f 00 00 00 c0 00");
  CHECK(hex_of(AddEffect{{3}, {"a", 4, {}, 2, 5, true}}) ==
        "01 01 03 02 01 01 61 02 04 04 02 05 05 06 01 00 00");
  CHECK(hex_of(Monster{1, "a", 2, 3, 4, {1.5F}, {"b"}, 5}) ==
        "01 01 02 01 61 03 02 04 03 05 04 06 01 00 00 c0 3f 07 01 01 62 08 05 00");
}

TEST_CASE("format 2 has each hit by itself") {
  const auto old = decoded<Damage>("\x01\x02\x02\x01\xac\x02\x03\x02\x05\x09\x02\x07\0"s, 2);
  CHECK(json_of(old) == json_of(Damage{{{1, 300}, {2, 5, 9}}, 7}));
}

TEST_CASE("a member that is zero, empty or not stored is left out") {
  CHECK(hex_of(Damage{.detail = true}) == "00");
  CHECK(hex_of(Monster{.max_hp = 9}) == "04 09 00");
  CHECK(hex_of(Hit{5, 0}) == "01 05");
  CHECK(hex_of(Position{}) == "00");
}

TEST_CASE("an optional that holds zero or nothing at all is told from one that is absent") {
  CHECK(hex_of(MonsterUpdate{.team = 0, .flags = FlagNames{}}) == "05 00 07 00 00");
  CHECK(hex_of(Hit{0, 0, 0}) == "03 00 00 00");
}

TEST_CASE("a member that was left out reads as zero, whatever the struct's default is") {
  CHECK(decoded<Monster>("\x04\x09\0"s).hp == 0);
  CHECK(decoded<NewMonster>("\0"s).kind.IsEmpty());
}

TEST_CASE("an unknown tag is refused by its number") {
  CHECK_THROWS_WITH_AS(decoded<Despawn>("\x01\x01\x05\x63\x01\0"s),
                       "the record has the unknown tag 99; a newer server may have written it",
                       BadRecord);
}

TEST_CASE("tags that are repeated or out of order are refused") {
  CHECK(decoded<Monster>("\x01\x07\x03\x02\0"s).hp == 2);
  CHECK_THROWS_AS(decoded<Monster>("\x03\x02\x01\x07\0"s), BadRecord);
  CHECK_THROWS_AS(decoded<Monster>("\x01\x07\x01\x07\0"s), BadRecord);
}

TEST_CASE("a message that is cut short, or followed by more, is refused") {
  const std::string whole = encoded(Spawn{{{300, "Imp", 2, 3, 4, {1, 2, 3}, {"Boss"}, 5}}});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    CHECK_THROWS_AS(decoded<Spawn>(whole.substr(0, size)), BadRecord);
  }
  CHECK_THROWS_AS(decoded<Spawn>(whole + '\0'), BadRecord);
}

TEST_CASE("a value that its type cannot hold is refused") {
  CHECK_THROWS_AS(decoded<Team>(encoded(65'536)), BadRecord);
  CHECK_THROWS_AS(decoded<bool>("\x02"), BadRecord);
  CHECK_THROWS_AS(decoded<uint64>(std::string(10, '\x80') + '\x01'), BadRecord);
  CHECK_THROWS_AS(decoded<Hit>("\x04\x01\x01\x01\x01"), BadRecord);
  CHECK_THROWS_AS(decoded<FString>("\x01\xFF"), BadRecord);
  CHECK_THROWS_AS(decoded<DataValue>("\x03\x01"), BadRecord);
}

}  // namespace
}  // namespace lasthit
