/* Spawns 10,000 monsters with a script, and strikes the lowest 100. */
#include <lasthit.h>
#include <stdio.h>
#include <string.h>

static const char* call(lasthit_world* world, const char* request) {
  return lasthit_call(world, request, strlen(request)).data;
}

int main(void) {
  lasthit_world* world = lasthit_open(NULL, NULL, 0);
  if (!world) return puts(lasthit_error());
  call(world,
       "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"script.set\",\"params\":{\"source\":\""
       "return {begin = function() for hp = 1, 10000 do world.spawn{monsters = {{max_hp = hp}}} end"
       " end}\"}}");
  call(world, "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"call\",\"params\":{\"name\":\"begin\"}}");

  /* Ids count up from 1, as their HP does. */
  uint64_t ids[100];
  int64_t amounts[100];
  for (unsigned at = 0; at < 100; ++at) {
    ids[at] = at + 1;
    amounts[at] = 50;
  }
  lasthit_outcome outcome;
  if (lasthit_damage(world, ids, amounts, 100, LASTHIT_NO_SOURCE, &outcome) != 0)
    return puts(lasthit_error());
  printf("dealt %d, killed %d, ", (int)outcome.dealt, (int)outcome.killed_count);
  printf("%d left\n", (int)lasthit_read(world, NULL, NULL, NULL, NULL, 0));
  lasthit_close(world);
  return 0;
}
