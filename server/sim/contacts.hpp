#pragma once

#include <span>

#include "sim/phases.hpp"

// The parts of the Resolve phase, in the order that it uses them.

namespace riposte::sim {

/// Settles a contact's defence and damage, and reports it. It changes nothing that another contact is judged by.
void judge(const Turn& turn, Contact& contact);

/// Has each strike remember the victims of this tick's contacts.
void remember_touches(const Turn& turn);

/// `involvements` are all of one unit's. It marks the contacts that broke its guard.
void wear_guard(const Turn& turn, std::span<const Involvement> involvements);

/// Likewise: the unit takes its damage, and dies or reacts.
void settle(const Turn& turn, std::span<const Involvement> involvements);

/// For a unit whose hp has just reached 0.
void die(const Turn& turn, Unit& unit, UnitId killer, bool from_front);

}  // namespace riposte::sim
