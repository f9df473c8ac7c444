#include "client/lookup.hpp"

#include <asio/io_context.hpp>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>

namespace lasthit {
namespace {

using asio::ip::tcp;

Endpoints resolve(const Address& address) {
  asio::io_context context(1);
  const auto found = tcp::resolver(context).resolve(address.host, std::to_string(address.port),
                                                    tcp::resolver::numeric_service);
  return {found.begin(), found.end()};
}

/// A thread that starts meanwhile inherits the mask, and so takes none of the program's signals.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }

 private:
  sigset_t earlier_{};
};

/// The threads never touch this, so it may be destroyed at exit while they run.
class Lookups {
 public:
  std::shared_future<Endpoints> join_or_start(const Address& address) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(running_, [](const auto& lookup) {
      return lookup.second.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    const std::string name = to_string(address);
    if (const auto found = running_.find(name); found != running_.end()) return found->second;

    std::packaged_task<Endpoints()> task([address] { return resolve(address); });
    std::shared_future<Endpoints> answer = task.get_future();
    const SignalsBlocked blocked;
    std::thread(std::move(task)).detach();
    running_.emplace(name, answer);
    return answer;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_future<Endpoints>> running_;
};

}  // namespace

std::shared_future<Endpoints> look_up(const Address& address) {
  static Lookups lookups;
  asio::error_code not_numeric;
  const asio::ip::address numeric = asio::ip::make_address(address.host, not_numeric);
  if (not_numeric) return lookups.join_or_start(address);

  std::promise<Endpoints> known;
  known.set_value({tcp::endpoint(numeric, address.port)});
  return known.get_future();
}

}  // namespace lasthit
