// Writes messages as compact JSON, straight into a buffer: the server's replies and the client's
// requests.
#pragma once

#include "proto/codec/bytes.hpp"
#include "proto/schema/requests.hpp"

namespace lasthit {

class JsonWriter {
 public:
  /// Appends to what `out` already holds.
  explicit JsonWriter(Bytes& out) : out_(out) {}

  /// All that the buffer holds.
  int32 size() const { return out_.Num(); }

  /// Text that is JSON already.
  /// Inlined, the copy of a literal is a store or two.
  [[gnu::always_inline]] void raw(std::string_view json) {
    FMemory::Memcpy(extend(json.size()), json.data(), json.size());
  }

  /// UTF-8 text, quoted and escaped.
  void value(std::string_view text);
  void value(const Text auto& text) { value(std::string_view(text)); }
  void value(const Variant auto& choice) {
    std::visit([this](const auto& held) { this->value(held); }, choice);
  }
  void value(std::same_as<bool> auto truth) { raw(truth ? "true" : "false"); }
  void value(std::nullptr_t) { raw("null"); }
  void value(int64 number);
  void value(uint64 number);
  void value(int32 number) { value(int64{number}); }
  void value(uint16 number) { value(uint64{number}); }
  /// These two write the fewest digits that read back as the same number.
  void value(float number);
  void value(double number);
  template <typename Enum>
    requires std::is_enum_v<Enum>
  void value(Enum choice) {
    const auto names = names_of(choice);
    const auto index = static_cast<std::size_t>(choice);
    value(index < names.size() ? names[index] : "");
  }

  template <typename T>
  void value(const TArray<T>& items) {
    if (items.IsEmpty()) return raw("[]");
    raw("[");
    for (const T& each : items) item(each);
    close(']');
  }

  void value(const Resistances& resist);
  void value(const Data& data);
  void value(const RawJson& json);
  void value(const Credit& credit);

  template <Message T>
  void value(const T& message) {
    raw(Tuple<T> ? "[" : "{");
    if constexpr (Tuple<T>) {
      describe(message,
               [this](Key, const auto& member, const Rule&, const char*) { this->item(member); });
    } else {
      describe(message, *this);
    }
    close(Tuple<T> ? ']' : '}');
  }

  /// One member of an open object, and the comma after it. `name` needs no escaping.
  template <typename T>
  [[gnu::always_inline]] void operator()(std::string_view name, const T& member) {
    // Growing the buffer costs more than filling it, so the commonest members do that once.
    if constexpr (Is<T, int64, uint64, int32>) {
      constexpr std::size_t longest = 21;
      char* const end = write_digits(label(name, longest), member);
      *end = ',';
      return out_.SetNum(static_cast<int32>(end + 1 - out_.GetData()));
    } else if constexpr (Is<T, TArray<Id>>) {
      if (member.IsEmpty()) return void(std::copy_n("[],", 3, label(name, 3)));
    }
    label(name, 0);
    item(member);
  }
  template <Optional T>
  void operator()(std::string_view name, const T& member) {
    if (member) (*this)(name, *member);
  }

  void operator()(std::string_view name, const std::optional<Home>& home) {
    if (home) *home ? (*this)(name, **home) : (*this)(name, TArray<float>());
  }

  /// The same for describe().
  [[gnu::always_inline]] void operator()(Key key, const auto& member, const Rule& rule,
                                         const char* /*help*/) {
    if (rule.presence == Presence::Absent) return;
    if (rule.presence == Presence::OrNull && is_zero(member)) {
      (*this)(key.name, nullptr);
    } else if (rule.presence != Presence::IfSet || !is_zero(member)) {
      (*this)(key.name, member);
    }
  }

  /// Ends an object or array, in place of the comma after its last member.
  void close(char bracket) { (out_.Last() == ',' ? out_.Last() : *extend(1)) = bracket; }

 private:
  [[gnu::always_inline]] char* extend(std::size_t bytes) {
    const int32 start = out_.AddUninitialized(static_cast<int32>(bytes));
    return out_.GetData() + start;
  }
  /// Returns where the value goes, for which it makes so much room.
  [[gnu::always_inline]] char* label(std::string_view name, std::size_t room) {
    char* const start = extend(name.size() + 3 + room);
    start[0] = '"';
    std::memcpy(start + 1, name.data(), name.size());
    start[name.size() + 1] = '"';
    start[name.size() + 2] = ':';
    return start + name.size() + 3;
  }
  /// These return the end.
  static char* write_digits(char* start, int64 number);
  static char* write_digits(char* start, uint64 number);
  static char* write_digits(char* start, int32 number) {
    return write_digits(start, int64{number});
  }

  [[gnu::always_inline]] void item(const auto& given) {
    value(given);
    raw(",");
  }
  template <typename T>
  void item(const std::optional<T>& given) {
    if (given) item(*given);
  }

  Bytes& out_;
};

}  // namespace lasthit
