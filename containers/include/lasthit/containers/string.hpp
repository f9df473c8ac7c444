// FString: UTF-8 text in a TArray, which is either empty or ends in a NUL that Len does not count.
// ==, < and the hash ignore the case of A-Z; Equals and Compare do not, unless asked.
#pragma once

#include <charconv>
#include <cstdarg>
#include <iosfwd>
#include <lasthit/containers/array.hpp>
#include <lasthit/containers/key_funcs.hpp>
#include <lasthit/containers/string_view.hpp>

namespace lasthit {

class FString {
  static constexpr ESearchCase CaseSensitive = ESearchCase::CaseSensitive;
  static constexpr ESearchCase IgnoreCase = ESearchCase::IgnoreCase;

 public:
  FString() = default;
  FString(const TCHAR* Text) : FString(FStringView(Text)) {}
  FString(const std::string& Text) : FString(std::string_view(Text)) {}
  FString(std::string_view Text) {
    Reserve(Detail::CheckedCount(std::ssize(Text), "FString"));
    *this += Text;
  }

  /// Never null.
  const TCHAR* operator*() const { return Chars.IsEmpty() ? "" : Chars.GetData(); }
  operator std::string_view() const { return {data(), size()}; }
  /// In bytes.
  int32 Len() const { return Chars.IsEmpty() ? 0 : Chars.Num() - 1; }
  bool IsEmpty() const { return Len() == 0; }
  TCHAR& operator[](int32 Index) { return Chars[Checked(Index)]; }
  const TCHAR& operator[](int32 Index) const { return Chars[Checked(Index)]; }

  void Empty(int32 Slack = 0) { Chars.Empty(WithNul(Slack)); }
  void Reset(int32 Slack = 0) { Chars.Reset(WithNul(Slack)); }
  void Reserve(int32 Length) { Chars.Reserve(WithNul(Length)); }
  void Shrink() { Chars.Shrink(); }

  FString& operator+=(FStringView Text) {
    if (Text.empty()) return *this;
    // Append copes with text that lies in this string; the old NUL goes afterwards.
    const int32 OldNul = Chars.Num() - 1;
    Chars.Append(Text.data(), std::ssize(Text));
    if (OldNul >= 0) Chars.RemoveAt(OldNul);
    Chars.Add('\0');
    return *this;
  }
  FString& operator+=(TCHAR Char) { return *this += std::string_view(&Char, 1); }
  friend FString operator+(FString Left, FStringView Right) { return std::move(Left += Right); }
  friend FString operator+(FString Left, TCHAR Right) { return std::move(Left += Right); }

  bool Equals(FStringView Other, ESearchCase Case = CaseSensitive) const {
    return Detail::SameText(*this, Other, Case);
  }
  /// Less than, equal to or more than 0.
  int32 Compare(FStringView Other, ESearchCase Case = CaseSensitive) const {
    return Detail::CompareText(*this, Other, Case);
  }
  /// The index of the first match at From or later, or INDEX_NONE.
  int32 Find(FStringView Part, ESearchCase Case = IgnoreCase, int32 From = 0) const {
    for (int32 At = std::clamp(From, 0, Len()); At + std::ssize(Part) <= Len(); ++At) {
      if (Detail::SameText(Slice(At, std::ssize(Part)), Part, Case)) return At;
    }
    return INDEX_NONE;
  }
  /// From the end, it is the last match that lies wholly before Start, if that is given.
  int32 Find(FStringView Part, ESearchCase Case, ESearchDir::Type Direction,
             int32 Start = INDEX_NONE) const {
    if (Direction == ESearchDir::FromStart) return Find(Part, Case, Start);
    for (int32 At = (Start == INDEX_NONE ? Len() : std::clamp(Start, 0, Len())) - Part.Len();
         At >= 0; --At) {
      if (Detail::SameText(Slice(At, Part.Len()), Part, Case)) return At;
    }
    return INDEX_NONE;
  }
  bool Contains(FStringView Part, ESearchCase Case = IgnoreCase,
                ESearchDir::Type Direction = ESearchDir::FromStart) const {
    return Find(Part, Case, Direction) != INDEX_NONE;
  }
  bool StartsWith(FStringView Part, ESearchCase Case = IgnoreCase) const {
    return Detail::SameText(Slice(0, std::ssize(Part)), Part, Case);
  }
  bool EndsWith(FStringView Part, ESearchCase Case = IgnoreCase) const {
    return Detail::SameText(Slice(Len() - std::ssize(Part), std::ssize(Part)), Part, Case);
  }

  // These return new text. Positions and counts are in bytes, and are cut to what exists.

  FString Left(int32 Number) const { return Slice(0, Number); }
  FString Right(int32 Number) const { return Slice(int64{Len()} - Number, Number); }
  FString Mid(int32 Start, int32 Number = Detail::MaxNum) const { return Slice(Start, Number); }
  FString ToUpper() const { return Mapped(Detail::UpperCase); }
  FString ToLower() const { return Mapped(Detail::LowerCase); }
  FString TrimStartAndEnd() const {
    constexpr std::string_view Spaces = " \t\n\v\f\r";
    const std::string_view Text = *this;
    const std::size_t First = Text.find_first_not_of(Spaces);
    if (First == std::string_view::npos) return {};
    return Text.substr(First, Text.find_last_not_of(Spaces) + 1 - First);
  }
  FString Replace(FStringView From, FStringView To, ESearchCase Case = IgnoreCase) const {
    return Join(Pieces(From, Case), To);
  }

