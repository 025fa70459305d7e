#pragma once

#include <functional>

#include "core/result.hpp"
#include "sim/state/world.hpp"
#include "wire/packed/owner_state.hpp"

// What a player's predictor is sent beside the replicated fields: the fields that sim/state/fields.hpp says it is told
// exactly, of the world, the player's unit, what that rides, its projectiles and the pickups at its feet, and what has
// touched what.

namespace riposte::replicate {

/// What the player can see. It is told nothing of the rest.
struct InView {
  std::function<bool(UnitId)> has_unit;
  std::function<bool(EntityId)> has_thing;
};

/// It uses the memory of `state` again.
void owner_state_of(const sim::World& world, const sim::Definitions& definitions, const sim::Unit& unit,
                    const InView& in_view, wire::OwnerState& state);

/// A victim of a projectile that the predictor may know only from the replicated fields.
struct Touch {
  EntityId projectile{};
  sim::Victim victim;
};

/// The records of an owner state. Its fields that are not told exactly are 0, and no field has been validated.
struct OwnerRecords {
  sim::World world;  ///< With the one unit, its hit records and those against it, and the exact things.
  std::vector<Touch> touches;
  /// What the unit rides, with the fields that a view has too. Its id is none if it rides nothing.
  sim::Unit mount;
};

Result<> read_owner_state(const wire::OwnerState& state, OwnerRecords& records);

}  // namespace riposte::replicate
