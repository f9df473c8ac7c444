// A command's options, derived from the description of its request.
//
// Each member has a flag: its name, with hyphens. The members of a nested message stand beside its
// owner's, and a list of messages is given one item. If a nested message is optional, its first
// member takes its name, as in `--near X,Y`, and the others need that flag. Its `id` and `flags`
// would pass for a filter's, so they are `--near-id` and `--effect-flags`. The members of an order
// stand beside the monster's.
#pragma once

#include "client/cli/command.hpp"
#include "proto/schema/bad_member.hpp"
#include "proto/schema/method_table.hpp"

namespace lasthit::cli {

/// Fills in what `own` leaves out: the name, the summary and the options. An option of its own
/// replaces the derived one of that name, and a positional replaces its flag, as ID does --ids.
Command derive_command(RequestPointer defaults, Command own);
/// Throws UsageError.
void read_request(const Arguments& arguments, RequestPointer request);

/// Makes the member false if the switch `opposite` is given. `flag` is the one that makes it true.
void read_opposite(const Arguments& arguments, const std::string& flag, const std::string& opposite,
                   std::optional<bool>& member);
/// The members of an order, and `--nearest` with a filter.
TArray<Option> order_options();
Go read_order(const Arguments& arguments);

template <typename Request>
Request read_request(const Arguments& arguments) {
  Request request;
  read_request(arguments, &request);
  return request;
}

template <typename Request>
Command command_for(Command own) {
  Request defaults;
  return derive_command(&defaults, std::move(own));
}

/// For a command that only sends its request, and shows the result.
template <typename Request>
Command command_for(void (*show)(const Console&, const typename Request::Result&), Command own) {
  own.run = [show](const Arguments& arguments, Console& console) {
    console.run(read_request<Request>(arguments), show);
  };
  return command_for<Request>(std::move(own));
}

inline const Option fields_option{
    "--fields", "NAMES", "Show these beside the id: data.NAME, " + one_of(row_field_names)};
inline const Option one_id{"ID", "", "The monster", Occurs::Required};
inline const Option many_ids{"ID", "", "The monsters", Occurs::OneOrMore};

}  // namespace lasthit::cli
