#include "server/host/pages.hpp"

#include "proto/codec/base64.hpp"
#include "server/host/directory.hpp"

namespace lasthit {
namespace {

std::string key_for(const auto& request) {
  return std::string(request.method) + " " + request.name;
}

RpcError no_transfer() {
  return {Reason::NoTransfer,
          "this connection is not at that place in that file; start again from offset 0",
          {{"offset"}}};
}

void write_page(Call& call, Tick tick, int64 offset) {
  const std::string& file = call.transfer.file;
  if (offset >= std::ssize(file)) throw no_transfer();
  const std::string_view page =
      std::string_view(file).substr(static_cast<std::size_t>(offset), limits::page_bytes);
  call.result.value(ExportWorldResult{tick, std::ssize(file), to_base64(page)});
  if (offset + std::ssize(page) == std::ssize(file)) call.transfer = {};
}

/// For a page that the directory has nothing to do with, but to tell its tick.
void finish_with_tick(Call& call, std::function<void(Call&, Tick)> finish) {
  call.errand = [finish = MoveTemp(finish)](Directory& directory, const Done& done) {
    done({[finish, tick = directory.default_one()->told().moment.tick](Call& its) {
      finish(its, tick);
    }});
  };
}

}  // namespace

void export_page(const ExportWorld& request, Call& call) {
  if (request.offset > 0) {
    if (call.transfer.key != key_for(request)) throw no_transfer();
    return finish_with_tick(
        call, [request](Call& its, Tick tick) { write_page(its, tick, request.offset); });
  }
  call.transfer = {};
  call.errand = [request, guards = call.terms.guards](Directory& directory, const Done& done) {
    directory.export_file(request, guards, done, [request](Call& its, Tick tick, std::string file) {
      its.transfer = {key_for(request), MoveTemp(file)};
      write_page(its, tick, 0);
    });
  };
}

void import_page(ImportWorld& request, Call& call) {
  Validator(call.world->engine().flag_names()).validate(request);
  const std::optional<std::string> page = from_base64(std::exchange(request.bytes, {}));
  if (!page) throw RpcError(Reason::BadValue, "bytes must be Base64", {{"bytes"}});
  if (request.offset + std::ssize(*page) > request.size)
    throw RpcError(Reason::ConflictingParameters, "bytes run past size", {{"bytes"}});
  if (const MemoryShares memory = call.world->worker().settings().world_memory();
      request.size > memory.bytes)
    throw memory.refusal();
  FileInTransit& transfer = call.transfer;
  if (request.offset == 0) transfer = {key_for(request)};
  if (transfer.key != key_for(request) || request.offset != std::ssize(transfer.file))
    throw no_transfer();
  transfer.file += *page;
  if (std::ssize(transfer.file) < request.size) {
    return finish_with_tick(call, [](Call& its, Tick tick) {
      its.result.value(ImportWorldResult{tick, std::ssize(its.transfer.file)});
    });
  }
  call.errand = [request, guards = call.terms.guards,
                 file = std::make_shared<std::string>(std::exchange(transfer, {}).file)](
                    Directory& directory, const Done& done) {
    directory.import_file(request, guards, file, done);
  };
}

}  // namespace lasthit
