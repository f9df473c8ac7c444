// An owned file descriptor.
#pragma once

#include <unistd.h>

#include <utility>

namespace lasthit {

class UniqueFd {
 public:
  explicit UniqueFd(int number = -1) : number_(number) {}
  UniqueFd(UniqueFd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  UniqueFd& operator=(UniqueFd&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~UniqueFd() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }
  /// For when another owner has taken it.
  void release() { number_ = -1; }

 private:
  int number_;
};

}  // namespace lasthit
