/* drive SAVE [OPEN] answers each line of its input through the C library, and then saves the world.
 * The world is a new one, or the one in the file OPEN. drive.mjs does the same in WebAssembly. */
#include <lasthit.h>
#include <stdio.h>
#include <string.h>

static char buffer[1 << 24];

static int fail(const char* why) {
  (void)fprintf(stderr, "drive: %s\n", why);
  return 1;
}

int main(int count, char** arguments) {
  size_t size = 0;
  if (count > 2) {
    FILE* saved = fopen(arguments[2], "rb");
    if (!saved) return fail("there is no file to open");
    size = fread(buffer, 1, sizeof buffer, saved);
    (void)fclose(saved);
  }
  lasthit_world* world = lasthit_open("{\"seed\":1,\"record\":true}", buffer, size);
  if (!world) return fail(lasthit_error());

  while (fgets(buffer, sizeof buffer, stdin)) {
    lasthit_bytes message = lasthit_call(world, buffer, strlen(buffer));
    for (; message.size > 0; message = lasthit_poll(world)) puts(message.data);
  }

  const lasthit_bytes file = lasthit_save(world);
  FILE* target = fopen(arguments[1], "wb");
  if (!target) return fail("the world cannot be saved there");
  const size_t written = fwrite(file.data, 1, file.size, target);
  lasthit_close(world);
  return fclose(target) == 0 && written > 0 ? 0 : fail("the world was not saved");
}
