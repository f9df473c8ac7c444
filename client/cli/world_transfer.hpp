// A world's file, out of one server and into another.
#pragma once

#include <lasthit/client.hpp>

namespace lasthit::cli {

TArray<WorldSummary> worlds_on(const Address& server, const ClientOptions& options);

std::string download_world(Client& client, const std::string& name);
/// `request` has all but the pages.
void upload_world(Client& client, ImportWorld request, std::string_view file);

/// The target would not take the world, which goes on where it was.
class MoveRefused : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The world is locked wherever it is, until only one copy is left. So if this fails, it is enough
/// to run it again, and the std::runtime_error says so.
void move_world(const std::string& name, const Address& from, const Address& to,
                const ClientOptions& options);

}  // namespace lasthit::cli
