/* Riposte's predictor. It takes the server's messages and the player's controls, and gives the inputs to send and the
 * picture to draw. It has no I/O, thread or clock of its own. docs/reference/prediction.md explains it.
 *
 * `now` is always your own steady clock, in seconds from any start. Lengths are in metres and angles in degrees.
 * Indices and ids are those of docs/reference/protocol.md. Use one predictor from one thread at a time.
 *
 * A function that lists things writes at most `room` of them to `out`, and returns how many there are. */

#ifndef RIPOSTE_H
#define RIPOSTE_H

#include <stdint.h>

#if defined(RIPOSTE_BUILDING) && defined(_WIN32)
#define RIPOSTE_API __declspec(dllexport)
#elif defined(RIPOSTE_BUILDING)
#define RIPOSTE_API __attribute__((visibility("default")))
#else
#define RIPOSTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming,*-macro-*,*-avoid-c-arrays,performance-enum-size): this is C. */

/* Raised whenever a function or a struct here changes. No struct has padding. */
#define RIPOSTE_ABI 1

typedef struct riposte_predictor riposte_predictor;

typedef struct riposte_controls {
  double move_x, move_z; /* A direction on the ground in world space. It is cut to length 1. */
  double aim_yaw, aim_pitch;
  double point[3]; /* Where the cursor is, if `has_point` is not 0. */
  uint32_t has_point;
  uint32_t target;  /* The id of the unit that the player has chosen, or 0. */
  uint32_t held;    /* A bit for each button that is down. */
  uint32_t pressed; /* Buttons that went down since the last update, even if they came up again. */
} riposte_controls;

typedef struct riposte_animation {
  double time; /* From 0 to 1. */
  double rate; /* What a second adds to that: 0 in hit-stop. */
  uint32_t running;
  uint32_t state;
  uint32_t entries; /* When it changes, jump to `time`. */
  uint32_t skill;   /* The one in progress, or 0. */
} riposte_animation;

/* What prediction changes of a unit. For all else, such as its hp, see the newest snapshot, which has every one. */
typedef struct riposte_unit {
  double position[3];
  double yaw, aim_yaw, aim_pitch;
  double stoop;
  riposte_animation animations[3];
  uint32_t id, type, team, seat;
  int32_t hp; /* As the server last told it. */
  uint32_t grounded, switches, lock, weapon;
  uint32_t is_own;
  uint32_t parent, attachment; /* Who carries it and how, or 0. */
} riposte_unit;

/* The id of a projectile that the server has not told of yet is this or more. */
#define RIPOSTE_FIRST_PREDICTED_ID 0x80000000u

typedef struct riposte_thing {
  double position[3];
  double velocity[3]; /* In a second. */
  double yaw;         /* Of a cone or a box. */
  uint32_t id;
  uint32_t key; /* Its first id, which it keeps when the server confirms it. Key your objects by this. */
  uint32_t stage, type, owner, team;
  int32_t count;
  uint32_t is_own;
} riposte_thing;

/* The player's own unit, at the tick that was drawn. */
typedef struct riposte_own {
  double charge;     /* From 0 to 1. */
  double move_speed; /* In a second. */
  uint32_t unit;
  int32_t air_jumps, combo, poise, guard_points;
  uint32_t tick;
} riposte_own;

typedef struct riposte_resource {
  double amount, max;
  uint32_t resource;
  uint32_t unused;
} riposte_resource;

typedef struct riposte_skill {
  uint32_t slot, skill;
  int32_t level, charges;
  int32_t ready_in; /* In ticks. */
} riposte_skill;

typedef struct riposte_item {
  uint32_t item;
  int32_t count, loaded;
  uint32_t equipped;
} riposte_item;

/* A part of one of the own unit's present states in which a button leads to another state. */
typedef struct riposte_cancel_window {
  double opens, closes; /* From 0 to 1. */
  uint32_t layer, button, target;
  uint32_t is_open;
} riposte_cancel_window;

/* Play a sound or a spark for RIPOSTE_PREDICTED and RIPOSTE_UNFORESEEN, and none is ever played twice. */
enum riposte_verdict {
  RIPOSTE_PREDICTED = 0,  /* It is in the picture now. One of the next two follows, with the same `id`. */
  RIPOSTE_CONFIRMED = 1,  /* The server agrees. The event is now the server's, with its damage. */
  RIPOSTE_WITHDRAWN = 2,  /* It did not happen. */
  RIPOSTE_UNFORESEEN = 3  /* The server tells of one that was not predicted. */
};

