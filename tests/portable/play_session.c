/* play_session FILE: plays what record_session.cpp wrote through riposte.h. It prints a digest of all that the
 * predictor gives, and then what a tick costs. play_session.mjs does the same with the WebAssembly file. */

#include <math.h>
#include <riposte.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { room = 256, timed_plays = 5 };

/* Followed by a message of `size` bytes, or by a riposte_controls. */
typedef struct {
  double now;
  uint32_t is_message, size;
} entry;

static uint32_t digest = 2166136261u;
static uint32_t units, things, events, corrections;

static void add(uint32_t word) { digest = (digest ^ word) * 16777619u, digest ^= digest >> 15; }

/* The last bits of a sine or an exponential vary by library. The odd offset keeps round numbers off the edges. */
static void add_real(double value) { add((uint32_t)(int64_t)floor(value * 4096 + 0.37)); }

/* `shape` has a letter for each member of a struct: d for a double, and w for a word. */
static uint32_t add_list(const void* list, uint32_t count, const char* shape) {
  const uint8_t* at = list;
  add(count);
  for (uint32_t i = 0; i < count && i < room; ++i) {
    for (const char* member = shape; *member != 0; ++member) {
      double real;
      uint32_t word;
      if (*member == 'd') {
        memcpy(&real, at, sizeof real), add_real(real), at += sizeof real;
      } else {
        memcpy(&word, at, sizeof word), add(word), at += sizeof word;
      }
    }
  }
  return count;
}

static void add_picture(riposte_predictor* predictor) {
  static riposte_unit largest[room];
  void* out = largest;
  units += add_list(out, riposte_units(predictor, out, room), "dddddddddwwwwddwwwwddwwwwwwwwwwwwww");
  things += add_list(out, riposte_things(predictor, out, room), "ddddddwwwwwwww");
  add_list(out, riposte_own_unit(predictor, out, room), "ddwwwwww");
  add_list(out, riposte_resources(predictor, out, room), "ddww");
  add_list(out, riposte_skills(predictor, out, room), "wwwww");
  add_list(out, riposte_items(predictor, out, room), "wwww");
  add_list(out, riposte_cancel_windows(predictor, out, room), "ddwwww");
  while (riposte_take_event(predictor, out)) events += add_list(out, 1, "dddddddwwwwwwwwwwwwww");
  while (riposte_take_correction(predictor, out)) corrections += add_list(out, 1, "dwwwwwwwwwwwwww");
}

static void fail(const char* why) {
  fprintf(stderr, "%s\n", why);
  exit(1);
}

/* Returns the number of ticks that it made frames for. */
static uint32_t play(const uint8_t* at, const uint8_t* end, int digests) {
  riposte_predictor* predictor = riposte_create();
  uint32_t ticks = 0;
  for (entry next; at < end; at += next.size) {
    memcpy(&next, at, sizeof next);
    at += sizeof next;
    if (next.is_message) {
      if (riposte_receive(predictor, at, next.size, next.now) < 0) fail(riposte_error(predictor));
      continue;
    }
    riposte_controls controls;
    uint8_t inputs[RIPOSTE_INPUTS_BYTES];
    memcpy(&controls, at, sizeof controls);
    ticks += riposte_update(predictor, &controls, next.now);
    const uint32_t size = riposte_inputs(predictor, next.now, 1, inputs);
    const double tick = riposte_draw(predictor, next.now);
    if (!digests) continue;
    for (uint32_t i = 0; i < size; ++i) add(inputs[i]);
    add_real(tick);
    add_picture(predictor);
  }
  if (*riposte_error(predictor) != 0) fail(riposte_error(predictor));
  riposte_destroy(predictor);
  return ticks;
}

int main(int argc, char** argv) {
  static uint8_t session[8 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) fail("Usage: play_session FILE");
  const uint8_t* end = session + fread(session, 1, sizeof session, file);
  if (!feof(file)) fail("the session cannot be read whole");
  fclose(file);
  if (riposte_abi() != RIPOSTE_ABI) fail("the library is not of this header");

  const uint32_t ticks = play(session, end, 1);
  printf("%u ticks, %u units, %u things, %u events, %u corrections, digest %08x\n", ticks, units, things, events,
         corrections, digest);
  const clock_t began = clock();
  for (int i = 0; i < timed_plays; ++i) play(session, end, 0);
  printf("%.0f microseconds a tick\n", 1e6 * (double)(clock() - began) / CLOCKS_PER_SEC / timed_plays / ticks);
  return 0;
}
