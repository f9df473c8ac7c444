// The server's worlds by name, and its tickets. It lives on the default world's thread, where every
// request about those is carried out in turn, as a write or a read of the default world. So it
// needs no lock, and that world keeps its `once`. No outcome is given before the disk has what it
// tells of.
#pragma once

#include "server/host/gather.hpp"
#include "server/host/ticket_table.hpp"
#include "server/rpc/call.hpp"
#include "server/store/world_maker.hpp"

namespace lasthit {

class Directory {
 public:
  /// Hands the store's worlds to the workers. The store may be null.
  Directory(TArray<Worker*> workers, const WorldHandle& default_one, Store* store);

  /// Null if there is none.
  WorldHandle find(const std::string& name) const;
  const WorldHandle& default_one() const { return default_; }
  /// Both null if no ticket in force has this token.
  std::pair<TicketHandle, WorldHandle> find_ticket(std::string_view token) const;
  int32 ticket_count() const { return tickets_.size(); }

  void run(const Errand& errand, const Done& done);
  void disk_progressed();
  void each_second();

  // For errands.

  void carry_out(const UseWorld& request, const Guards& guards, const Done& done);
  void carry_out(const ListWorlds& request, const Guards& guards, const Done& done);
  void carry_out(const DropWorld& request, const Guards& guards, const Done& done);
  void carry_out(const SetWorld& request, const Guards& guards, const Done& done);
  void carry_out(const LockWorld& request, const Guards& guards, const Done& done);
  void save(const Done& done);
  void issue(const IssueTicket& request, const WorldHandle& world, const Done& done);
  void revoke(const RevokeTickets& request, const WorldHandle& world, const Done& done);

  // Those that make a world or a file, in new_worlds.cpp.

  void carry_out(const CreateWorld& request, const Guards& guards, const Done& done);
  void carry_out(const SeekWorld& request, const Guards& guards, const Done& done);
  /// `on_file` finishes the request.
  void export_file(const ExportWorld& request, const Guards& guards, const Done& done,
                   std::function<void(Call&, Tick, std::string)> on_file);
  void import_file(const ImportWorld& request, const Guards& guards,
                   const std::shared_ptr<std::string>& file, const Done& done);

 private:
  struct Waiter {
    Journal::Mark mark = 0;
    Job then;
    Done done;
  };
  /// Work that is too long for a world's thread, and what follows it here.
  struct Build {
    Job work;
    Job then;
    Done done;
    std::optional<std::string> name;  ///< Of the world that it makes.
  };

  Engine& engine() const { return default_->engine(); }
  Runtime& runtime() const { return workers_[0]->runtime(); }
  const ServiceSettings& settings() const { return workers_[0]->settings(); }
  Terms terms_of(const Guards& guards) const {
    return {.guards = guards, .uptime_seconds = default_->uptime_seconds()};
  }
  void check(const auto& request, const Guards& guards, const Refusal& own) const {
    engine().check(request, terms_of(guards), [&] { return Admission{own}; });
  }
  /// The way of each request with `once`. refusal() and change() are as in Engine::write.
  TickResult write(const auto& request, const Guards& guards, auto refusal, auto change) {
    const RecordGroup group(engine());
    return engine().write(
        request, terms_of(guards), [&] { return Admission{refusal()}; },
        [&] {
          change();
          engine().commit(guards.once);
          return TickResult{engine().now()};
        });
  }
  Refusal unless_there(const std::string& name, const char* member = "name") const;
  Refusal unless_other_than_default(const std::string& name) const;
  void require_listed(const WorldHandle& world) const;
  void note(const CatalogChange& change);

  /// Calls then() once all that has happened is safe.
  void when_safe(const Done& done, Job then);
  void answer(const Done& done, Outcome outcome);
  /// The same, but first runs `job` on the world's thread.
  void answer_after(const Done& done, const WorldHandle& world, Job job, Outcome outcome);
  void change_clock(const auto& request, const Guards& guards, const Done& done, auto refusal,
                    auto change);

  void host(const WorldEntry& entry, std::unique_ptr<KeptWorld> kept, bool is_recovered);
  void take_over(Catalog& catalog);
  void start_new_worlds();
  WorldHandle unlist(const std::string& name);
  void end_tickets(const TArray<std::string>& hashes);
  void gather(bool may_fork, const Gathered& done) const;

  // In new_worlds.cpp.
  struct Newcomer;
  Endowment endowment() const;
  Refusal admit_newcomer(const std::string& name, const Newcomer* newcomer) const;
  void add(const WorldEntry& entry, Newcomer& newcomer, std::optional<uint64> replaced = {});
  void make(const std::string& name, const Done& done, std::function<MadeWorld()> work,
            std::function<void(Newcomer&)> then);
  void build(Build build);
  void start_builds();

  TArray<Worker*> workers_;
  WorldHandle default_;
  Store* store_;
  FlagNames own_flags_;  ///< The default world's, less those that are built in.
  std::map<std::string, ListedWorld> by_name_;
  std::map<uint64, WorldHandle> by_number_;
  TArray<WorldHandle> unstarted_;
  TArray<int32> world_counts_;  ///< By worker.
  uint64 last_number_ = 0;
  TicketTable tickets_;
  Journal::Mark last_change_ = 0;
  bool has_changed_ = false;  ///< Since that was noted.
  std::deque<Waiter> waiters_;
  TArray<std::pair<uint64, Done>> saves_;  ///< With the snapshot that each waits for.
  std::deque<Build> builds_;
  TArray<std::optional<std::string>> running_builds_;  ///< By their names.
};

}  // namespace lasthit