/* A Cue, Hit, Guard, Parry, Launch or Impact. */
typedef struct riposte_event {
  double amount; /* A predicted contact has no damage. */
  double point[3];
  double normal[3];
  uint32_t id, verdict;
  uint32_t tick, kind, unit, other, subject, from, crit, hit_effect, layer, projectile, thing;
  uint32_t unused;
} riposte_event;

/* A snapshot disagreed with what had been predicted of the player's own unit. */
typedef struct riposte_correction {
  double distance; /* How far that moved the unit in the picture, before smoothing. */
  uint32_t tick;
  uint32_t was_input_late;
  char field[48]; /* The first that differed, such as "position.x" or "cooldowns.left". It ends with a zero. */
} riposte_correction;

/* RIPOSTE_ABI as the library was built. Check it before you call anything else. */
RIPOSTE_API uint32_t riposte_abi(void);

RIPOSTE_API riposte_predictor* riposte_create(void);
RIPOSTE_API void riposte_destroy(riposte_predictor* predictor);

/* Give it every message from the server, in the order that they came, by any transport and over all reconnections.
 * If you read snapshots yourself too, give it only those that you take: one by UDP can overtake its epoch's Welcome, and
 * the predictor would acknowledge it.
 * It returns 1 if the message gave a newer world, -1 if the message was malformed, and otherwise 0. */
RIPOSTE_API int32_t riposte_receive(riposte_predictor* predictor, const uint8_t* message, uint32_t size, double now);

/* The epoch in which it makes the player's inputs, or 0 if there is none. It has one from an epoch's first snapshot,
 * if the Join asked to `predict` and the client has a seat. */
RIPOSTE_API uint32_t riposte_epoch(const riposte_predictor* predictor);

/* Why the last message was malformed or why it does not predict, or "". It lasts until the next call. */
RIPOSTE_API const char* riposte_error(const riposte_predictor* predictor);

/* Presses buttons in the next frame. A second tap of one goes into the frame after that, and so on. */
RIPOSTE_API void riposte_tap(riposte_predictor* predictor, uint32_t buttons);

/* Makes a frame of these controls for each tick that has begun. Call it before each draw, and at least once a tick.
 * It returns how many it made. */
RIPOSTE_API uint32_t riposte_update(riposte_predictor* predictor, const riposte_controls* controls, double now);

/* Room enough for any message that riposte_inputs writes. It fits one datagram. */
#define RIPOSTE_INPUTS_BYTES 1167

/* Writes the Inputs message to send, and returns its size, or 0 if there is none. Send one whenever an update made a
 * frame, and otherwise each 0.1 s. `by_stream` says that it cannot be lost, so that its frames need not go again. */
RIPOSTE_API uint32_t riposte_inputs(riposte_predictor* predictor, double now, uint32_t by_stream,
                                    uint8_t out[RIPOSTE_INPUTS_BYTES]);

/* Makes the picture for `now`, which the next functions read. It returns the picture's tick, which need not be whole,
 * or 0 if it has nothing to predict: draw from the snapshots then. */
RIPOSTE_API double riposte_draw(riposte_predictor* predictor, double now);

RIPOSTE_API uint32_t riposte_units(const riposte_predictor* predictor, riposte_unit* out, uint32_t room);
RIPOSTE_API uint32_t riposte_things(const riposte_predictor* predictor, riposte_thing* out, uint32_t room);
/* There is one, or none. */
RIPOSTE_API uint32_t riposte_own_unit(const riposte_predictor* predictor, riposte_own* out, uint32_t room);
RIPOSTE_API uint32_t riposte_resources(const riposte_predictor* predictor, riposte_resource* out, uint32_t room);
RIPOSTE_API uint32_t riposte_skills(const riposte_predictor* predictor, riposte_skill* out, uint32_t room);
RIPOSTE_API uint32_t riposte_items(const riposte_predictor* predictor, riposte_item* out, uint32_t room);
RIPOSTE_API uint32_t riposte_cancel_windows(const riposte_predictor* predictor, riposte_cancel_window* out,
                                            uint32_t room);
/* A bit for each button that would do nothing, as for want of a skill, a charge, mana or an item. A button that only
   waits for the present state to end is not among them. */
RIPOSTE_API uint32_t riposte_refused_buttons(const riposte_predictor* predictor);

/* Each of these takes the oldest that waits, and returns 1; or returns 0 if there is none. */
RIPOSTE_API uint32_t riposte_take_event(riposte_predictor* predictor, riposte_event* out);
RIPOSTE_API uint32_t riposte_take_correction(riposte_predictor* predictor, riposte_correction* out);

/* NOLINTEND(modernize-*,readability-identifier-naming,*-macro-*,*-avoid-c-arrays,performance-enum-size) */

#ifdef __cplusplus
}
#endif

#endif
