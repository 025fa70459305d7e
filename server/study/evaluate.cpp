#include "study/evaluate.hpp"

#include "pack/compile/compile.hpp"
#include "pack/compile/look_up.hpp"
#include "pack/formula/compile_formula.hpp"
#include "sim/effects/effects.hpp"
#include "sim/modes/teams.hpp"
#include "sim/state/derived_stats.hpp"

namespace riposte::study {
namespace {

using Given = std::map<std::string, sim::Exact>;

Result<Given> read_given(const std::vector<std::string>& settings) {
  Given given;
  for (const std::string_view setting : settings) {
    const std::size_t equals = setting.rfind('=');
    const std::string_view text = equals == std::string_view::npos ? "" : trimmed(setting.substr(equals + 1));
    const std::optional<Decimal> value = text == "true"    ? Decimal::whole(1)
                                         : text == "false" ? Decimal{}
                                                           : parse_decimal(text);
    if (!value || std::abs(value->raw) > sim::most_points * Decimal::scale)
      return Error{fmt::format("--set {} is not a name and a number up to {}, or true or false, such as target.hp=40",
                               in_quotes(setting), sim::most_points)};
    given[std::string(trimmed(setting.substr(0, equals)))] = sim::to_exact(*value);
  }
  return given;
}

Result<pack::CompiledFormula> compiled(std::string_view text, const pack::Vocabulary& vocabulary, const Sample& sample,
                                       const Given* given) {
  const auto formula = pack::compile_formula(
      {.text = text, .place = {pack::with::everything & ~pack::with::each, sample.mode}, .given = given}, vocabulary);
  if (formula) return *formula;
  const pack::FormulaFault& fault = formula.error();
  return Error{fmt::format("{} {}{}", in_quotes(text), fault.message,
                           fault.suggestion.empty() ? "" : "; did you mean " + in_quotes(fault.suggestion) + '?')};
}

/// What the formula reads that the sample does not have, and how to give it; or nothing.
std::string_view lack_in(const Sample& sample, pack::Meanings needs) {
  namespace with = pack::with;
  if ((needs & with::source) != 0 && sample.source.type.empty())
    return "the source: give --source UNIT, or --set each of its values";
  if ((needs & with::target) != 0 && sample.target.type.empty())
    return "the target: give --target UNIT, or --set each of its values";
  if ((needs & with::skill) != 0 && sample.skill.empty())
    return "the skill: give --skill SKILL, or --set each of its values";
  if ((needs & (with::damage | with::taken | with::crit)) != 0)
    return "a hit: --set each of its values, such as hit.damage=30";
  if ((needs & with::amount) != 0) return "amount: give --set amount=NUMBER";
  if ((needs & with::team) != 0) return "team: give --set team=NUMBER";
  return (needs & with::other) != 0 ? "other: --set each of its values" : "";
}

/// The source is unit 1 on team 1, and the target unit 2 on team 2.
Result<sim::World> world_of(const Sample& sample, const sim::Definitions& definitions) {
  const auto mode = pack::look_up(definitions.modes, "mode", sample.mode);
  if (!mode) return mode.error();
  sim::World world{.mode = *mode};
  for (const bool is_target : {false, true}) {
    const SampleUnit& wanted = is_target ? sample.target : sample.source;
    if (wanted.type.empty()) continue;
    const auto type = pack::look_up(definitions.unit_types, "unit", wanted.type);
    if (!type) return type.error();
    const std::uint16_t side = is_target ? 2 : 1;
    sim::Unit& unit = world.units.emplace_back(sim::Unit{.id = UnitId{side},
                                                         .type = *type,
                                                         .team = side,
                                                         .position = {.z = is_target ? one : zero},
                                                         .yaw = is_target ? half_turn : Angle{},
                                                         .levels_gained = wanted.level - 1});
    unit.machine.state = definitions.unit_types[*type].movesets[0].value_or(sim::StateIndex{});
    sim::equip_new_unit(unit, definitions);
    sim::score_of(world, side);
  }
  return world;
}

std::string text_of(sim::Exact value, bool is_truth) {
  return !is_truth ? to_string(sim::to_decimal(value)) : value != 0 ? "true" : "false";
}

}  // namespace

Result<Evaluated> evaluate(const pack::Pack& pack, std::string_view text, const Sample& sample) {
  const sim::Definitions definitions = pack::compile(pack, sim::default_tick_rate);
  const pack::Vocabulary vocabulary(pack.sheets());
  auto world = world_of(sample, definitions);
  if (!world) return world.error();
  const auto skill = pack::look_up(definitions.skills, "skill", sample.skill);
  if (!skill) return skill.error();
  const auto given = read_given(sample.given);
  if (!given) return given.error();
  const auto as_written = compiled(text, vocabulary, sample, nullptr);
  if (!as_written) return as_written.error();
  const std::vector<sim::Term>& terms = as_written->formula.terms;
  for (const auto& entry : *given) {
    if (std::ranges::count(terms, entry.first, &sim::Term::name) > 0) continue;
    std::vector<std::string_view> names;
    std::ranges::transform(terms, std::back_inserter(names),
                           [](const sim::Term& term) { return std::string_view(term.name); });
    return Error{fmt::format("--set gives {}, which the formula does not name{}", in_quotes(entry.first),
                             did_you_mean(entry.first, names))};
  }
  const auto ready = compiled(text, vocabulary, sample, &*given);
  if (!ready) return ready.error();
  if (const std::string_view lack = lack_in(sample, ready->needs); !lack.empty())
    return Error{fmt::format("the formula reads {}", lack)};

  sim::Scratch scratch;
  const sim::TickContext ctx{*world, definitions, scratch};
  sim::update_modifiers(ctx, world->units);
  for (sim::Unit& unit : world->units) unit.hp = unit.attributes().hp;
  const sim::Situation situation{.units = {world->find(UnitId{1}), world->find(UnitId{2})},
                                 .hit = {.skill = *skill, .level = sample.skill_level}};
  const sim::Formula& formula = ready->formula;
  const sim::Evaluation found = sim::run_code(ctx, formula, formula.code, situation);
  Evaluated evaluated{sim::to_decimal(found.value), ready->type == pack::ValueType::truth, found.divided_by_zero};
  for (const sim::Term& term : formula.terms)
    evaluated.terms.emplace_back(term.name,
                                 text_of(sim::run_code(ctx, formula, term.code, situation).value, term.is_truth));
  return evaluated;
}

}  // namespace riposte::study
