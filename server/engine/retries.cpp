// What a write with `once` is told when it comes again, and what is kept for that.
#include "server/engine/engine.hpp"

namespace lasthit {

const Blob* Engine::first_result(uint64 fingerprint, const Terms& terms) const {
  validate(terms.guards);
  const Once& once = terms.guards.once.value();
  const Writer* const writer = writers_.find(once.writer);
  if (writer == nullptr || once.n > writer->last) return nullptr;

  const AppliedWrite* const write = writer->find(once.n);
  const bool is_resend = write != nullptr && write->receipt.fingerprint == fingerprint;
  const bool has_result = is_resend && !write->receipt.result.empty();
  const uint64 revision_told = has_result ? write->revision : writer->revision;
  if (terms.outage != nullptr && revision_told > terms.outage->safe_revision)
    throw RpcError(terms.outage->error);
  if (has_result) return &write->receipt.result;
  if (is_resend || once.n < writer->known_from) throw stale_number(Reason::Forgotten, once);
  throw stale_number(write != nullptr ? Reason::NumberReused : Reason::NotApplied, once);
}

RpcError Engine::stale_number(Reason reason, const Once& once) const {
  const char* const fate = reason == Reason::NotApplied ? " was never applied"
                           : reason == Reason::NumberReused
                               ? " was applied to a different request"
                               : " may have been applied, but no result of it is kept";
  const uint64 last = writers_.find(once.writer)->last;
  return {reason,
          "once: " + std::to_string(once.n) + fate + "; this writer has reached " +
              std::to_string(last),
          {.path = {"once", 1}, .last = last}};
}

void Engine::keep_result(uint64 fingerprint, const Terms& terms) {
  Receipt receipt{fingerprint};
  if (result_bytes_.Num() <= limits::result_bytes) receipt.result = text_of(result_bytes_);
  result_bytes_.Reset();
  if (result_bytes_.Max() > limits::mebibyte) result_bytes_.Empty();
  if (keeps_records_) records_.extend_last(receipt);
  writers_.record(terms.guards.once.value(), MoveTemp(receipt), revision(), terms.uptime_seconds);
}

}  // namespace lasthit
