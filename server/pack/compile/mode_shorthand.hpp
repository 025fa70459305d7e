#pragma once

#include "pack/load/rows.hpp"

namespace riposte::pack {

/// A row of `rules` with its one row of `rule_acts`. They have no origin.
struct ImpliedRule {
  Row rule;
  Row act;
};

/// The rules that a mode's `kind`, `score_limit` and `time_limit` stand for. docs/reference/rules/modes.md shows them.
std::vector<ImpliedRule> implied_rules(const Row& mode, const Sheets& sheets);

}  // namespace riposte::pack
