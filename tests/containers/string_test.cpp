#include <cctype>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

constexpr ESearchCase::Type with_case = ESearchCase::CaseSensitive;

/// Drawn from the letters at the ends of the alphabet, and the bytes that lie beside them.
std::string random_text(Dice& dice, int32 longest) {
  constexpr std::string_view bytes = "aAzZ@[`{\xC1\xE1";
  std::string text(static_cast<std::size_t>(dice.below(longest + 1)), ' ');
  for (char& byte : text) byte = bytes[static_cast<std::size_t>(dice.below(10))];
  return text;
}

std::string lowered(std::string text) {
  for (char& byte : text) byte = static_cast<char>(std::tolower(static_cast<uint8>(byte)));
  return text;
}

TEST_CASE("the operators ignore the case of A-Z, and of nothing else") {
  CHECK(FString("Z1") == "z1");
  CHECK(TArray<FString>{"Z1"}.Contains("z1"));
  CHECK(FString("É") != "é");
  CHECK(FString("[") != "{");
  CHECK(FString("a") < "B");
  CHECK(FString("_") < "A");
}

TEST_CASE("Equals and Compare heed case unless told otherwise") {
  const FString text = TEXT("Z1");
  CHECK_FALSE(text.Equals("z1"));
  CHECK(text.Equals("z1", ESearchCase::IgnoreCase));
  CHECK(text.Compare("z1") < 0);
  CHECK(text.Compare("z1", ESearchCase::IgnoreCase) == 0);
}

TEST_CASE("empty text is found at the start position, held to the length") {
  const FString text = "Imp";
  for (const auto& [start, found] : {std::pair{-5, 0}, {0, 0}, {2, 2}, {3, 3}, {99, 3}})
    CHECK(text.Find("", ESearchCase::IgnoreCase, ESearchDir::FromStart, start) == found);
  CHECK(text.Find("p", ESearchCase::IgnoreCase, ESearchDir::FromStart, 99) == INDEX_NONE);
}

TEST_CASE("searches ignore case unless told otherwise") {
  const FString text = "Fire Imp";
  CHECK(text.Find("IMP") == 5);
  CHECK(text.Contains("e i"));
  CHECK(text.StartsWith("fire"));
  CHECK(text.EndsWith("imp"));
  CHECK(exact(text.Replace("i", "oo")) == "Foore oomp");
  CHECK(text.Find("IMP", with_case) == INDEX_NONE);
  CHECK_FALSE(text.Contains("e i", with_case));
  CHECK_FALSE(text.StartsWith("fire", with_case));
  CHECK_FALSE(text.EndsWith("imp", with_case));
  CHECK(exact(text.Replace("i", "oo", with_case)) == "Foore Imp");
}

TEST_CASE("an empty string is a valid C string") {
  const FString empty;
  CHECK(empty == "");
  CHECK(empty.IsEmpty());
  CHECK(**empty == '\0');
}

TEST_CASE("lengths and indices count bytes") {
  const FString text = "é!";
  CHECK(text.Len() == 3);
  CHECK(text[2] == '!');
}

TEST_CASE("changing case leaves other letters alone") {
  CHECK(exact(FString("aZé").ToUpper()) == "AZé");
  CHECK(exact(FString("aZÉ").ToLower()) == "azÉ");
}

TEST_CASE("a part is cut to what exists") {
  const FString text = "goblin";
  CHECK(listed(TArray<FString>{text.Left(2), text.Mid(2, 3), text.Right(2)}) == "go,bli,in");
  CHECK(listed(TArray<FString>{text.Left(-1), text.Mid(4, 99), text.Right(99)}) == ",in,goblin");
  CHECK(exact(FString(" \ta b\n").TrimStartAndEnd()) == "a b");
}

TEST_CASE("Split cuts at the first separator, and a miss touches nothing") {
  FString left;
  FString right;
  CHECK(FString("aXbxc").Split("x", &left, &right));
  CHECK_FALSE(FString("aXb").Split("x", &left, &right, with_case));
  CHECK(exact(left + '|' + right) == "a|bxc");
}

TEST_CASE("ParseIntoArray drops empty pieces unless asked, and Join puts them back") {
  const FString text = ";a;;b";
  TArray<FString> pieces;
  CHECK(text.ParseIntoArray(pieces, ";") == 2);
  CHECK(listed(pieces) == "a,b");
  CHECK(text.ParseIntoArray(pieces, ";", false) == 4);
  CHECK(exact(FString::Join(pieces, ";")) == ";a;;b");
}

TEST_CASE("numbers become text") {
  CHECK(exact(FString::Printf("%s %03d", "hp", 7)) == "hp 007");
  CHECK(FString::Printf("%2000d", 7).Len() == 2000);
  CHECK(exact(FString::FromInt(-42)) == "-42");
  CHECK(exact(LexToString(0.1)) == "0.1");
  CHECK(exact(LexToString(true)) == "true");
}

TEST_CASE("a string can be appended to itself") {
  FString text = "ab";
  for (int32 round = 0; round < 2; ++round) text += text;
  CHECK(std::string(*text) == "abababab");
}

TEST_CASE("order and search agree with std::string in lower case") {
  Dice dice(9);
  for (int32 round = 0; round < 5000; ++round) {
    const std::string text = random_text(dice, 8);
    const std::string part = random_text(dice, 2);
    REQUIRE((FString(text) < FString(part)) == (lowered(text) < lowered(part)));
    REQUIRE((FString(text) == FString(part)) == (lowered(text) == lowered(part)));
    REQUIRE(FString(text).Find(part) == static_cast<int32>(lowered(text).find(lowered(part))));
    REQUIRE(FString(text).EndsWith(part) == lowered(text).ends_with(lowered(part)));
  }
}

TEST_CASE("equal strings hash alike") {
  Dice dice(10);
  for (int32 round = 0; round < 2000; ++round) {
    const std::string text = random_text(dice, 20);
    REQUIRE(GetTypeHash(FString(text)) == GetTypeHash(FString(lowered(text))));
  }
}

}  // namespace
}  // namespace lasthit
