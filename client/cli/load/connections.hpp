// The connections of a load run and its clock, behind an interface so that tests can fake both.
#pragma once

#include <functional>
#include <memory>

#include "client/cli/load/plan.hpp"

namespace lasthit::cli::load {

using Time = Clock::time_point;

/// The plan's connections come first, and then its subscribers, which have subscribed already.
class Connections {
 public:
  /// Gets a connection's index, one of its lines, and when that arrived.
  using OnLine = std::function<void(int32, std::string_view, Time)>;

  virtual ~Connections() = default;

  virtual Time now() const = 0;
  virtual void queue(int32 index, std::string_view line) = 0;
  virtual void flush(int32 index) = 0;
  /// Until something has happened, or the time has come. Throws std::runtime_error.
  virtual void wait(Time until, const OnLine& on_line) = 0;
};

/// Throws ConnectionError.
std::unique_ptr<Connections> connect_all(const Plan& plan);

}  // namespace lasthit::cli::load
