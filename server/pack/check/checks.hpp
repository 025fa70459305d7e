#pragma once

#include "pack/load/findings.hpp"

namespace riposte::pack {

/// No two rows share a key, and every reference finds its row.
void check_references(const Sheets& sheets, Findings& findings);

/// What the combat rules and the simulation's limits ask of rows together.
void check_rules(const Sheets& sheets, Findings& findings);

/// What skills, effects, projectiles and items ask of their rows, and that every tag that is tested can be had.
void check_abilities(const Sheets& sheets, Findings& findings);

/// What hurtboxes, parts and attachments ask of their rows.
void check_bodies(const Sheets& sheets, Findings& findings);

/// What arenas and AI ask of their rows, and the names that have no table of their own to be found in.
void check_matches(const Sheets& sheets, Findings& findings);

/// What modes, their rules and their acts ask of their rows.
void check_modes(const Sheets& sheets, Findings& findings);

/// That the names which a pack gives its formulas can be told apart, and that stats and variables are in their ranges.
void check_formulas(const Sheets& sheets, Findings& findings);

/// That no cell is set where the simulation would ignore it. Rows of a stored pack are let off, since it must open.
void check_ignored_cells(const Sheets& sheets, Findings& findings);

}  // namespace riposte::pack
