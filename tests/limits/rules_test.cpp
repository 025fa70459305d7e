#include "limits/limit.hpp"
#include "pack/limits.hpp"
#include "support/sim/ruled.hpp"

namespace riposte::test {
namespace {

using std::size_t;

std::string first_problem(const Tables& tables) {
  const Lines problems = tables.problems();
  // The message comes after the cell, which may be long.
  return problems.empty()
             ? ""
             : problems.front().substr(problems.front().size() - std::min<size_t>(problems.front().size(), 400));
}

std::string with_amount(const std::string& formula, Tables tables = {}) {
  return first_problem(tables.add("effects", "id=e, action=damage, amount=" + formula));
}

auto with_rows(const std::string& table, const std::string& cells) {
  return [=](size_t count) {
    Ruled fight;
    for (size_t i = 0; i < count; ++i) fight.tables.add(table, fmt::format(fmt::runtime(cells), i));
    return first_problem(fight.tables);
  };
}

std::string with_steps(size_t count) {
  Tables tables;
  tables.add("constants", "id=many, value=" + repeated(32, "source.hp", "+"));
  // Each use of the constant takes one step more, to add it.
  const size_t uses = 20;
  return with_amount(
      repeated(uses, "many", "+") + "+few",
      tables.add("constants", "id=few, value=" + repeated(count - uses * 33 - 300, "time", "+") + "+rest+rest+rest")
          .add("constants", "id=rest, value=" + repeated(99, "time", "+")));
}

std::string first_overflow(const Fight& fight) {
  const Lines pools = fight.play().log("overflow", "pool");
  return pools.empty() ? "" : pools.front();
}

std::string with_passes(size_t count) {
  Ruled fight;
  fight.seconds = 0.05;
  fight.tables.add("variables", fmt::format("id=n, max={}", count - 1));
  fight.rule("occasion=start", {"act=add, variable=n"});
  fight.rule("occasion=change", {"act=add, variable=n"});
  return first_overflow(fight);
}

std::string with_attackers(size_t count) {
  Ruled fight;
  fight.seconds = 0.5;
  fight.tables.add("effects", "id=prick, action=damage, amount=if(source.type == blue, 1000, 1)");
  fight.rule("occasion=release", {"act=effect, effect=prick, recipient=each, when=each.team == 2"});
  fight.a.unit = "blue";
  fight.press(10, "a", "cast");
  // The killer is one of those remembered.
  for (size_t i = 1; i < count; ++i) {
    fight.others.push_back({std::to_string(i), "red", 1, {2.0 * static_cast<double>(i), 0, 0}});
    fight.press(1, std::to_string(i), "cast");
  }
  const size_t assists = fight.play().ticks_of(EventKind::assist).size();
  return assists + 1 == count ? "" : fmt::format("{} assists", assists);
}

std::string with_trigger_records(size_t count) {
  Ruled fight;
  fight.seconds = 0.05;
  for (size_t i = 0; i < count; ++i) {
    if (i % 30 == 0)
      fight.tables.add("effects", fmt::format("id=hub{}", i / 30))
          .add("skill_effects", fmt::format("skill=spell, occasion=release, effect=hub{}, recipient=self", i / 30));
    fight.tables.add("effects", fmt::format("id=e{}", i))
        .add("effect_triggers",
             fmt::format("effect=hub{}, occasion=apply, applies=e{}, recipient=bearer, cooldown=9", i / 30, i));
  }
  return first_overflow(fight.press(1, "a", "cast"));
}

std::string with_rules(size_t count) {
  Ruled fight;
  for (size_t i = 0; i < count; ++i) fight.rule("occasion=start", {"act=score, team=1"});
  return first_problem(fight.tables);
}

std::vector<Limit> rule_limits() {
  return {
      {"max_formula_bytes", pack::max_formula_bytes, "is longer than 1024 bytes",
       [](size_t n) { return with_amount("time+" + std::string(n - 6, '0') + '1'); }},
      {"max_formula_depth", pack::max_formula_depth, "nested more than 24 deep",
       [](size_t n) { return with_amount(std::string(n, '(') + "time" + std::string(n, ')')); }},
      {"max_formula_steps", sim::max_formula_steps, "1024", with_steps},
      {"max_stats", sim::max_stats, "too many", with_rows("stats", "id=s{}")},
      {"max_variables", sim::max_variables, "too many", with_rows("variables", "id=v{}")},
      {"max_timers", sim::max_timers, "too many", with_rows("timers", "id=t{}")},
      {"max_zones", sim::max_zones, "too many", with_rows("zones", "arena=test, zone=z{}")},
      {"max_hurtboxes", sim::max_hurtboxes, "65 hurtboxes",
       with_rows("hurtboxes", "unit=red, part=spine, radius=0.1, base_y={}")},
      {"max_unit_parts", sim::max_unit_parts, "and the most is 64", with_rows("hurtboxes", "unit=red, part=p{}")},
      {"max_attachments", sim::max_attachments, "too many", with_rows("attachments", "id=a{}")},
      {"max_zone_shapes", sim::max_zone_shapes, "256", with_rows("zones", "arena=test, zone=z, x={}")},
      {"max_mode_rules", sim::max_mode_rules, "256", with_rules},
      {"max_rule_passes", sim::max_rule_passes, "rules", with_passes},
      {"max_attackers_remembered", sim::max_attackers_remembered, "31 assists", with_attackers},
      {"max_trigger_records", sim::max_trigger_records, "chains", with_trigger_records},
  };
}

INSTANTIATE_TEST_SUITE_P(Rules, Limits, testing::ValuesIn(rule_limits()));

TEST(RuleWork, StopsRulesThatBranchOnceATicksAllowanceIsSpent) {
  const auto overflow_among = [](int units) {
    Ruled fight;
    fight.seconds = 0;
    for (int i = 2; i < units; ++i) fight.others.push_back({std::to_string(i), "red", 1, {2.0 * i, 0, 0}});
    fight.tables.add("variables", "id=n, scope=unit");
    // Each unit's spawn has an act, which counts for 51, done to every unit.
    fight.rule("occasion=spawn", {"act=add, variable=n, recipient=each"});
    return first_overflow(fight);
  };
  static_assert(std::int64_t{275} * 275 * 51 < sim::max_rule_work && std::int64_t{285} * 285 * 51 > sim::max_rule_work);
  EXPECT_EQ(overflow_among(275), "");
  EXPECT_EQ(overflow_among(285), "rules");
}

}  // namespace
}  // namespace riposte::test
