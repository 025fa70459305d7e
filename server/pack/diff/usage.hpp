#pragma once

#include <set>

#include "pack/diff/changes.hpp"

// Which rows bear on a unit that is in some state, or has some skill, item or effect.

namespace riposte::pack {

/// A table and an id in it. A state's id has its moveset in front, as its label has.
using Subject = std::pair<std::string, std::string>;
using Subjects = std::set<Subject>;

/// How far to follow what rows refer to.
enum class Reach : std::uint8_t {
  in_use,    ///< To what acts whenever they do: a skill's projectiles, and their effects.
  possible,  ///< Also to what they may lead to: a unit's other skills, and a moveset's other states.
};

/// `subjects`, with all that their rows lead to in either pack.
Subjects reached_from(Subjects subjects, const Pack& first, const Pack& second, Reach reach);

/// Whether the change is to a row of one of `subjects`, or to a setting, and could alter a match.
bool bears_on(const Change& change, const Subjects& subjects);

}  // namespace riposte::pack
