// Hands a value from the world's thread to a reader on another. The world's thread makes it when
// asked, between two turns, and never waits for the reader. So a value that nobody reads costs
// nothing, and an unanswered question shows that the thread is stuck.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>

namespace lasthit {

/// Has the world's thread run a job soon. It may be called from any thread.
using Post = std::function<void(std::function<void()>)>;

template <typename Value>
class CrossThreadValue {
 public:
  /// One reader uses it.
  CrossThreadValue(Post post, std::function<Value()> make, Value first = {},
                   std::chrono::milliseconds patience = std::chrono::seconds(2))
      : post_(std::move(post)),
        make_(std::move(make)),
        patience_(patience),
        last_(std::move(first)) {}

  /// Asks for a new value, and waits. False if the question has been open for too long; the next
  /// calls then wait no more until it is answered.
  bool refresh() {
    if (answer_.valid() && !collect()) return false;
    const auto job = std::make_shared<std::packaged_task<Value()>>(make_);
    answer_ = job->get_future();
    deadline_ = std::chrono::steady_clock::now() + patience_;
    post_([job] { (*job)(); });
    return collect();
  }

  const Value& last() const { return last_; }

 private:
  bool collect() {
    if (answer_.wait_until(deadline_) != std::future_status::ready) return false;
    last_ = answer_.get();
    return true;
  }

  Post post_;
  std::function<Value()> make_;
  std::chrono::milliseconds patience_;
  Value last_;
  std::future<Value> answer_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace lasthit
