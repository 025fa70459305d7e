#pragma once

#include <memory>
#include <span>

#include "core/event.hpp"
#include "sim/formulas/explanation.hpp"
#include "sim/state/world.hpp"

namespace riposte::sim {

struct Scratch;

/// Steps worlds. It owns only working memory, which it keeps so that a steady tick allocates nothing. No result
/// depends on what it did before: any stepper can take up any world.
///
/// Commands must pass `validate_commands`. The events returned last until the next call.
class Stepper {
 public:
  /// With `brute_force` it takes none of its short cuts: it tries every pair of bodies, and every unit in every phase.
  /// Tests hold the results of the two ways equal.
  explicit Stepper(bool brute_force);
  Stepper() : Stepper(false) {}
  Stepper(Stepper&& other) noexcept;
  Stepper& operator=(Stepper&& other) noexcept;
  ~Stepper();

  /// Applies the commands of tick 0, which runs no phases.
  std::span<const Event> start(World& world, const Definitions& definitions, const Commands& commands);

  /// Runs the next tick.
  std::span<const Event> step(World& world, const Definitions& definitions, const Commands& commands);

  /// Runs the next tick as the player of `own` can foresee it. No roll is drawn, so nothing crits or scatters, and no
  /// effect applies unless it is certain. No unit dies, respawns or is summoned, and the mode stands still. Only
  /// contacts that `own` has a part in count, and others fire no hitscans, which would go where their aim was long ago.
  std::span<const Event> predict(World& world, const Definitions& definitions, const Commands& commands, UnitId own);

  /// Straight after a tick of `world`: the buttons that its movesets answer to, but that the unit cannot use now,
  /// either in its present states or at rest.
  Buttons refused_buttons(World& world, const Definitions& definitions, const Unit& unit);

  /// From now on, it notes how each hit's damage came about, and what each rule did. That changes no result.
  void explain();
  /// Those of the last tick, in the order of its events.
  std::span<const Explanation> explanations() const;

 private:
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace riposte::sim
