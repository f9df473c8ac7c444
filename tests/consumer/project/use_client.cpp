#include <cstdio>
#include <lasthit/client.hpp>

using namespace lasthit;

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Client client(argv[1]);
  std::printf("%d rows", client.call(Lowest{.query = {.count = 3}}).monsters.Num());
}
