// A world's file, out of one server and into another.
#pragma once

#include <lasthit/client.hpp>

namespace lasthit::cli {

std::string download_world(Client& client, const std::string& name);
/// `request` has all but the pages.
void upload_world(Client& client, ImportWorld request, std::string_view file);

/// The world is locked wherever it is, until only one copy is left. So if this fails, it is enough
/// to run it again, and the std::runtime_error says so.
void move_world(const std::string& name, const Address& from, const Address& to,
                const ClientOptions& options);

}  // namespace lasthit::cli
