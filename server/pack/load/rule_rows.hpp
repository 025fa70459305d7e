#pragma once

#include "pack/load/rows.hpp"
#include "sim/defs/mode.hpp"

// Readings of `rules` and `rule_acts` that the formulas, the checks and the compiler all need.
namespace riposte::pack {

sim::Occasion occasion_of(const Row& rule);

/// What a rule's `subject` is one of, such as `zones`. Empty if it can have none.
std::string_view subject_list_of(sim::Occasion occasion);

Place place_of_rule(const Row& rule);
Place place_of_act(const Row& act, const Sheets& sheets);

/// Null if there is none.
const Row* rule_of(const Row& act, const Sheets& sheets);

/// Whether the act has to be done to a unit, or to a unit's team.
bool needs_recipient(const Row& act, const Sheets& sheets);
/// `scope` is that of its variable, if it has one.
bool needs_recipient(sim::RuleActKind kind, sim::VariableScope scope, bool has_team, bool has_zone);

/// Each column that an act may have, between spaces, with those that it must have after a `!`.
std::string_view columns_of_act(sim::RuleActKind kind);

}  // namespace riposte::pack
