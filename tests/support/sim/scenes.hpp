#pragma once

#include "lab/scenario/scenario.hpp"

// The matches that benchmarks time, and that tests hold to their descriptions. All run at 60 ticks a second.

namespace riposte::test {

/// A match that is already under way, and the commands of its next ticks.
struct Scene {
  std::shared_ptr<const replay::Content> content;
  sim::World world;
  std::vector<sim::Commands> ticks;
};

/// The tables of tests/packs/crowd: a unit that runs, and swings a 2 m blade through 180 degrees in 0.4 s as it goes.
/// It never flinches or dies.
pack::Pack crowd_pack();

/// One unit for each 16 m2. Each runs, takes a new heading twice a second, and swings for a fifth of the time.
Scene crowd(int units, int ticks);

/// The same, with ten parts on every unit, each on a track of its own that sways through every state.
Scene crowd_with_parts(int units, int ticks);

/// As a crowd, but of the built-in knights. Seven in ten run, the first among them, and none swings.
Scene stroll(int units, int ticks);

/// Units that start within a metre of one spot, run for it, and all swing without a break.
Scene heap(int units, int ticks);

/// The built-in heroes with their own AI, one for each 16 m2, in two teams that are mixed. The dead come back.
Scene battle(int units, int ticks);

/// Two of each hero, in two teams in the courtyard. The dead come back.
lab::Scenario ten_heroes(int seconds, bool are_players);

/// A battle as a scenario, whose first units are players.
lab::Scenario battle_with_players(int units, int players);

}  // namespace riposte::test
