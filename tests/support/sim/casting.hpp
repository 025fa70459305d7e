#pragma once

#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {

/// A fight in an empty arena, with `b` 10 m ahead of `a`. Either can press `cast`, which takes a tenth of a second and
/// releases the skill `spell` on its first tick. A contact of that skill does 20 damage.
class Casting : public Fight {
 protected:
  Casting();

  /// Another such button, state, slot and skill, all of this name.
  void add_skill(const std::string& name, const std::string& cells = "");
  /// Adds the effect `id`, and has `skill` give it on release to the nearest enemy.
  void inflict(const std::string& id, const std::string& cells, const std::string& skill = "spell");
  /// Likewise, to its user.
  void bestow(const std::string& id, const std::string& cells, const std::string& skill = "spell");
  /// Adds the projectile `id`, and has `skill` shoot it.
  void shoot(const std::string& id, const std::string& cells, const std::string& shot = "",
             const std::string& skill = "spell");
  void build(const std::string& cells) { tables.add("solids", "arena=test, " + cells); }
};

class CastingTest : public testing::Test, public Casting {};

/// The same, at each of several tick rates.
class CastingAtRates : public testing::TestWithParam<int>, public Casting {
 protected:
  static int rate() { return GetParam(); }
  /// The tick that is `time` seconds after tick 1.
  static int at(double time);
  Outcome play() const { return Fight::play(rate()); }
};

inline auto usual_rates() { return testing::Values(20, 30, 60, 128); }

}  // namespace riposte::test
