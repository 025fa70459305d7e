#include "core/text.hpp"
#include "fuzz/targets.hpp"
#include "import/folder.hpp"
#include "pack/formula/compile_formula.hpp"
#include "replay/content.hpp"
#include "sim/formulas/evaluate.hpp"
#include "sim/formulas/validate_formula.hpp"
#include "sim/step.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

// ---- The text of a formula, in a pack that has every kind of name.

namespace riposte::test::fuzz {
namespace {

sim::World world_for(const sim::Definitions& definitions) {
  sim::World world{.arena = sim::ArenaIndex{1}, .mode = sim::ModeIndex{1}};
  sim::Stepper().start(
      world, definitions,
      {.spawns = {{.id = UnitId{1}, .team = 1}, {.id = UnitId{2}, .team = 2, .position = {.z = one}}}});
  return world;
}

bool read_formula(std::string_view input) {
  static const auto content = replay::make_content(checked(import::read_folder(source_path("tests/golden/rules"))), 60);
  static const pack::Vocabulary vocabulary(content->pack.sheets());
  static sim::World world = world_for(content->definitions);
  const auto compiled = pack::compile_formula({input, {pack::with::everything & ~pack::with::each}}, vocabulary);
  if (!compiled) {
    ensure(!compiled.error().message.empty(), "a formula is refused with a reason");
    return false;
  }
  const sim::Formula& formula = compiled->formula;
  ensure(sim::is_safe_to_run(formula, content->definitions), "a predictor takes what the compiler makes");
  sim::Scratch scratch;
  const sim::TickContext ctx{world, content->definitions, scratch};
  for (const sim::Situation& situation : {sim::situation_of(world.units[0], &world.units[1]), sim::Situation{}}) {
    const sim::Exact value = sim::run_code(ctx, formula, formula.code, situation).value;
    ensure(compiled->type == pack::ValueType::number || value == 0 || value == sim::exact_one,
           "a condition is true or false");
    sim::explain(ctx, formula, situation, "it", to_string(sim::result_of(formula, value)));
  }
  return true;
}

Inputs formula_seeds() {
  return {"40 + 0.6 * source.magic_atk + 0.25 * (target.max_hp - target.hp)",
          "if(hit.crit and not target.has_tag(stun), clamp(hit.taken / 3, 1, 9), -floor(distance))",
          "count(each.in_zone(hill) and each.team != source.team) > 0 or team(1).score >= top_score",
          "MAX(1; mod(round, 2); source.stacks(\"rage\")) \u00D7 growth(skill.level) + missing",
          "target.state == idle and skill != slash and sum(each.gold) <> time_left(beat) + source.armour"};
}

}  // namespace

const Target formulas{"formulas", read_formula, formula_seeds};

}  // namespace riposte::test::fuzz
