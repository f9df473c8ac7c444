#include "client/cli/interrupts.hpp"

#include <csignal>
#include <initializer_list>

namespace lasthit::cli {
namespace {

volatile std::sig_atomic_t noted = 0;

void note(int caught) {
  noted = 1;
  std::signal(caught, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, note);
  if (std::signal(SIGHUP, [](int /*hang_up*/) { noted = 1; }) == SIG_IGN)
    std::signal(SIGHUP, SIG_IGN);  // As under nohup.
}

bool interrupted() { return noted != 0; }

}  // namespace lasthit::cli
