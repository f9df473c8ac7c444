#include "proto/codec/short_forms.hpp"

#include <fmt/ranges.h>

#include "proto/schema/bad_member.hpp"

namespace lasthit {

void add_single_hit(const SingleHit& single, bool is_listed, TArray<Hit>& hits) {
  if (!single.id && !single.amount) {
    if (!is_listed)
      throw BadMember(Reason::MissingParameter, "is required, or else id and amount", "hits");
    return;
  }
  if (is_listed)
    throw BadMember(Reason::ConflictingParameters, "cannot go with id or amount", "hits");
  if (!single.id || !single.amount)
    throw BadMember(Reason::MissingParameter, "is required", single.id ? "amount" : "id");
  hits.Add({*single.id, *single.amount});
}

void add_flag(std::string_view name, const FlagNames& known, FlagNames& names) {
  const FString trimmed = FString(name).TrimStartAndEnd();
  if (trimmed != "None") names.AddUnique(check_flag(trimmed, known));
}

FlagNames flags_in(std::string_view text, const FlagNames& known) {
  FlagNames names;
  if (text.find_first_not_of(' ') == std::string_view::npos) return names;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("|,", start), text.size());
    add_flag(text.substr(start, end - start), known, names);
    start = end + 1;
  }
  return names;
}

std::string shapes_of(const Outline& tuple) {
  TArray<std::string> shapes;
  for (std::size_t size = tuple.required; size <= tuple.size; ++size) {
    shapes.Add(fmt::format("[{}]", fmt::join(std::span(tuple.names).first(size), ", ")));
  }
  return fmt::format("{}", fmt::join(shapes, " or "));
}

}  // namespace lasthit
