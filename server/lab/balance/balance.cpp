#include "lab/balance/balance.hpp"

#include <atomic>
#include <mutex>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "io/parallel.hpp"
#include "lab/balance/statistics.hpp"
#include "lab/limits.hpp"
#include "pack/load/cells.hpp"

namespace riposte::lab {
namespace {

using report::Json;

/// Matches of a matchup between two looks at its precision. It is even, so that each side has had each place alike.
constexpr int batch = 50;
/// A round takes no more matchups once it has this many matches. Threads wait for each other only between rounds.
constexpr std::size_t round_matches = 4000;

Json rate_json(std::int64_t wins, std::int64_t matches) {
  const Interval interval = rate_interval(wins, matches);
  return {{"wins", wins},
          {"win_rate", rounded(static_cast<double>(wins) / static_cast<double>(matches))},
          {"low", rounded(interval.low)},
          {"high", rounded(interval.high)}};
}

/// One side over all its matchups. Each counts alike, although a close one may have been played far more often.
struct Standing {
  std::int64_t wins = 0;
  std::int64_t matches = 0;
  double matchups = 0;
  double rates = 0;    ///< Summed over the matchups,
  double spreads = 0;  ///< as is one over the number of matches.

  void add(std::int64_t won, int played) {
    wins += won;
    matches += played;
    matchups += 1;
    rates += static_cast<double>(won) / played;
    spreads += 1.0 / played;
  }

  Json to_json(const std::string& side) const {
    // Kish's effective number of trials, which is `matches` if each matchup has as many.
    const double trials = matchups * matchups / spreads;
    const Interval interval = share_interval(rates / matchups, trials);
    return {{"side", side},
            {"matches", matches},
            {"wins", wins},
            {"win_rate", rounded(rates / matchups)},
            {"low", rounded(interval.low)},
            {"high", rounded(interval.high)}};
  }
};

/// One side's part in one matchup on one variant.
struct SideTotals {
  std::int64_t wins = 0;
  std::int64_t gained = 0;  ///< Seeds that it did not win on the first variant.
  std::int64_t lost = 0;
  Json first_win;
  Times kills;
  std::map<std::string, double> damage;
};

struct MatchupTotals {
  std::array<SideTotals, 2> shares;
  Json first_draw;
  Times lengths;

  void add(const BalanceMatch::Outcome& outcome, const BalanceMatch::Outcome& on_first, std::uint64_t seed) {
    if (outcome.winner) lengths.add(outcome.ticks);
    if (!outcome.winner && first_draw.is_null()) first_draw = seed;
    for (std::size_t side = 0; side < shares.size(); ++side) {
      SideTotals& share = shares.at(side);
      const bool wins = outcome.winner == side;
      share.wins += wins ? 1 : 0;
      if (wins != (on_first.winner == side)) ++(wins ? share.gained : share.lost);
      if (wins && share.first_win.is_null()) share.first_win = seed;
      for (const Ticks ticks : outcome.kills.at(side)) share.kills.add(ticks);
      for (const auto& entry : outcome.damage.at(side)) share.damage[entry.first] += entry.second;
    }
  }
};

struct Matchup {
  std::array<std::size_t, 2> sides{};
  std::vector<MatchupTotals> totals;  ///< By variant.
  int played = 0;
};

class Run {
 public:
  explicit Run(const BalancePlan& plan) : plan_(plan) {
    for (std::size_t first = 0; first < plan.sides.size(); ++first) {
      for (std::size_t second = first + 1; second < plan.sides.size(); ++second)
        matchups_.push_back({{first, second}, std::vector<MatchupTotals>(plan.variants.size())});
    }
  }

  using Play = std::function<BalanceMatch::Outcome()>;
  /// Gives the outcome of the match at that place among all. `play` plays it. It is called on any thread.
  using Source = std::function<BalanceMatch::Outcome(std::size_t place, const Play& play)>;

