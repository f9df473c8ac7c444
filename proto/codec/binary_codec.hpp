// Values to bytes and back, for the data folder. An integer is a LEB128 varint, and only an int16
// or an int32, which is taken as unsigned, may be negative. A float or a double is its own bytes;
// text, a blob and a list are a count and the items; an optional is a 0, or a 1 and the value; and
// a variant is the index of its type and the value. A Packed message is a count and that many of
// its members. Any other message is a tag and a value for each member that is not zero or empty,
// and then a 0. A list of hits is a count, the widths in bytes of an id, an amount and a source,
// and those three for each hit. There a source is one more than it is, and 0 is none.
#pragma once

#include <stdexcept>

#include "proto/codec/bytes.hpp"
#include "proto/schema/outline.hpp"

namespace lasthit {

/// A Key that must have its tag, so that storing a member with none fails to compile.
struct StoredKey : Key {
  constexpr StoredKey(const char* text, uint8 number) : Key(text, number) {}
};

/// Bytes of any kind, where text would have to be UTF-8.
struct Blob : std::string {
  using std::string::basic_string;
  using std::string::operator=;
};

class Encoder {
 public:
  /// Appends to `out`, which must be left alone until this is destroyed.
  explicit Encoder(Bytes& out) : out_(&out), next_(out.GetData() + out.Num()), end_(next_) {}
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { out_->SetNum(used()); }

  void all(const auto&... values) { (write(values), ...); }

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
  void varint(uint64 rest) {
    make_room(10);
    char* at = next_;
    for (; rest >= 0x80; rest >>= 7) *at++ = static_cast<char>(rest | 0x80);
    *at++ = static_cast<char>(rest);
    next_ = at;
  }

  void write(const TArray<Hit>& hits);

  template <typename T>
  void write(const T& value) {
    if constexpr (Is<T, int16, int32>) {
      varint(static_cast<std::make_unsigned_t<T>>(value));
    } else if constexpr (std::integral<T> || std::is_enum_v<T>) {
      varint(static_cast<uint64>(value));
    } else if constexpr (std::floating_point<T>) {
      raw(&value, sizeof value);
    } else if constexpr (Text<T> || Is<T, Blob, std::string_view>) {
      const std::string_view bytes = value;
      write(bytes.size());
      raw(bytes.data(), static_cast<int32>(bytes.size()));
    } else if constexpr (Variant<T>) {
      std::visit([&](const auto& held) { this->all(value.index(), held); }, value);
    } else if constexpr (Optional<T>) {
      write(value.has_value());
      if (value) write(*value);
    } else if constexpr (Array<T>) {
      write(value.Num());
      for (const auto& item : value) write(item);
    } else if constexpr (Packed<T>) {
      write_packed(value);
    } else {
      static_assert(outline_of<T>.size > 0);
      describe(value, [this](StoredKey key, const auto& member, const Rule&, const char*) {
        if (key.tag != Key::unstored && !is_zero(member)) this->all(key.tag, given(member));
      });
      varint(0);
    }
  }

  [[gnu::flatten]] void write_packed(const auto& tuple) {
    int32 count = 0;
    describe(tuple, [&, at = 0](Key, const auto& member, const Rule&, const char*) mutable {
      if (++at, !is_zero(member)) count = at;
    });
    write(count);
    describe(tuple, [&](Key, const auto& member, const Rule&, const char*) {
      if (count-- > 0) this->write(given(member));
    });
  }

  /// A member's presence is told by its tag or its place, so an optional one is written bare.
  template <typename T>
  static const auto& given(const T& member) {
    if constexpr (Optional<T>) {
      return *member;
    } else {
      return member;
    }
  }

  Bytes* out_;
  char* next_;
  char* end_;
};

/// A record whose checksum holds, but which this server cannot have written.
struct BadRecord : std::runtime_error {
  explicit BadRecord(const std::string& why = "the record makes no sense")
      : std::runtime_error(why) {}
};

/// Throws BadRecord. In format 1, a message is what `read_format_1(message, decoder)` reads.
class Decoder {
 public:
  Decoder(std::string_view bytes, uint32 format) : rest_(bytes), format_(format) {}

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
  /// A Blob, without a copy.
  std::string_view blob() { return take(read<uint32>()); }
  uint32 format() const { return format_; }
  bool is_finished() const { return rest_.empty(); }
  void finish() const { require(is_finished()); }

 private:
  std::string_view take(std::size_t bytes);
  uint64 varint(uint64 most);
  std::string_view text();
  std::string_view json();
  void read_table(TArray<Hit>& hits);

  template <typename T>
  void read(T& value) {
    if constexpr (Is<T, int16, int32>) {
      value = static_cast<T>(read<std::make_unsigned_t<T>>());
    } else if constexpr (std::integral<T>) {
      value = static_cast<T>(varint(std::numeric_limits<T>::max()));
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(read<std::underlying_type_t<T>>());
    } else if constexpr (std::floating_point<T>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else if constexpr (Is<T, Blob>) {
      value = blob();
    } else if constexpr (Text<T>) {
      value = T(Is<T, RawJson> ? json() : text());
    } else if constexpr (Variant<T>) {
      require(fill_variant(
          value, [stored = read<uint8>()]<typename>(std::size_t index) { return index == stored; },
          [this](auto& held) { this->read(held); }));
    } else if constexpr (Optional<T>) {
      if (read<bool>()) read(value.emplace());
    } else if constexpr (Array<T>) {
      if constexpr (Is<T, TArray<Hit>>) {
        if (format_ >= 3) return read_table(value);
      }
      for (auto left = read<uint32>(); left > 0; --left) read(value[value.Emplace()]);
    } else if (format_ == 1) {
      read_format_1(value, *this);
    } else if constexpr (Packed<T>) {
      auto left = static_cast<int32>(varint(outline_of<T>.size));
      describe(value, [&](Key, auto& member, const Rule&, const char*) {
        this->read_member(member, left-- > 0);
      });
    } else {
      read_tagged(value);
    }
  }

  void read_tagged(auto& message) {
    auto tag = read<uint8>();
    describe(message, [&](StoredKey key, auto& member, const Rule&, const char*) {
      const bool is_there = tag != 0 && tag == key.tag;
      this->read_member(member, is_there);
      if (is_there) tag = read<uint8>();
    });
    if (tag != 0) {
      throw BadRecord("the record has the unknown tag " + std::to_string(tag) +
                      "; a newer server may have written it");
    }
  }

  template <typename T>
  void read_member(T& member, bool is_there) {
    if (!is_there) {
      member = T();
    } else if constexpr (Optional<T>) {
      read(member.emplace());
    } else {
      read(member = T());
    }
  }

  std::string_view rest_;
  uint32 format_;
};

}  // namespace lasthit
