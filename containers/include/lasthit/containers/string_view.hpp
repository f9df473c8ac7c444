// FStringView: borrowed text with FString's case rules, and the comparisons that both share.
// Only A-Z fold, and they fold to lower case.
#pragma once

#include <algorithm>
#include <compare>
#include <lasthit/containers/hash.hpp>
#include <string_view>

namespace lasthit {

/// It behaves as an enum. It is a class so that both it and Unreal's ESearchCase::Type name a type.
struct ESearchCase {
  using Type = ESearchCase;
  static const ESearchCase CaseSensitive;
  static const ESearchCase IgnoreCase;

  ESearchCase() = default;
  constexpr explicit ESearchCase(int32 Number) : Value(static_cast<uint8>(Number)) {}
  constexpr operator uint8() const { return Value; }

  uint8 Value = 0;
};
inline constexpr ESearchCase ESearchCase::CaseSensitive{0};
inline constexpr ESearchCase ESearchCase::IgnoreCase{1};

struct ESearchDir {
  enum Type : uint8 { FromStart, FromEnd };
};

class FString;

class FStringView : public std::string_view {
 public:
  constexpr FStringView() = default;
  /// A null pointer is the empty text.
  constexpr FStringView(const TCHAR* Text) : std::string_view(Text != nullptr ? Text : "") {}
  template <typename T>
    requires std::is_class_v<T> && std::is_convertible_v<const T&, std::string_view>
  constexpr FStringView(const T& Text) : std::string_view(Text.data(), Text.size()) {}

  /// In bytes.
  constexpr int32 Len() const { return static_cast<int32>(size()); }
  constexpr bool IsEmpty() const { return empty(); }
  /// It need not end in a NUL.
  constexpr const TCHAR* GetData() const { return data(); }
};

template <>
struct TLookup<FString> {
  using Type = FStringView;
};

namespace Detail {

template <typename T>
concept CFoldsCase = std::is_same_v<T, FString> || std::is_same_v<T, FStringView>;

/// Two kinds of text, of which at least one is ours.
template <typename A, typename B>
concept CFoldedPair =
    (CFoldsCase<A> || CFoldsCase<B>) && std::is_convertible_v<const A&, FStringView> &&
    std::is_convertible_v<const B&, FStringView>;

constexpr char LowerCase(char C) { return C >= 'A' && C <= 'Z' ? static_cast<char>(C + 32) : C; }
constexpr char UpperCase(char C) { return C >= 'a' && C <= 'z' ? static_cast<char>(C - 32) : C; }

inline int32 CompareText(std::string_view A, std::string_view B, ESearchCase Case) {
  if (Case == ESearchCase::CaseSensitive) return A.compare(B);
  for (std::size_t At = 0; At < std::min(A.size(), B.size()); ++At) {
    const int32 Order = static_cast<uint8>(LowerCase(A[At])) - static_cast<uint8>(LowerCase(B[At]));
    if (Order != 0) return Order;
  }
  return static_cast<int32>(A.size() > B.size()) - static_cast<int32>(A.size() < B.size());
}

inline bool SameText(std::string_view A, std::string_view B, ESearchCase Case) {
  return A.size() == B.size() && CompareText(A, B, Case) == 0;
}

}  // namespace Detail

template <typename A, typename B>
  requires Detail::CFoldedPair<A, B>
bool operator==(const A& Left, const B& Right) {
  return Detail::SameText(FStringView(Left), FStringView(Right), ESearchCase::IgnoreCase);
}

template <typename A, typename B>
  requires Detail::CFoldedPair<A, B>
std::weak_ordering operator<=>(const A& Left, const B& Right) {
  return Detail::CompareText(FStringView(Left), FStringView(Right), ESearchCase::IgnoreCase) <=> 0;
}

template <Detail::CFoldsCase T>
uint32 GetTypeHash(const T& Key) {
  return Detail::HashText(Key, true);
}

}  // namespace lasthit