  void play(const Source& source) {
    const std::size_t variants = plan_.variants.size();
    std::size_t earlier = 0;
    for (std::vector<PlannedMatch> fixtures = next_round(); !fixtures.empty(); fixtures = next_round()) {
      std::vector<BalanceMatch::Outcome> outcomes(fixtures.size() * variants);
      io::in_parallel(outcomes.size(), plan_.threads, [&](std::size_t i) {
        const PlannedMatch& fixture = fixtures[i / variants];
        outcomes[i] = source(earlier + i, [&] {
          return *plan_.variants[i % variants].second.play(plan_.sides[fixture.matchup->sides[0]],
                                                           plan_.sides[fixture.matchup->sides[1]], fixture.seed);
        });
      });
      earlier += outcomes.size();
      // In order, so that no sum depends on which thread was first.
      for (std::size_t i = 0; i < outcomes.size(); ++i)
        fixtures[i / variants].matchup->totals[i % variants].add(outcomes[i], outcomes[i - i % variants],
                                                                 fixtures[i / variants].seed);
    }
  }

  Json variant_json(std::size_t variant) const {
    Json matchups = Json::array();
    std::vector<Standing> records(plan_.sides.size());
    for (const Matchup& matchup : matchups_) {
      matchups.push_back(matchup_json(matchup, variant));
      for (std::size_t side = 0; side < 2; ++side)
        records[matchup.sides.at(side)].add(matchup.totals[variant].shares.at(side).wins, matchup.played);
    }
    Json standings = Json::array();
    for (std::size_t side = 0; side < records.size(); ++side)
      standings.push_back(records[side].to_json(plan_.sides[side].name));
    return {{"name", plan_.variants[variant].first},
            {"pack", to_hex(plan_.variants[variant].second.content().pack.hash())},
            {"standings", standings},
            {"matchups", matchups}};
  }

 private:
  struct PlannedMatch {
    Matchup* matchup = nullptr;
    std::uint64_t seed = 0;
  };

  bool is_precise(const Matchup& matchup) const {
    const auto is_narrow = [&](const SideTotals& share) {
      const Interval interval = rate_interval(share.wins, matchup.played);
      return interval.high - interval.low <= 2 * plan_.precision;
    };
    return matchup.played > 0 && std::ranges::all_of(matchup.totals, [&](const MatchupTotals& totals) {
             return std::ranges::all_of(totals.shares, is_narrow);
           });
  }

  std::vector<PlannedMatch> next_round() {
    std::vector<PlannedMatch> fixtures;
    for (Matchup& matchup : matchups_) {
      if (fixtures.size() * plan_.variants.size() >= round_matches) break;
      if (plan_.precision > 0 && is_precise(matchup)) continue;
      const int most = plan_.precision > 0 ? batch : static_cast<int>(round_matches / plan_.variants.size());
      for (const int end = std::min(plan_.count, matchup.played + most); matchup.played < end; ++matchup.played)
        fixtures.push_back({&matchup, plan_.seed + static_cast<std::uint64_t>(matchup.played)});
    }
    return fixtures;
  }

  Json matchup_json(const Matchup& matchup, std::size_t variant) const {
    const MatchupTotals& totals = matchup.totals[variant];
    const int tick_rate = plan_.variants[variant].second.content().definitions.tick_rate;
    Json sides = Json::array();
    for (std::size_t side = 0; side < 2; ++side) {
      const SideTotals& share = totals.shares.at(side);
      Json damage = Json::object();
      for (const auto& entry : share.damage) damage[entry.first] = rounded(entry.second / matchup.played);
      const Interval change = change_interval(share.gained, share.lost, matchup.played);
      sides.push_back({{"side", plan_.sides[matchup.sides.at(side)].name}});
      sides.back().update(rate_json(share.wins, matchup.played));
      sides.back().update(
          {{"change", variant == 0
                          ? Json()
                          : Json{{"win_rate", rounded(static_cast<double>(share.gained - share.lost) / matchup.played)},
                                 {"low", rounded(change.low)},
                                 {"high", rounded(change.high)},
                                 {"gained", share.gained},
                                 {"lost", share.lost}}},
           {"first_win_seed", share.first_win},
           {"time_to_kill", share.kills.to_json(tick_rate)},
           {"damage_by_skill", damage}});
    }
    return {{"matches", matchup.played},
            {"draws", matchup.played - totals.shares[0].wins - totals.shares[1].wins},
            {"first_draw_seed", totals.first_draw},
            {"precise", plan_.precision > 0 ? Json(is_precise(matchup)) : Json()},
            {"length", totals.lengths.to_json(tick_rate)},
            {"sides", sides}};
  }

