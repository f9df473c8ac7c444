// The only way to the world. Typed requests go in, and results, views, events and journal records
// come out. Live traffic and recovery both pass through here. It has no JSON, socket, clock,
// thread, log or file.
//
// All that can refuse a request comes before the world is changed, which cannot fail. So an error
// never leaves half a change. Several requests become all or nothing in a Transaction.
#pragma once

#include <set>

#include "proto/schema/hasher.hpp"
#include "proto/schema/validate.hpp"
#include "server/engine/admission.hpp"
#include "server/engine/footprint.hpp"
#include "server/engine/format_1.hpp"
#include "server/engine/record_buffer.hpp"
#include "server/engine/view.hpp"
#include "server/engine/writer_table.hpp"
#include "server/world/reads.hpp"
#include "server/world/rules/undo.hpp"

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

/// No plain row is longer as JSON.
inline constexpr int64 longest_row_bytes = 128;

/// The conditions on one request.
struct Terms {
  Guards guards;
  /// How many rows its result has room for. A write cannot be taken back, so it is held to this.
  int64 most_rows = std::numeric_limits<int64>::max();
  /// If set, any request but a status gets its error, and no refusal tells of what may be lost.
  const Outage* outage = nullptr;
  /// With `once`: the time since the start, by which idle writers are forgotten.
  double uptime_seconds = 0;
  std::optional<Id> player;  ///< If it comes from the holder of a ticket.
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
  int32 effects = 0;
  int32 walkers = 0;
  int32 paths = 0;
  uint64 changes = 0;  ///< Rises with every change that a view could show.
  uint64 events = 0;   ///< The number of the next event.
};

class Engine {
 public:
  explicit Engine(const EngineSettings& settings = {});
  ~Engine();

  /// Throws the RpcError that comes first in the protocol's order.
  template <typename Request>
  typename Request::Result execute(const Request& request, const Terms& terms = {}) {
    const auto admission = [&] { return Admission{refusal_of(request)}; };
    if constexpr (about<Request>.access == Access::Write) {
      return write(request, terms, admission, [&] { return commit(request, terms.guards.once); });
    } else {
      check(request, terms, admission);
      auto result = answer(world_, request);
      if constexpr (requires { result.epoch; }) result.epoch = epoch();
      return result;
    }
  }
  SpawnResult execute(Spawn spawn, const Terms& terms = {});
  CastResult execute(const Cast& cast, const Terms& terms = {});

  /// Why a valid request does not fit the world, if so.
  Refusal refusal_of(const auto& request) const {
    const Refusal refusal = admit(world_, request, settings_.allowance);
    return refusal ? refusal : admit_growth(growth_of(request));
  }
  /// The checks of execute alone, for a request that is no write, and that the caller carries out.
  /// `admission` is called only for a valid request.
  template <typename Request>
  void check(const Request& request, const Terms& terms, auto admission) const {
    const ListLengths lists = validate(request);
    if (terms.guards.epoch) check_epoch(terms.guards);
    check_admission(admission(), lists, about<Request>.access, terms);
  }

  /// The way of every write. A resend gets its first result. Any other is checked, and then
  /// change() gives the result, which is kept if the write has `once`.
  template <typename Request>
  typename Request::Result write(const Request& request, const Terms& terms, auto admission,
                                 auto change) {
    const ListLengths lists = validate(request);
    const std::optional<Once>& once = terms.guards.once;
    const uint64 fingerprint = once ? Hasher().add(Request::method).add(request).hash() / 2 : 0;
    if (const Blob* const first = once ? first_result(fingerprint, terms) : nullptr) {
      return read_kept<typename Request::Result>(*first, *once);
    }
    if (terms.guards.epoch) check_epoch(terms.guards);
    check_admission(admission(), lists, Access::Write, terms);
    try {
      auto result = change();
      if (once) {
        Encoder(result_bytes_).all(result);
        keep_result(fingerprint, terms);
      }
      return result;
    } catch (const std::bad_alloc&) {
      fail_in_change();
    }
  }

  /// Applies a command that has been admitted, and records it. It is for the `change` of a write.
  template <typename Command>
  typename Command::Result commit(const Command& command, const std::optional<Once>& once) {
    if constexpr (requires { command.hits; }) hits_ += command.hits.size();
    if constexpr (!Is<Command, Step, SetScript>) {
      if (is_in_transaction_) undo_.save_for(command);
    }
    auto result = world_.apply(command);
    if (settings_.allowance.memory) footprint_.note(growth_of(command));
    count_monsters();
    if constexpr (Is<Command, Step>) {
      if (once) record(RecordType::Ticks, once);
    } else {
      static_assert(about<Command>.record != 0, "a write needs a type of journal record");
      record(about<Command>.record, once, command);
    }
    return result;
  }
  /// Ends a `change` that has made its own records, or none, with one for its `once`.
  void commit(const std::optional<Once>& once) { commit(Step{0}, once); }

