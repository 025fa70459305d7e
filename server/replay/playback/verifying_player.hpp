#pragma once

#include "replay/format/records.hpp"
#include "sim/step.hpp"

namespace riposte::replay {

/// Simulates recorded ticks again. An error says how one came out otherwise.
class VerifyingPlayer {
 public:
  /// `definitions` must outlive it.
  VerifyingPlayer(const sim::Definitions& definitions, sim::World world)
      : definitions_(definitions), world_(std::move(world)) {}

  const sim::World& world() const { return world_; }
  /// Of the last tick played.
  std::span<const Event> events() const { return events_; }

  /// Runs the next tick, and compares its hash, its events and any keyframe.
  Result<> play(const TickRecord& record);

  /// Takes the world from the keyframe of a tick that follows a gap, and compares its hash.
  Result<> skip_to(const TickRecord& record);

 private:
  Result<> compare_hash(const TickRecord& record) const;
  Result<> compare(const Keyframe& keyframe) const;

  const sim::Definitions& definitions_;
  sim::World world_;
  sim::Stepper stepper_;
  std::span<const Event> events_;
};

}  // namespace riposte::replay
