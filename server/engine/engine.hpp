// The only way to the world. Typed requests go in, and results and journal records come out. Live
// traffic and recovery both pass through here. It has no JSON, socket, clock, thread, log or file.
//
// All that can refuse a request comes before the world is changed, which cannot fail. So an error
// never leaves half a change.
#pragma once

#include "proto/schema/validate.hpp"
#include "server/engine/admission.hpp"
#include "server/engine/records.hpp"
#include "server/engine/writer_table.hpp"
#include "server/world/reads.hpp"

namespace lasthit {

struct EngineSettings {
  int32 k = 100;
  Allowance allowance;
  FString epoch;
};

/// The journal has failed, and may lack what came after `safe_revision`.
struct Outage {
  RpcError error;
  uint64 safe_revision = 0;
};

/// The conditions on one request.
struct Terms {
  Guards guards;
  /// How many rows its result has room for. A write cannot be taken back, so it is held to this.
  int64 most_rows = std::numeric_limits<int64>::max();
  /// If set, any request but a status gets its error, and no refusal tells of what may be lost.
  const Outage* outage = nullptr;
};

/// Whether a request fits the world, and the most rows that it returns beyond its lists' items.
struct Admission {
  Refusal refusal;
  int32 rows = 0;
};

/// How far the world has come.
struct Progress {
  uint64 revision = 0;  ///< Rises with every write and every tick.
  Moment moment;
  int32 living = 0;
  int32 waiting = 0;
};

RpcError reply_too_long();

class Engine {
 public:
  explicit Engine(const EngineSettings& settings = {}) : settings_(settings), world_(settings.k) {}

  /// Throws the RpcError that comes first in the protocol's order.
  template <typename Request>
  typename Request::Result execute(const Request& request, const Terms& terms = {}) {
    check(request, terms, [&] { return Admission{admit(world_, request, settings_.allowance)}; });
    if constexpr (about<Request>.access == Access::Write) {
      return commit(request, terms.guards.once);
    } else {
      auto result = answer(world_, request);
      if constexpr (requires { result.epoch; }) result.epoch = epoch();
      return result;
    }
  }
  SpawnResult execute(Spawn spawn, const Terms& terms = {});
  CastResult execute(const Cast& cast, const Terms& terms = {});

  /// The checks of execute alone, for a request that the caller carries out. `own` gives the
  /// Admission, and is called only for a valid request.
  template <typename Request>
  void check(const Request& request, const Terms& terms, auto own) const {
    const ListLengths lists = validate(request);
    if (terms.guards.once || terms.guards.epoch) check_guards(terms);
    check_admission(own(), lists, about<Request>.access, terms);
  }

  /// One tick of the running clock.
  void tick() { commit(Step{}, {}); }
  /// Fills an empty world with made-up monsters. It leaves no record: take a snapshot.
  void generate(int32 count, uint64 seed);
  /// False if all 32 bits are taken.
  bool declare_flag(const FString& name);

  /// Keeps the combat log from this event on. Without a number, there is no log.
  void keep_events_from(std::optional<uint64> number) { world_.keep_events_from(number); }

  /// From now on each change leaves a record.
  void keep_records();
  /// Hands over the records that lead to the world as it is now, its tick included.
  void take_records(const RecordSink& sink);
  /// Hands over the whole world as a snapshot's records.
  void save(const RecordSink& sink) const;
  /// These two take a snapshot's records, and then a journal's. They throw BadRecord.
  void restore(Record& record);
  void replay(Record& record);
  /// Runs the ticks that no record tells of.
  void run_to(Tick tick) { world_.run_to(tick); }

  const World& world() const { return world_; }
  const FlagNames& flag_names() const { return world_.monsters().flags().names(); }
  const WriterTable& writers() const { return writers_; }
  const FString& epoch() const { return settings_.epoch; }
  uint64 hits() const { return hits_; }
  uint64 revision() const { return writes_ + world_.tick(); }
  Progress progress() const;

 private:
  ListLengths validate(const auto& message) const {
    return Validator(flag_names()).validate(message);
  }
  void check_guards(const Terms& terms) const;
  void check_admission(const Admission& own, const ListLengths& lists, Access access,
                       const Terms& terms) const;
  /// Reads what a client could have sent, and nothing else.
  template <typename T>
  T read_valid(Record& record) const;

  template <typename Command>
  typename Command::Result commit(const Command& command, const std::optional<Once>& once) try {
    if constexpr (requires { command.hits; }) hits_ += command.hits.size();
    auto result = world_.apply(command);
    if constexpr (Is<Command, Step>) {
      if (once) record(RecordType::Ticks, once);
    } else {
      static_assert(about<Command>.record != 0, "a write needs a type of journal record");
      record(about<Command>.record, once, command);
    }
    if (once) writers_.record(*once, revision());
    return result;
  } catch (const std::bad_alloc&) {
    // Elsewhere a lack of memory costs one connection. Half a change must never be served.
    throw std::runtime_error("out of memory in the middle of a change; lower --max-monsters");
  }

  void record(auto type, const std::optional<Once>& once, const auto&... values) {
    ++writes_;
    if (keeps_records_) append_record(type, once, values...);
  }
  void append_record(auto type, const std::optional<Once>& once, const auto&... values) {
    recorded_tick_ = world_.tick();
    Encoder(records_).all(type, recorded_tick_, once, values...);
    record_ends_.Add(records_.size());
  }

  EngineSettings settings_;
  World world_;
  WriterTable writers_;
  uint64 writes_ = 0;
  uint64 hits_ = 0;

  bool keeps_records_ = false;
  Tick recorded_tick_ = 0;
  Bytes records_;
  TArray<std::size_t> record_ends_;
};

}  // namespace lasthit
