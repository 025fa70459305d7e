#pragma once

#include "study/timeline.hpp"

// How long a defender has to answer an attack. docs/reference/content/frames.md gives the model.

namespace riposte::study {

/// The first tick of `timeline` on which it can touch an enemy: with a hitbox, with a shot that has `distance` to fly,
/// or with an effect. Of the skills that may be in its slot, the quickest counts. Nothing if it is no attack.
/// `attacker` may be null, for any unit.
std::optional<std::int64_t> first_touch(const sim::Definitions& definitions, const Timeline& timeline,
                                        const sim::UnitType* attacker, Fixed distance);

struct Defender {
  int tick_rate = 0;
  Ticks snapshot_interval = 0;
  int reaction_ms = 0;
};

/// The greatest round trip, in milliseconds, at which a predicting client can answer in time. Nothing if even 0 is too
/// long.
std::optional<std::int64_t> greatest_round_trip(std::int64_t touch_tick, const Defender& defender);

}  // namespace riposte::study
