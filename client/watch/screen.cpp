#include "client/watch/screen.hpp"

namespace lasthit::watch {
namespace {

constexpr std::chrono::milliseconds frame_length{100};

}  // namespace

Screen::Screen(Scene scene, bool colour)
    : colour_(colour),
      scene_(std::move(scene)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Screen::show(Sample sample) {
  const std::scoped_lock lock(mutex_);
  scene_.sample = std::move(sample);
  scene_.loss.reset();
  sampled_ = Clock::now();
}

void Screen::lose(std::string reason) {
  const std::scoped_lock lock(mutex_);
  scene_.loss = std::move(reason);
}

void Screen::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    terminal_.paint(picture());
    if (const std::optional<int> exit_code = terminal_.listen(frame_length)) {
      terminal_.release();
      // The other thread may be waiting for a frozen server, and has nothing to finish.
      std::_Exit(*exit_code);
    }
  }
}

TArray<std::string> Screen::picture() {
  const std::scoped_lock lock(mutex_);
  scene_.age = duration_cast<std::chrono::seconds>(Clock::now() - sampled_);
  return draw(scene_, Terminal::size(), colour_);
}

}  // namespace lasthit::watch
