// Values to bytes and back. An integer is a LEB128 varint, a float its four bytes, text and a list
// a count and the items, and an optional a 0, or a 1 and the value. A struct is what its `layout`
// in layouts.hpp says, which one function states for both directions.
#pragma once

#include <lasthit/proto/limits.hpp>
#include <stdexcept>

#include "server/store/layouts.hpp"

namespace lasthit {

class Encoder {
 public:
  /// Appends to `out`, which must be left alone until this is destroyed.
  explicit Encoder(TArray<char>& out) : out_(&out), next_(out.GetData() + out.Num()), end_(next_) {}
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { out_->SetNum(used()); }

  void all(const auto&... values) { (write(values), ...); }
  /// What a decoded struct must satisfy.
  void require(bool /*holds*/) {}

 private:
  int32 used() const { return static_cast<int32>(next_ - out_->GetData()); }
  void make_room(int32 bytes) {
    if (end_ - next_ >= bytes) [[likely]] {
      return;
    }
    const int32 at = used();
    out_->AddUninitialized(bytes + 1'024);
    next_ = out_->GetData() + at;
    end_ = out_->GetData() + out_->Num();
  }
  void raw(const void* bytes, int32 count) {
    make_room(count);
    FMemory::Memcpy(next_, bytes, static_cast<std::size_t>(count));
    next_ += count;
  }

  void write(std::integral auto number) {
    make_room(10);
    char* at = next_;
    auto rest = static_cast<uint64>(number);
    for (; rest >= 0x80; rest >>= 7) *at++ = static_cast<char>(rest | 0x80);
    *at++ = static_cast<char>(rest);
    next_ = at;
  }
  void write(float number) { raw(&number, sizeof number); }
  void write(const FString& text) {
    write(text.Len());
    raw(*text, text.Len());
  }
  template <typename T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <typename T>
  void write(const TArray<T>& items) {
    write(items.Num());
    for (const T& item : items) write(item);
  }
  template <typename T>
    requires std::is_aggregate_v<T>
  void write(const T& value) {
    layout(value, *this);
  }

  TArray<char>* out_;
  char* next_;
  char* end_;
};

/// A record whose checksum holds, but which no server would have written.
struct BadRecord : std::runtime_error {
  BadRecord() : std::runtime_error("the record makes no sense") {}
};

/// Throws BadRecord.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  T read() {
    T value{};
    read(value);
    return value;
  }
  void all(auto&... values) { (read(values), ...); }
  static void require(bool holds) {
    if (!holds) throw BadRecord();
  }
  void finish() const { require(rest_.empty()); }

 private:
  std::string_view take(std::size_t bytes) {
    require(bytes <= rest_.size());
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(bytes);
    return taken;
  }

  /// No stored integer is negative.
  template <std::integral T>
  void read(T& number) {
    uint64 value = 0;
    for (int shift = 0, more = 1; more != 0; shift += 7) {
      require(shift < 63);
      const auto byte = static_cast<uint8>(take(1)[0]);
      value |= uint64{byte & 0x7FU} << shift;
      more = byte >> 7;
    }
    require(value <= static_cast<uint64>(std::numeric_limits<T>::max()));
    number = static_cast<T>(value);
  }
  void read(float& number) { std::memcpy(&number, take(sizeof number).data(), sizeof number); }
  void read(FString& text);
  template <typename T>
  void read(std::optional<T>& value) {
    if (read<bool>()) value = read<T>();
  }
  template <typename T>
  void read(TArray<T>& items) {
    for (auto left = read<uint32>(); left > 0; --left) items.Add(read<T>());
  }
  template <typename T>
    requires std::is_aggregate_v<T>
  void read(T& value) {
    layout(value, *this);
  }

  std::string_view rest_;
};

}  // namespace lasthit
