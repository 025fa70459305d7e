#include "lab/balance/balance.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/progress_bar.hpp"
#include "cli/reports.hpp"
#include "core/hash.hpp"
#include "import/sheets/csv.hpp"
#include "lab/balance/balance_table.hpp"
#include "lab/limits.hpp"
#include "pack/diff/changes.hpp"
#include "report/balance_page.hpp"

namespace riposte::cli {
namespace {

using Packs = std::vector<std::pair<std::string, pack::Pack>>;

constexpr int usual_count = 200;
constexpr int usual_seconds = 120;
constexpr int usual_most_for_precision = 100'000;

/// Left out, they are the heroes; or if there are not two of those, all units.
Result<std::vector<lab::Side>> read_sides(std::vector<std::string> texts, const sim::Definitions& definitions) {
  const bool has_heroes = std::ranges::count(definitions.unit_types, sim::UnitKind::hero, &sim::UnitType::kind) >= 2;
  if (texts.empty()) {
    for (const sim::UnitType& type : definitions.unit_types) {
      if (!has_heroes || type.kind == sim::UnitKind::hero) texts.push_back(type.id);
    }
  }
  if (texts.size() < 2 || texts.size() > lab::max_sides)
    return Error{fmt::format("a balance run takes from 2 to {} sides, not {}", lab::max_sides, texts.size())};
  std::vector<lab::Side> sides;
  for (const std::string& text : texts) {
    auto side = lab::parse_side(text, definitions);
    if (!side) return Error{"the side " + in_quotes(text) + ' ' + side.error().message};
    for (int copy = 2; std::ranges::count(sides, side->name, &lab::Side::name) > 0; ++copy)
      side->name = fmt::format("{} ({})", text, copy);
    sides.push_back(*std::move(side));
  }
  return sides;
}

Result<Packs> sweep(const pack::Pack& pack, const std::string& text, std::string& cell) {
  const std::size_t sign = text.find('=', text.rfind("].") + 1);
  if (sign == std::string::npos) return Error{"--sweep must be like skills[slash].phy_damage=10,20,30"};
  cell = text.substr(0, sign);
  const auto values = lab::sweep_values(text.substr(sign + 1));
  if (!values) return Error{"--sweep: " + values.error().message};
  Packs packs;
  for (const std::string& value : *values) {
    auto changed = pack::with_cell(pack, cell, value);
    if (!changed) return Error{"--sweep: " + changed.error().message};
    packs.emplace_back(value.empty() ? "blank" : value, *std::move(changed));
  }
  return packs;
}

/// A limit that ends the match stands, unless a shorter one is given. One that ends only a round, or that overtime may
/// follow, is allowed for several times over.
int seconds_of(const BalanceOptions& options, const sim::Definitions& definitions) {
  constexpr int rounds_allowed = 10;
  const sim::Mode& mode =
      definitions.modes[sim::find_id(definitions.modes, options.mode).value_or(sim::ModeIndex::none)];
  const int own =
      mode.time_limit == 0 ? usual_seconds : (mode.time_limit + definitions.tick_rate - 1) / definitions.tick_rate;
  const bool goes_on = mode.may_have_overtime() || std::ranges::any_of(mode.rules, [](const sim::Rule& rule) {
                         return std::ranges::count(rule.acts, sim::RuleActKind::round, &sim::RuleAct::kind) > 0;
                       });
  if (options.seconds == 0) return goes_on ? own * rounds_allowed : own;
  return goes_on || mode.time_limit == 0 ? options.seconds : std::min(options.seconds, own);
}

/// An empty error has been told already.
Result<lab::BalancePlan> make_plan(const BalanceOptions& options) {
  lab::BalancePlan plan{.settings = {options.arena, options.mode, 0},
                        .seed = options.seed,
                        .precision = options.precision / 100,
                        .threads = threads_for(options.threads)};
  plan.count = options.precision > 0 ? usual_most_for_precision : usual_count;
  if (options.count > 0) plan.count = options.count;
  const auto pack = open_pack(options.content);
  if (!pack) return Error{};
  auto packs = options.sweep.empty() ? Packs{{options.content.name(), *pack}} : sweep(*pack, options.sweep, plan.cell);
  if (!packs) return packs.error();
  if (!options.against.empty()) {
    const PackChoice against{options.against, options.content.encoding};
    const auto other = open_pack(against);
    if (!other) return Error{};
    packs->emplace_back(against.name(), *other);
  }
  for (auto& entry : *packs) {
    const auto content = replay::make_content(std::move(entry.second), options.tick_rate);
    auto sides = plan.sides.empty() ? read_sides(options.sides, content->definitions) : plan.sides;
    if (!sides) return sides.error();
    plan.sides = *std::move(sides);
    const int seconds = seconds_of(options, content->definitions);
    plan.settings.seconds = std::max(plan.settings.seconds, seconds);
    auto match = lab::BalanceMatch::open(content, {options.arena, options.mode, seconds}, plan.sides);
    if (!match) return Error{(packs->size() > 1 ? entry.first + ": " : "") + match.error().message};
    plan.variants.emplace_back(entry.first, *std::move(match));
  }
  return plan;
}

Exit record_one(const lab::BalancePlan& plan, const std::string& file, bool json) {
  if (plan.sides.size() != 2 || plan.variants.size() != 1)
    return refuse({"--record takes one match: two sides, and at most one value of a sweep"});
  const auto outcome = plan.variants[0].second.play(plan.sides[0], plan.sides[1], plan.seed, file);
  if (!outcome) return refuse(outcome.error());
  const std::optional<std::size_t> side = outcome->winner;
  const std::string winner = side ? plan.sides[*side].name : "";
  print(json ? report::to_line({{"file", file},
                                {"seed", plan.seed},
                                {"winner", report::text_or_null(winner)},
                                {"ticks", outcome->ticks}})
             : printable(fmt::format("{}: seed {}, {} after {} ticks", file, plan.seed,
                                     side ? winner + " wins" : "a draw", outcome->ticks)));
  return Exit::success;
}

std::size_t matches_in(const lab::BalancePlan& plan) {
  return plan.sides.size() * (plan.sides.size() - 1) / 2 * plan.variants.size() * static_cast<std::size_t>(plan.count);
}

/// All that decides a run's matches.
report::Json work_of(const lab::BalancePlan& plan) {
  report::Json work{{"command", "balance"},       {"arena", plan.settings.arena},
                    {"mode", plan.settings.mode}, {"seconds", plan.settings.seconds},
                    {"seed", plan.seed},          {"count", plan.count}};
  for (const lab::Side& side : plan.sides) work["sides"].push_back(side.name);
  for (const auto& entry : plan.variants) {
    const replay::Content& content = entry.second.content();
    work["packs"].push_back({to_hex(content.pack.hash()), content.definitions.tick_rate});
  }
  return work;
}

Exit play_shard(const lab::BalancePlan& plan, const Sharding& sharding) {
  report::Json outcomes;
  {
    ProgressBar bar("playing", (matches_in(plan) + sharding.count - 1 - sharding.index) / sharding.count);
    outcomes = lab::run_balance_shard(
        plan, [&](std::size_t place) { return sharding.has(place); }, [&] { bar.advance(1); });
  }
  complain(fmt::format("played {} of {} matches", outcomes.size(), matches_in(plan)));
  const Result<> written = write_shard(sharding, work_of(plan), std::move(outcomes));
  return written ? Exit::success : refuse(written.error());
}

Result<report::Json> play_or_merge(const lab::BalancePlan& plan, const std::string& folder) {
  if (folder.empty()) {
    ProgressBar bar("playing", plan.precision > 0 ? 0 : matches_in(plan));
    return lab::run_balance(plan, [&] { bar.advance(1); });
  }
  const Result<MergedShards> merged = merge_shards(folder, "balance");
  if (!merged) return merged.error();
  if (merged->work != work_of(plan))
    return Error{folder + ": has the shards of another run; give the merge the same sides, pack and flags as they had"};
  Result<report::Json> outcome = lab::merge_balance(plan, merged->results);
  return outcome ? outcome : Error{folder + ": " + outcome.error().message};
}

}  // namespace

Exit balance(const BalanceOptions& options, bool json) {
  std::vector<std::string> packs = options.content.layers;
  packs.insert(packs.end(), options.against.begin(), options.against.end());
  const Result<> csv = withdraw_balance_report(options.csv, packs);
  const Result<> html = withdraw_balance_report(options.html, packs);
  if (!csv || !html) return refuse((csv ? html : csv).error());
  const auto place_of = [](const std::string& path) {
    std::error_code unknown;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, unknown), unknown);
  };
  if (!options.csv.empty() && !io::is_stream(options.csv) && place_of(options.csv) == place_of(options.html))
    return refuse({"--csv and --html name the same file"});
  const auto plan = make_plan(options);
  if (!plan) return refuse(plan.error());
  if (!options.record.empty()) return record_one(*plan, options.record, json);
  if (options.sharding.count > 0) return play_shard(*plan, options.sharding);

  const Result<report::Json> played = play_or_merge(*plan, options.sharding.merge);
  if (!played) return refuse(played.error());
  const report::Json& outcome = *played;
  for (const std::string& line : json ? std::vector{report::to_line(outcome)} : report::balance_lines(outcome))
    print(line);
  Result<> written =
      options.csv.empty() ? Done{} : write_output(options.csv, import::write_csv(lab::balance_table(outcome)));
  if (written && !options.html.empty()) written = write_output(options.html, report::balance_page(outcome));
  return written ? Exit::success : refuse(written.error());
}

}  // namespace riposte::cli