  /// Begins this epoch, once the world is loaded. With a rate of 0, only `step` moves the clock.
  void start(double tick_rate);
  /// One tick of the running clock.
  void tick();
  /// These two are for a new world, and leave no record: take a snapshot. The second fills it with
  /// made-up monsters.
  void seed(uint64 seed);
  void generate(int32 count, uint64 seed);
  /// False if all 32 bits are taken.
  bool declare_flag(const FString& name);

  // As one of many, in hosting.cpp.

  /// Brings a loaded world under a server's limits, before it starts.
  void host(const FString& epoch, const Allowance& allowance);
  /// Gives back its part of those.
  void retire();
  const Allowance& allowance() const { return settings_.allowance; }
  /// Whether no tick can change anything but the count.
  bool is_at_rest() const {
    return world_.effects().size() == 0 && world_.movement().size() == 0 &&
           world_.waiting_count() == 0;
  }
  /// About what it holds, its logs included.
  int64 bytes() const;
  /// For a world that is read from a stranger's file, after each record.
  bool has_outgrown(const MemoryShares& memory, std::size_t record_bytes);
  void set_tick_rate(double tick_rate);
  void allow_steps(bool are_allowed) { settings_.allowance.steps = are_allowed; }
  /// Journals bytes that mean nothing to the engine, as one of its writes.
  void note_for_store(std::string_view bytes);
  /// Those who have a connection by a ticket, or had one when the server stopped.
  const std::set<Id>& players() const { return players_; }
  void set_present(Id player, bool is_present);
  /// These three are for a new world that is made from another.
  void forget_starts() { starts_.Empty(); }
  void forget_players() { players_.clear(); }
  void forget_deaths_and_writers();
  /// What the names must be, if they are not.
  std::optional<std::string> declare_new_flags(const FlagNames& names);
  /// Brings the count of all worlds' monsters up to date. Writes do that by themselves.
  void count_monsters(int32 coming = 0) {
    if (const int32 rise = monster_count() + coming - counted_monsters_; rise != 0) {
      *settings_.allowance.all_monsters += rise;
      counted_monsters_ += rise;
    }
  }

  // What a script needs, in transactions.cpp.

  const std::string& script() const { return world_.script(); }
  uint64 draw_random() { return world_.random().next(); }
  /// Throws RpcError if it is not valid.
  void emit(const ScriptEvent& event);
  /// It leaves no record.
  void tell_of_failure(const std::string& function, const std::string& message);
  /// Those of the last tick.
  const TArray<ScriptPulse>& script_pulses() const { return world_.effects().script_pulses(); }
  /// Whether its effect has not been removed since, nor its monster killed.
  bool is_still_due(const ScriptPulse& pulse) const;
  /// Does nothing if the effect has ended.
  void delay(const ScriptPulse& pulse, int32 ticks);
  /// While the logs are held, since its event.
  const Death& death(uint64 seq) const { return world_.deaths()[seq]; }
  /// Running totals: `work` with what transactions have saved, and the searches of chasers.
  uint64 script_work() const { return work() + undo_.work(); }
  uint64 chase_searches() const { return world_.movement().searches(); }
  int32 monster_count() const { return world_.monsters().size(); }
  /// What its records and events hold for now.
  int64 pending_bytes() const { return records_.bytes() + world_.events().text_bytes(); }
  [[noreturn]] static void fail_in_change();

  // What follows the world as it changes. Each takes a request that has been checked.

  View open_view(const Subscribe& request) { return {world_, request}; }
  std::unique_ptr<EventReader> follow_events(const SubscribeEvents& request) {
    return std::make_unique<EventReader>(world_.events(), request.ids, request.kinds);
  }
  uint64 data_revision() const { return world_.data_revision(); }
  void drop_read_events() { world_.events().drop_read(); }
  DeathPage deaths(uint64 after, uint64 up_to) const {
    return world_.deaths().page(after, up_to, limits::count);
  }
  TArray<ViewRow> sample(int32 most, const RowFields& fields) const {
    return sample_of(world_, most, fields);
  }
  void copy_living(const PlainArrays& out) const { lasthit::copy_living(world_, out); }
  TArray<Path> paths(int32 most_points) const { return paths_of(world_, most_points); }

