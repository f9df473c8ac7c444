/* lasthit inside your own process: one world with its script, and no thread, socket or clock.
 *
 * It speaks the server's protocol, and its clock moves only by the method `step`. A world is for
 * one thread at a time, and different worlds may run on different threads at once. Given a stack
 * of 512 KiB, no function throws, or ends the process. */
#ifndef LASTHIT_H
#define LASTHIT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lasthit_world lasthit_world; /* NOLINT(readability-identifier-naming) */

/* The world owns the bytes, which last until the next call on it. A NUL follows them. */
typedef struct {
  const char* data;
  size_t size;
} lasthit_bytes;

/* `options` is NULL, or a JSON object with any of `k`, `flags`, `seed` and `record`, as in
 * worlds.create, and of these:
 *   "player": ID    The script's functions get this as their second argument, as with a ticket.
 *   "replay": true  Opens the recorded history of `saved`.
 * `saved` is a world's file, which keeps its own k, flags, seed and recording. With a size of 0 the
 * world is new. Returns NULL on failure. */
lasthit_world* lasthit_open(const char* options, const void* saved, size_t saved_size);
/* NULL is allowed. */
void lasthit_close(lasthit_world* world);
/* The cause of the last failure on this thread. It lasts until the next one there. */
const char* lasthit_error(void);

/* One JSON-RPC request or batch in, and its reply out. A notification's reply has size 0. Whatever
 * goes wrong is told in the reply. */
lasthit_bytes lasthit_call(lasthit_world* world, const char* request, size_t size);
/* The next notification of a subscription, or size 0. Take them all after each `step`: while more
 * than 64 MiB wait, lasthit_call refuses. */
lasthit_bytes lasthit_poll(lasthit_world* world);
/* The world's file, as `lasthit world export` writes it. Size 0 on failure. */
lasthit_bytes lasthit_save(lasthit_world* world);

/* What a frame does most, with no JSON. */

#define LASTHIT_NO_SOURCE UINT64_MAX

typedef struct {
  int64_t dealt;
  const uint64_t* killed; /* These ids last until the next call on the world. */
  size_t killed_count;
  size_t missing_count;
} lasthit_outcome;

/* As the method `damage`, with its rules, hooks and limits: ids[i] is hit for amounts[i].
 * `outcome` may be NULL. Returns 0, or else the protocol's error code, and then nothing is hit. */
int lasthit_damage(lasthit_world* world, const uint64_t* ids, const int64_t* amounts, size_t count,
                   uint64_t source, lasthit_outcome* outcome);

/* Fills your arrays with up to `room` of the living monsters, in no set order. `xyz` takes three
 * floats for each, and any array may be NULL. Returns how many are alive, which may be more than
 * `room`, or -1 on failure. */
int64_t lasthit_read(lasthit_world* world, uint64_t* ids, int64_t* hp, int64_t* max_hp, float* xyz,
                     size_t room);

#ifdef __cplusplus
}
#endif

#endif
