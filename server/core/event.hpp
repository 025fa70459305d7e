#pragma once

#include <array>
#include <cstdint>

#include "core/ids.hpp"

namespace riposte {

/// The numbers are permanent: recordings and the protocol carry them.
enum class EventKind : std::uint8_t {
  state = 1,  ///< `unit` went from state `from` to state `subject`, in `layer`.
  cue = 2,  ///< `unit` fired the cue `subject`, or with `from` 1 a rule did. `amount` is 1 or -1 if it set or cleared a
            ///< switch.
  hit = 3,  ///< `unit` hit `other` for `amount`, from state `subject` or with `projectile`; `crit`; on part `from`.
  guard = 4,        ///< Likewise, but `other` guarded it, and `amount` is the chip damage.
  death = 5,        ///< `unit` was killed by `other`, or by no one.
  respawn = 6,      ///< `unit` came back to life.
  overflow = 7,     ///< The Pool `subject` had no room for `amount` more. It may be that of `unit`.
  parry = 8,        ///< As `guard`, but `other` parried it.
  guard_break = 9,  ///< The guard of `unit` broke.
  start = 10,       ///< The countdown is over.
  wave = 11,        ///< Wave `amount` begins.
  spawn = 12,       ///< A wave, a rule, or the summoner `other`, brought `unit`, of the type `subject`.
  result = 13,      ///< The match is over. Team `amount` won, or with -1 it is a draw.
  refusal = 14,     ///< `unit` could not use state `subject`, for the Reason `from`.
  release = 15,     ///< `unit` released skill `subject`, at `other` or at no one.
  interrupt = 16,   ///< `unit` left skill `subject` before its release.
  effect = 17,      ///< `unit` gave `other` the lasting effect `subject`, of which it now has `amount` stacks.
  effect_end = 18,  ///< That effect ended, by the EffectEndReason `from`.
  immune = 19,      ///< `other` was immune to it.
  damage = 20,      ///< The effect `subject` of `unit` did `amount` of damage to `other`.
  heal = 21,        ///< Likewise, it gave back `amount` of hp.
  absorb = 22,      ///< Likewise, it took `amount` of damage in the place of `other`.
  resource = 23,    ///< An effect changed the resource `subject` of `unit` by `amount` ten-thousandths.
  level = 24,       ///< `unit` is now at level `amount`.
  launch = 25,      ///< `thing`, a `projectile` of `unit`, set off from `point` along `normal`.
  impact = 26,      ///< It met the ImpactKind `from` at `point`, on `other` if that is a unit.
  item = 27,        ///< `unit` did the ItemAction `from` to `amount` of item `subject`; `thing` is the pickup, if any.
  vanish = 28,      ///< `unit`, of the type `subject`, was brought by a rule or by its master `other`, and has left.
  assist = 29,      ///< `unit` helped to kill `other`.
  score = 30,       ///< Team `from` now has `amount` points.
  round = 31,       ///< Round `amount` begins, with its countdown.
  round_end = 32,   ///< Round `amount` is over, and another will follow.
  team = 33,        ///< `unit` is now on team `amount`.
  loadout = 34,     ///< The choice of the loadout `subject` by `unit` had the LoadoutOutcome `from`.
  zone = 35,        ///< `unit` entered the zone `subject` if `amount` is 1, and left it if that is -1.
  division_by_zero = 36,  ///< The formula `subject` divided by zero. Its source was `unit`, if it has one.
  part_break = 37,        ///< `unit` broke the part `subject` of `other`.
  attach = 38,            ///< `unit` now carries `other`, by the attachment `subject`.
  detach = 39,            ///< That has ended, for the DetachReason `from`.
  bounce = 40,            ///< `unit` bounced off the Surface `from`.
  fall = 41,              ///< A landing did `amount` of damage to `unit`, for which `other`, or no one, is credited.
  pause = 42,             ///< A server is to stand still for `amount` ticks, with -1 until told, or with 0 no longer.
};

constexpr bool is_contact(EventKind kind) {
  return kind == EventKind::hit || kind == EventKind::guard || kind == EventKind::parry;
}

constexpr bool has_point(EventKind kind) {
  return is_contact(kind) || kind == EventKind::launch || kind == EventKind::impact;
}

/// Only the player of its `unit` is told, since it gives away cooldowns, resources or an inventory.
constexpr bool is_private(EventKind kind) {
  return kind == EventKind::refusal || kind == EventKind::resource || kind == EventKind::item ||
         kind == EventKind::loadout || kind == EventKind::division_by_zero;
}

// The order of each of these is permanent too, and so are the names, which are the words in JSON.

enum class Pool : std::uint8_t { units, touches, projectiles, effects, chains, pickups, clashes, rules };

/// Why something was refused.
enum class Reason : std::uint8_t {
  none,
  no_skill,
  cooldown,
  cost,
  ammo,
  standing,
  missing_tag,
  forbidden_tag,
  weapon,
  no_target,
  out_of_range,
  stunned,
  silenced,
  rooted,
  no_item,
  full,
  condition,
  out_of_sight,
};

enum class EffectEndReason : std::uint8_t { expired, spent, cleansed, died };

/// The first five end a projectile.
enum class ImpactKind : std::uint8_t {
  wall,
  unit,
  expired,
  clashed,
  caught,
  bounced,
  stuck,
  chained,
  reflected,
  returned
};

enum class ItemAction : std::uint8_t { take, drop, equip, unequip, use, reload, lose };

enum class LoadoutOutcome : std::uint8_t { chosen, refused, taken };

enum class DetachReason : std::uint8_t { lapsed, thrown, escaped, freed, hit, blocked, died, gone };

enum class Surface : std::uint8_t { ground, wall };

/// Something that happened. The simulation emits it, and recordings and clients get it unchanged.
/// Skills, effects, resources, projectiles, items, loadouts, zones, formulas, parts and attachments are numbered
/// from 1.
struct Event {
  Tick tick{};
  EventKind kind{};
  UnitId unit{};
  UnitId other{};
  std::uint32_t subject = 0;
  std::uint32_t from = 0;
  std::int64_t amount = 0;
  bool crit = false;
  // For a contact:
  std::uint32_t hit_effect = 0;          ///< One more than the index of the hitbox's effect, or 0 for none.
  std::array<std::int32_t, 3> point{};   ///< In millimetres.
  std::array<std::int16_t, 3> normal{};  ///< Out of the victim's body, in thousandths.
  std::uint8_t layer = 0;
  std::uint32_t projectile = 0;
  EntityId thing{};

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace riposte
