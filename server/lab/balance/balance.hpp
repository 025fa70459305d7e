#pragma once

#include <functional>

#include "lab/balance/balance_match.hpp"
#include "report/json.hpp"

namespace riposte::lab {

/// Every side against every other, on each variant of a pack, on the same seeds. docs/reference/balance.md says more.
struct BalancePlan {
  std::vector<Side> sides;
  std::vector<std::pair<std::string, BalanceMatch>> variants;  ///< Each is compared with the first.
  std::string cell;                                            ///< Whose values they are, in a sweep.
  MatchSettings settings;
  std::uint64_t seed = 1;  ///< Of the first match of each matchup.
  int count = 200;         ///< Matches in each; or with a precision, the most.
  double precision = 0;    ///< Half the width at which a win rate's interval is narrow enough. 0: none is.
  int threads = 1;
};

/// What `balance --json` prints, whatever the threads. `progress` is told, on any of them, of each match played.
report::Json run_balance(const BalancePlan& plan, const std::function<void()>& progress);

/// Plays only the matches that `is_in_shard`, by their places among all of the plan's, which may have no precision.
/// It gives a list of their outcomes.
report::Json run_balance_shard(const BalancePlan& plan, const std::function<bool(std::size_t)>& is_in_shard,
                               const std::function<void()>& progress);
/// As `run_balance`, from what all the shards gave.
Result<report::Json> merge_balance(const BalancePlan& plan, const report::Json& outcomes);

/// From `10,20,30`, or `10:30:5` for from, to and step.
Result<std::vector<std::string>> sweep_values(const std::string& text);

}  // namespace riposte::lab
