#include "client/cli/roster/delimited.hpp"

#include <algorithm>
#include <optional>

#include "client/cli/roster/problems.hpp"
#include "client/cli/roster/whitespace.hpp"

namespace lasthit::cli::roster {
namespace {

/// Takes `text`, which starts just inside a quote, past the closing one. Nothing if there is none.
std::optional<std::string> take_quoted(std::string_view& text) {
  std::string content;
  for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
    content += text.substr(0, quote);
    text.remove_prefix(quote + 1);
    if (!text.starts_with('"')) return content;
    content += '"';
    text.remove_prefix(1);
  }
  return std::nullopt;
}

}  // namespace

bool DelimitedText::next(InputRow& row) {
  while (!rest_.empty()) {
    read_row(row);
    if (!std::ranges::all_of(row.cells, is_blank)) return true;
  }
  return false;
}

void DelimitedText::read_row(InputRow& row) {
  row.line = line_;
  row.cells.Reset();
  row.cells.Add(read_cell());
  while (rest_.starts_with(delimiter_)) {
    rest_.remove_prefix(1);
    row.cells.Add(read_cell());
  }
  take_line(rest_);
  ++line_;
}

InputCell DelimitedText::read_cell() {
  const std::string_view bare = bare_cell(rest_);
  const std::string_view trimmed = trim(bare);
  if (trimmed.starts_with('"')) {
    std::string_view after = rest_.substr(bare.find('"') + 1);
    std::optional<std::string> content = take_quoted(after);
    const std::string_view tail = bare_cell(after);
    if (content && trim(tail).empty()) {
      rest_ = after.substr(tail.size());
      const int32 line = std::exchange(line_, line_ + count_line_ends(*content));
      return {std::move(*content), line, CellSyntax::Quoted};
    }
    // Quotes that close within a longer cell, as in `"Big" Bob`, are part of its text.
    if (!content || rest_.size() - after.size() > bare.size()) {
      throw BadFile(line_, "the quote that opens " + excerpt(trimmed) + " is not closed");
    }
  }
  rest_.remove_prefix(bare.size());
  return {std::string(trimmed), line_, CellSyntax::Bare};
}

std::string_view DelimitedText::bare_cell(std::string_view text) const {
  const auto ends_cell = [&](char byte) {
    return byte == delimiter_ || byte == '\r' || byte == '\n';
  };
  return {text.begin(), std::ranges::find_if(text, ends_cell)};
}

bool is_blank(const InputCell& cell) { return trim_start(cell.text).empty(); }

}  // namespace lasthit::cli::roster
