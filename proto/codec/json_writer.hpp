// Writes messages as compact JSON, straight into a buffer: the server's replies and the client's
// requests.
#pragma once

#include <string_view>

#include "proto/codec/fields.hpp"

namespace lasthit {

using Bytes = TArray<char>;

inline std::string_view text_of(const Bytes& bytes) { return {bytes.GetData(), bytes.size()}; }

class JsonWriter {
 public:
  /// Appends to what `out` already holds.
  explicit JsonWriter(Bytes& out) : out_(out) {}

  /// Text that is JSON already.
  /// Inlined, the copy of a literal is a store or two.
  [[gnu::always_inline]] void raw(std::string_view json) {
    FMemory::Memcpy(extend(json.size()), json.data(), json.size());
  }

  /// UTF-8 text, quoted and escaped.
  void value(std::string_view text);
  void value(const FString& text) { value(std::string_view(text)); }
  void value(std::same_as<bool> auto truth) { raw(truth ? "true" : "false"); }
  void value(std::nullptr_t) { raw("null"); }
  void value(int64 number);
  void value(uint64 number);
  void value(int32 number) { value(int64{number}); }
  void value(uint16 number) { value(uint64{number}); }
  /// These two write the fewest digits that read back as the same number.
  void value(float number);
  void value(double number);
  void value(const Position& pos);
  void value(const Hit& hit);
  void value(const Placement& placement);
  void value(const Once& once);

  template <typename T>
  void value(const TArray<T>& items) {
    if (items.IsEmpty()) return raw("[]");
    raw("[");
    for (const T& item : items) {
      value(item);
      raw(",");
    }
    close(']');
  }

  template <typename Message>
    requires requires(const Message& message, JsonWriter& writer) { fields(message, writer); }
  void value(const Message& message) {
    raw("{");
    fields(message, *this);
    close('}');
  }

  /// One member of an open object, and the comma after it. `name` needs no escaping.
  template <typename T>
  [[gnu::always_inline]] void operator()(std::string_view name, const T& member) {
    char* const label = extend(name.size() + 3);
    label[0] = '"';
    std::memcpy(label + 1, name.data(), name.size());
    label[name.size() + 1] = '"';
    label[name.size() + 2] = ':';
    value(member);
    raw(",");
  }
  template <typename T>
  void operator()(std::string_view name, const std::optional<T>& member) {
    if (member) (*this)(name, *member);
  }

  template <typename T>
  void or_null(std::string_view name, const std::optional<T>& member) {
    if (member) {
      (*this)(name, *member);
    } else {
      (*this)(name, nullptr);
    }
  }

  void newer(std::string_view name, const auto& member) { (*this)(name, member); }

  /// Ends an object or array, in place of the comma after its last member.
  void close(char bracket) { (out_.Last() == ',' ? out_.Last() : *extend(1)) = bracket; }

 private:
  [[gnu::always_inline]] char* extend(std::size_t bytes) {
    const int32 start = out_.AddUninitialized(static_cast<int32>(bytes));
    return out_.GetData() + start;
  }
  void tuple(const auto&... items) {
    raw("[");
    ((value(items), raw(",")), ...);
    close(']');
  }

  Bytes& out_;
};

}  // namespace lasthit