  const BalancePlan& plan_;
  std::vector<Matchup> matchups_;
};

/// Brackets hold a formula together.
std::vector<std::string> parts_of(const std::string& text, char between) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    if (letter == between && depth <= 0) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  for (std::string& part : parts) part = std::string(trimmed(part));
  return parts;
}

Json outcome_json(std::size_t place, const BalanceMatch::Outcome& outcome) {
  return {place, outcome.winner ? Json(*outcome.winner) : Json(), outcome.ticks, outcome.kills, outcome.damage};
}

BalanceMatch::Outcome outcome_in(const Json& json) {
  BalanceMatch::Outcome outcome;
  if (!json.at(1).is_null()) outcome.winner = json.at(1).get<std::size_t>();
  json.at(2).get_to(outcome.ticks);
  json.at(3).get_to(outcome.kills);
  json.at(4).get_to(outcome.damage);
  return outcome;
}

Json report_of(const BalancePlan& plan, const Run::Source& source) {
  Run run(plan);
  run.play(source);
  Json variants = Json::array();
  for (std::size_t variant = 0; variant < plan.variants.size(); ++variant)
    variants.push_back(run.variant_json(variant));
  return {{"cell", report::text_or_null(plan.cell)},
          {"arena", report::text_or_null(plan.settings.arena)},
          {"mode", report::text_or_null(plan.settings.mode)},
          {"tick_rate", plan.variants.front().second.content().definitions.tick_rate},
          {"seconds", plan.settings.seconds},
          {"seed", plan.seed},
          {"confidence", 0.95},
          {"variants", std::move(variants)}};
}

}  // namespace

Json run_balance(const BalancePlan& plan, const std::function<void()>& progress) {
  return report_of(plan, [&](std::size_t /*place*/, const Run::Play& play) {
    BalanceMatch::Outcome outcome = play();
    if (progress) progress();
    return outcome;
  });
}

Json run_balance_shard(const BalancePlan& plan, const std::function<bool(std::size_t)>& is_in_shard,
                       const std::function<void()>& progress) {
  std::mutex mutex;
  std::map<std::size_t, BalanceMatch::Outcome> played;
  Run(plan).play([&](std::size_t place, const Run::Play& play) {
    if (!is_in_shard(place)) return BalanceMatch::Outcome{};
    BalanceMatch::Outcome outcome = play();
    progress();
    const std::scoped_lock lock(mutex);
    return played[place] = std::move(outcome);
  });
  Json outcomes = Json::array();
  for (const auto& [place, outcome] : played) outcomes.push_back(outcome_json(place, outcome));
  return outcomes;
}

Result<Json> merge_balance(const BalancePlan& plan, const Json& outcomes) {
  std::map<std::size_t, BalanceMatch::Outcome> played;
  for (const Json& each : outcomes) played.emplace(each.at(0).get<std::size_t>(), outcome_in(each));
  std::atomic<bool> is_whole = true;
  Json report = report_of(plan, [&](std::size_t place, const Run::Play& /*play*/) {
    if (played.contains(place)) return played.at(place);
    is_whole = false;
    return BalanceMatch::Outcome{};
  });
  return is_whole ? Result<Json>(std::move(report)) : Error{"lacks some of the matches"};
}

Result<std::vector<std::string>> sweep_values(const std::string& text) {
  std::vector<std::string> values = parts_of(text, ',');
  const std::vector<std::string> range = parts_of(text, ':');
  const bool is_range = values.size() == 1 && range.size() == 3;
  for (const std::string& value : is_range ? range : values) {
    if (const auto kept = pack::check_rounding(value); !kept)
      return Error{in_quotes(value) + ' ' + kept.error().message};
  }
  if (is_range) {
    const auto from = parse_decimal(range[0]);
    const auto to = parse_decimal(range[1]);
    const auto step = parse_decimal(range[2]);
    if (!from || !to || !step || step->raw <= 0 || *to < *from)
      return Error{in_quotes(text) + " is not FROM:TO:STEP, going up"};
    values.clear();
    for (Wide value = from->raw; value <= to->raw && values.size() <= max_sweep_values; value += step->raw)
      values.push_back(to_string(Decimal{static_cast<std::int64_t>(value)}));
  }
  if (values.size() > max_sweep_values) return Error{fmt::format("a sweep has at most {} values", max_sweep_values)};
  return values;
}

}  // namespace riposte::lab
