#pragma once

#include "replicate/scoreboard.hpp"
#include "wire/own.hpp"
#include "wire/visible.hpp"

// From the simulation's records to the replicated ones.

namespace riposte::replicate {

/// What any client may see of `world`.
wire::VisibleWorld view_of(const sim::World& world, const sim::Definitions& definitions);
/// The same, in memory that is used again.
void view_of(const sim::World& world, const sim::Definitions& definitions, wire::VisibleWorld& view);

wire::VisibleMachine view_of(const sim::Machine& machine, const sim::Unit& unit, const sim::Definitions& definitions);
wire::VisibleThing view_of(const sim::Projectile& projectile, const sim::World& world,
                           const sim::Definitions& definitions);
wire::VisibleThing view_of(const sim::Pickup& pickup);

/// What only its player is told. It uses the memory of `spare` again.
wire::Own own_view_of(const sim::Unit& unit, const sim::World& world, const sim::Definitions& definitions,
                      wire::Own spare = {});

}  // namespace riposte::replicate