  /// From now on each change leaves a record.
  void keep_records();
  /// Whether take_records has any to give, and whether those tell of more than idle ticks.
  bool has_records() const {
    return keeps_records_ && (records_.size() > 0 || recorded_tick_ != now());
  }
  bool has_writes() const { return records_.size() > 0; }
  /// Hands over the records that lead to the world as it is now, its tick included.
  void take_records(const RecordSink& sink);
  /// Hands over the whole world as a snapshot's records.
  void save(const RecordSink& sink) const;
  /// These two take a snapshot's records, and then a journal's. They throw BadRecord.
  void restore(Record& record);
  void replay(Record& record);
  /// Runs the ticks that no record tells of.
  void run_to(Tick tick) { world_.run_to(tick); }

  /// For tests of the world's insides. `./dev lint` keeps the rest of the server from it.
  const World& world() const { return world_; }
  Tick now() const { return world_.tick(); }
  /// See World::work.
  uint64 work() const { return world_.work(); }
  int32 k() const { return settings_.k; }
  uint64 heap_refills() const { return world_.monsters().ranking().refills(); }
  const FlagNames& flag_names() const { return world_.monsters().flags().names(); }
  const WriterTable& writers() const { return writers_; }
  const FString& epoch() const { return settings_.epoch; }
  /// The newest starts, oldest first.
  const TArray<Start>& starts() const { return starts_; }
  /// That of the last start, if the world has one stored.
  std::optional<double> tick_rate() const { return tick_rate_; }
  uint64 hits() const { return hits_; }
  /// How many writes have been given their first result again.
  uint64 resends() const { return resends_; }
  uint64 revision() const { return writes_ + world_.tick(); }
  Progress progress() const;

 private:
  friend class RecordGroup;
  friend class HeldLogs;
  friend class Transaction;

  ListLengths validate(const auto& message) const {
    return Validator(flag_names()).validate(message);
  }
  Refusal admit_growth(const Growth& growth) const;
  void check_epoch(const Guards& guards) const;
  void check_admission(const Admission& own, const ListLengths& lists, Access access,
                       const Terms& terms) const;

  // Retries, in retries.cpp.

  /// Null if the number is new. Throws if it is not, and has no result to give.
  const Blob* first_result(uint64 fingerprint, const Terms& terms) const;
  template <typename Result>
  Result read_kept(const Blob& bytes, const Once& once) try {
    auto result = Decoder(bytes, format_version).read<Result>();
    ++resends_;
    return result;
  } catch (const BadRecord&) {
    throw stale_number(Reason::Forgotten, once);
  }
  RpcError stale_number(Reason reason, const Once& once) const;
  /// Keeps `result_bytes_`, and adds them to the write's record.
  void keep_result(uint64 fingerprint, const Terms& terms);

  // Stored history, in load.cpp.

  /// Reads what a client could have sent, and nothing else.
  template <typename T>
  T read_valid(Record& record) const;
  void restore_start(const SnapshotStart& start, Tick tick);
  void replay_command(Record& record);
  void apply(const EpochStart& start);
  void apply(const ScriptEvent& event);
  void apply(const PulseDelay& delay);
  void apply(const PlayerPresence& presence);
  CheckValue check_value() const;

  void record(auto type, const std::optional<Once>& once, const auto&... values) {
    ++writes_;
    if (keeps_records_) append_record(type, once, values...);
  }
  void append_record(auto type, const std::optional<Once>& once, const auto&... values) {
    recorded_tick_ = world_.tick();
    records_.add(type, recorded_tick_, once, values...);
  }

  EngineSettings settings_;
  World world_;
  Undo undo_{world_};
  bool is_in_transaction_ = false;
  /// Those that scripts have spawned since this tick's pulses, which were meant for an earlier
  /// life.
  TSet<Id> newcomers_;
  TArray<Id> spawned_in_call_;
  mutable Footprint footprint_{world_};
  int32 counted_monsters_ = 0;
  std::set<Id> players_;
  WriterTable writers_;
  Bytes result_bytes_;
  TArray<Start> starts_;
  std::optional<double> tick_rate_;
  uint32 replayed_rules_ = rules_version;  ///< Those of the records that are being replayed.
  uint64 writes_ = 0;
  uint64 hits_ = 0;
  uint64 resends_ = 0;

  bool keeps_records_ = false;
  Tick recorded_tick_ = 0;
  uint64 checked_revision_ = 0;
  RecordBuffer records_;
};

}  // namespace lasthit
