#include "client/cli/interrupts.hpp"

#include <csignal>
#include <initializer_list>

namespace lasthit::cli {
namespace {

volatile std::sig_atomic_t noted = 0;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) {
    std::signal(number, [](int caught) {
      noted = 1;
      std::signal(caught, SIG_DFL);
    });
  }
}

bool interrupted() { return noted != 0; }

}  // namespace lasthit::cli
