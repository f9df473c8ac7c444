// nlohmann's event parser keeps the text of numbers, does not recurse, and can be asked where it
// is. simdjson, which reads the protocol, tells no line for an error.
#include "client/cli/roster/json_records.hpp"

#include <nlohmann/json.hpp>

#include "client/cli/roster/columns.hpp"
#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

using Json = nlohmann::json;

/// An iterator that shortens the text as the parser reads it.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return rest->front(); }
  Cursor& operator++() {
    rest->remove_prefix(1);
    return *this;
  }
  /// Only ever asked of the end.
  bool operator==(const Cursor& /*end*/) const { return rest->empty(); }

  std::string_view* rest;
};

/// The library's message, without its own code and place.
std::string cause_of(const Json::exception& error) {
  const std::string_view message = error.what();
  const std::size_t dash = message.find(" - ");
  const std::size_t start = dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3;
  return std::string(message.substr(start, 200));
}

class ObjectReader final : public Json::json_sax_t {
 public:
  ObjectReader(std::string_view text, const RowVisitor& visit)
      : rest_(text), counted_to_(text.data()), visit_(visit) {}

  void read() {
    while (!(rest_ = trim_start(rest_)).empty()) {
      if (rest_.starts_with("//")) {
        take_line(rest_);
      } else {
        Json::sax_parse(Cursor{&rest_}, Cursor{&rest_}, this, Json::input_format_t::json,
                        /*strict=*/false, /*ignore_comments=*/true);
      }
    }
  }

  bool null() override {
    if (place_ != Place::Object) return scalar("null");
    names_.Pop();
    record_.cells.Pop();
    return true;
  }
  bool boolean(bool truth) override { return scalar(truth ? "true" : "false"); }
  bool number_integer(int64_t number) override { return scalar(std::to_string(number)); }
  bool number_unsigned(uint64_t number) override { return scalar(std::to_string(number)); }
  bool number_float(double /*rounded*/, const std::string& text) override { return scalar(text); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }

  bool string(std::string& text) override {
    if (place_ != Place::Object) return scalar('"' + text + '"');
    record_.cells.Last().text = text;
    record_.cells.Last().form = CellSyntax::JsonString;
    return true;
  }

  bool key(std::string& name) override {
    if (place_ == Place::Nested) return scalar('"' + name + "\":");
    names_.Add(name);
    record_.cells.Add({.line = line(), .form = CellSyntax::JsonText});
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (place_ != Place::Outside) return open("{");
    place_ = Place::Object;
    forget_members();
    record_.line = line();
    return true;
  }

  bool end_object() override {
    if (place_ == Place::Nested) return close('}');
    place_ = Place::Outside;
    if (wrapped_ && !in_list_) {
      refuse_other_lists();
      wrapped_ = false;
    } else {
      visit_(names_, record_);
    }
    forget_members();
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    const bool wraps = place_ == Place::Object && same_name(names_.Last(), "monsters") && !has_hp();
    if (in_list_ || (place_ != Place::Outside && !wraps)) return open("[");
    if (wraps) refuse_other_lists();
    in_list_ = true;
    wrapped_ = wraps;
    place_ = Place::Outside;
    return true;
  }

  bool end_array() override {
    if (place_ == Place::Nested) return close(']');
    in_list_ = false;
    if (wrapped_) place_ = Place::Object;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string near = names_.IsEmpty() ? "" : " after key " + excerpt(names_.Last());
    throw BadFile(line(), "bad JSON" + near + ": " + cause_of(error));
  }

 private:
  enum class Place : uint8 { Outside, Object, Nested };

  /// The line of the last byte read.
  int32 line() {
    const char* const last = std::max(counted_to_, rest_.data() - 1);
    line_ += count_line_ends({std::exchange(counted_to_, last), last});
    return line_;
  }

  bool has_hp() const {
    return names_.ContainsByPredicate(
        [](const std::string& name) { return gives_hp(field_claimed(name, {})); });
  }

  /// Objects beside those of `monsters` may be monsters too, and must not be lost in silence.
  void refuse_other_lists() const {
    for (int32 place = 0; place < names_.Num(); ++place) {
      const InputCell& cell = record_.cells[place];
      if (cell.form != CellSyntax::JsonText || !cell.text.starts_with("[{")) continue;
      throw BadFile(cell.line, "key " + excerpt(names_[place]) +
                                   " holds a list beside 'monsters'; join the two, or remove it");
    }
  }

  void forget_members() {
    names_.Reset();
    record_.cells.Reset();
  }

  /// Adds to the text of the member in hand.
  bool scalar(std::string_view piece) {
    if (place_ == Place::Outside) {
      throw BadFile(line(), "expected an object for each monster, not " + excerpt(piece));
    }
    std::string& text = record_.cells.Last().text;
    if (!text.empty() && text.back() != '[' && text.back() != '{' && text.back() != ':') {
      text += ',';
    }
    text += piece;
    return true;
  }

  bool open(std::string_view bracket) {
    scalar(bracket);
    place_ = Place::Nested;
    ++nesting_;
    return true;
  }

  bool close(char bracket) {
    record_.cells.Last().text += bracket;
    if (--nesting_ == 0) place_ = Place::Object;
    return true;
  }

  std::string_view rest_;
  const char* counted_to_;
  int32 line_ = 1;
  const RowVisitor& visit_;
  Place place_ = Place::Outside;
  int64 nesting_ = 0;     ///< Brackets open within a member's value.
  bool in_list_ = false;  ///< Within the array of monsters.
  bool wrapped_ = false;  ///< That array is a member of an object, which is no monster itself.
  Names names_;
  InputRow record_;
};

}  // namespace

void read_objects(std::string_view text, const RowVisitor& visit) {
  ObjectReader(text, visit).read();
}

}  // namespace lasthit::cli::roster