  /// Cuts at the first or last Separator. Either output may be null, or this string itself.
  bool Split(FStringView Separator, FString* OutLeft, FString* OutRight,
             ESearchCase Case = IgnoreCase,
             ESearchDir::Type Direction = ESearchDir::FromStart) const {
    const int32 At = Find(Separator, Case, Direction);
    if (At == INDEX_NONE) return false;
    FString Before = Left(At);
    FString After = Slice(At + std::ssize(Separator), Len());
    if (OutLeft != nullptr) *OutLeft = std::move(Before);
    if (OutRight != nullptr) *OutRight = std::move(After);
    return true;
  }
  /// Replaces Out with the pieces between each Delimiter, whose case matters, and counts them.
  template <typename Allocator>
  int32 ParseIntoArray(TArray<FString, Allocator>& Out, FStringView Delimiter,
                       bool bCullEmpty = true) const {
    TArray<FString, Allocator> Parts;
    for (const std::string_view Piece : Pieces(Delimiter, CaseSensitive)) {
      if (!bCullEmpty || !Piece.empty()) Parts.Emplace(Piece);
    }
    Out = std::move(Parts);
    return Out.Num();
  }

  template <typename RangeType = std::initializer_list<FStringView>>
  static FString Join(const RangeType& Parts, FStringView Separator) {
    FString Joined;
    FStringView Between;
    for (const auto& Part : Parts) (Joined += std::exchange(Between, Separator)) += Part;
    return Joined;
  }
  static FString FromInt(int64 Value) { return std::to_string(Value); }
  [[gnu::format(printf, 1, 2)]] static FString Printf(const TCHAR* Format, ...) {
    std::va_list Args;
    va_start(Args, Format);
    const int Length = std::vsnprintf(nullptr, 0, Format, Args);
    va_end(Args);
    Detail::Check(Length >= 0, "FString::Printf", "the arguments cannot be formatted");
    FString Text;
    Text.Chars.AddUninitialized(WithNul(Length));
    va_start(Args, Format);
    std::vsnprintf(Text.Chars.GetData(), Text.Chars.size(), Format, Args);
    va_end(Args);
    return Text;
  }

  TCHAR* begin() { return Chars.GetData(); }
  TCHAR* end() { return begin() + Len(); }
  const TCHAR* begin() const { return data(); }
  const TCHAR* end() const { return data() + Len(); }
  const TCHAR* data() const { return **this; }
  std::size_t size() const { return static_cast<std::size_t>(Len()); }

  template <typename Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& Stream,
                                                      const FString& Text) {
    return Stream << std::string_view(Text);
  }

 private:
  static int32 WithNul(int32 Length) {
    return Length == 0 ? 0 : Detail::CheckedSum(1, Length, "FString");
  }
  int32 Checked(int32 Index) const {
    Detail::CheckIndex(Index, Len(), "FString::operator[]");
    return Index;
  }
  std::string_view Slice(int64 Start, int64 Number) const {
    const int64 First = std::clamp<int64>(Start, 0, Len());
    const int64 End = std::clamp<int64>(Start + Number, First, Len());
    return {data() + First, static_cast<std::size_t>(End - First)};
  }
  FString Mapped(char (*Change)(char)) const {
    FString Changed = *this;
    for (TCHAR& Char : Changed) Char = Change(Char);
    return Changed;
  }
  /// What lies between the matches of Separator. An empty separator matches nowhere.
  TArray<std::string_view> Pieces(FStringView Separator, ESearchCase Case) const {
    TArray<std::string_view> Found;
    if (IsEmpty()) return Found;
    int32 Start = 0;
    while (!Separator.empty()) {
      const int32 At = Find(Separator, Case, Start);
      if (At == INDEX_NONE) break;
      Found.Add(Slice(Start, At - Start));
      Start = At + static_cast<int32>(Separator.size());
    }
    Found.Add(Slice(Start, Len()));
    return Found;
  }

  TArray<TCHAR> Chars;
};

inline FString LexToString(FStringView Text) { return std::string_view(Text); }

/// A bool as true or false; a floating-point number in the fewest digits that read back exactly.
template <typename T>
  requires std::is_arithmetic_v<T>
FString LexToString(T Value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Value ? "true" : "false";
  } else {
    char Digits[64];
    return std::string_view(Digits, std::to_chars(Digits, std::end(Digits), Value).ptr);
  }
}

/// KeyFuncs for a set of strings in which "a" and "A" differ.
struct FCaseSensitiveKeyFuncs : DefaultKeyFuncs<FString> {
  static bool Matches(std::string_view A, std::string_view B) { return A == B; }
  static uint32 GetKeyHash(std::string_view Key) { return GetTypeHash(Key); }
};

}  // namespace lasthit
