#include "client/cli/watch/screen.hpp"

namespace lasthit::cli::watch {
namespace {

constexpr std::chrono::milliseconds redraw_interval{100};

}  // namespace

Screen::Screen(ViewState state, bool colour)
    : colour_(colour),
      state_(std::move(state)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Screen::show(Sample sample) {
  const std::scoped_lock lock(mutex_);
  state_.sample = std::move(sample);
  state_.loss.reset();
  sampled_ = Clock::now();
}

void Screen::lose(std::string reason) {
  const std::scoped_lock lock(mutex_);
  state_.loss = std::move(reason);
}

void Screen::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    terminal_.paint(draw_now());
    if (const std::optional<int> exit_code = terminal_.listen(redraw_interval)) {
      terminal_.release();
      // The other thread may be waiting for a frozen server, and has nothing to finish.
      std::_Exit(*exit_code);
    }
  }
}

TArray<std::string> Screen::draw_now() {
  const std::scoped_lock lock(mutex_);
  state_.age = duration_cast<std::chrono::seconds>(Clock::now() - sampled_);
  return draw(state_, Terminal::size(), colour_);
}

}  // namespace lasthit::cli::watch
