// Enums as text, and back. Register one beside its definition, at namespace scope:
//
//   enum class EMove { None = 0, Walk = 1, Fly = 2 };
//   LASTHIT_FLAGS_ENUM(EMove, None, Walk, Fly)
//
//   StaticEnum<EMove>()->GetValueOrBitfieldAsString(3)   // "Walk | Fly"
#pragma once

#include <lasthit/containers/string.hpp>
#include <optional>

namespace lasthit {

enum class EEnumKind : uint8 { Plain, Flags };

/// The names of an enum's values. One can also be filled at run time.
class UEnum {
 public:
  explicit UEnum(EEnumKind InKind) : Kind(InKind) {}

  void AddEntry(FString Name, int64 Value) { Entries.Add({std::move(Name), Value}); }
  int32 NumEnums() const { return Entries.Num(); }
  const FString& GetNameStringByIndex(int32 Index) const { return Entries[Index].Key; }
  int64 GetValueByIndex(int32 Index) const { return Entries[Index].Value; }

  /// The first name of exactly this value, or "".
  FString GetNameStringByValue(int64 Value) const {
    const auto* Entry = Entries.FindByPredicate([&](const auto& E) { return E.Value == Value; });
    return Entry != nullptr ? Entry->Key : FString();
  }
  /// The value of a name in any letter case, or INDEX_NONE.
  int64 GetValueByNameString(FStringView Name) const { return ValueOf(Name).value_or(INDEX_NONE); }

  /// For flags, each set bit from the lowest, as its name or else its value: "Walk | 4".
  FString GetValueOrBitfieldAsString(int64 Value) const {
    if (Kind == EEnumKind::Plain || Value == 0) return GetNameStringByValue(Value);
    TArray<FString> Names;
    for (auto Rest = static_cast<uint64>(Value); Rest != 0; Rest &= Rest - 1) {
      const uint64 Bit = Rest & (~Rest + 1);
      FString Name = GetNameStringByValue(static_cast<int64>(Bit));
      Names.Add(Name.IsEmpty() ? LexToString(Bit) : std::move(Name));
    }
    return FString::Join(Names, " | ");
  }
  /// The way back from GetValueOrBitfieldAsString. Nothing if a name is unknown.
  std::optional<int64> GetValueOrBitfieldFromString(FStringView Text) const {
    const FString Trimmed = LexToString(Text).TrimStartAndEnd();
    if (Kind == EEnumKind::Plain) return ValueOf(Trimmed);
    TArray<FString> Parts;
    Trimmed.ParseIntoArray(Parts, "|", false);
    int64 Bits = 0;
    for (const FString& Part : Parts) {
      const std::optional<int64> Value = ValueOrNumber(Part.TrimStartAndEnd());
      if (!Value) return std::nullopt;
      Bits |= *Value;
    }
    return Bits;
  }

 private:
  std::optional<int64> ValueOf(FStringView Name) const {
    const auto* Entry = Entries.FindByPredicate([&](const auto& E) { return E.Key == Name; });
    return Entry != nullptr ? std::optional(Entry->Value) : std::nullopt;
  }
  std::optional<int64> ValueOrNumber(const FString& Text) const {
    uint64 Number = 0;
    const auto [End, Error] = std::from_chars(Text.begin(), Text.end(), Number);
    if (Error == std::errc() && End == Text.end()) return static_cast<int64>(Number);
    return ValueOf(Text);
  }

  EEnumKind Kind;
  TArray<TPair<FString, int64>> Entries;
};

namespace Detail {

template <typename E>
UEnum DescribeEnum(EEnumKind Kind, const FString& NameList, std::initializer_list<E> Values) {
  TArray<FString> Names;
  NameList.ParseIntoArray(Names, ",");
  UEnum Enum(Kind);
  for (const E Value : Values) {
    Enum.AddEntry(Names[Enum.NumEnums()].TrimStartAndEnd(), static_cast<int64>(Value));
  }
  return Enum;
}

}  // namespace Detail

template <typename E>
const UEnum* StaticEnum() {
  static const UEnum Enum = LasthitDescribeEnum(E{});
  return &Enum;
}

}  // namespace lasthit

#define LASTHIT_DESCRIBE_ENUM(Type, Kind, ...)                                             \
  [[maybe_unused]] inline ::lasthit::UEnum LasthitDescribeEnum(Type) {                     \
    using enum Type;                                                                       \
    return ::lasthit::Detail::DescribeEnum<Type>(::lasthit::EEnumKind::Kind, #__VA_ARGS__, \
                                                 {__VA_ARGS__});                           \
  }
#define LASTHIT_ENUM(Type, ...) LASTHIT_DESCRIBE_ENUM(Type, Plain, __VA_ARGS__)
#define LASTHIT_FLAGS_ENUM(Type, ...) LASTHIT_DESCRIBE_ENUM(Type, Flags, __VA_ARGS__)
