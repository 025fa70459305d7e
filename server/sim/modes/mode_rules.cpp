#include "sim/modes/mode_rules.hpp"

#include "sim/modes/acts.hpp"
#include "sim/modes/rule_situation.hpp"

namespace riposte::sim {
namespace {

std::optional<Occasion> occasion_of_item(ItemAction action) {
  if (action == ItemAction::take) return Occasion::take;
  if (action == ItemAction::drop) return Occasion::drop;
  return action == ItemAction::use ? std::optional(Occasion::use) : std::nullopt;
}

std::optional<Occasion> occasion_of(const Event& event) {
  switch (event.kind) {
    case EventKind::assist: return Occasion::assist;
    case EventKind::zone: return event.amount > 0 ? Occasion::enter : Occasion::exit;
    case EventKind::item: return occasion_of_item(static_cast<ItemAction>(event.from));
    case EventKind::release: return Occasion::release;
    case EventKind::effect: return Occasion::effect;
    case EventKind::effect_end: return Occasion::effect_end;
    case EventKind::level: return Occasion::level;
    case EventKind::attach: return Occasion::attach;
    case EventKind::detach: return Occasion::detach;
    case EventKind::cue: return Occasion::cue;
    case EventKind::score: return Occasion::score;
    case EventKind::loadout:
      return event.from == number(LoadoutOutcome::taken) ? std::optional(Occasion::loadout) : std::nullopt;
    default: return std::nullopt;
  }
}

/// Once a rule has ended the round, those that would judge it again do not run.
bool is_called_off(const TickContext& ctx, Occasion occasion) {
  return ctx.world.round_in > 0 && occasion >= Occasion::timer;
}

/// False if its condition does not hold.
bool run_rule(const TickContext& ctx, const Rule& rule, const Occurrence& occurrence) {
  Scratch& scratch = ctx.scratch;
  Explanation explanation{scratch.events.size()};
  {
    const RuleSituation situation(ctx, occurrence);
    if (!condition_holds(ctx, rule.when, situation)) return false;
    if (scratch.explains && rule.when != FormulaIndex::none)
      explanation.working.push_back(explain(ctx, ctx.definitions.formulas[rule.when], situation, "when", "true"));
  }
  const std::size_t conditions = explanation.working.size();
  for (const RuleAct& act : rule.acts) perform(ctx, rule, act, occurrence, scratch.explains ? &explanation : nullptr);
  if (explanation.working.size() == conditions) return true;
  explanation.rule = rule.id;
  scratch.explanations.push_back(std::move(explanation));
  return true;
}

}  // namespace

void note_events(const TickContext& ctx) {
  const std::vector<Event>& events = ctx.scratch.events;
  for (std::size_t& seen = ctx.scratch.rules.events_seen; seen < events.size(); ++seen) {
    const Event& event = events[seen];
    const std::optional<Occasion> occasion = occasion_of(event);
    if (!occasion || !ctx.mode.has_rule_on(*occasion)) continue;
    Occurrence occurrence{*occasion, event.subject, event.unit, -1, event.other};
    if (const Unit* source = ctx.world.find_even_retired(event.unit)) occurrence.team = source->team;
    if (event.kind == EventKind::score) occurrence.team = static_cast<std::int32_t>(event.from);
    if (event.kind == EventKind::release) occurrence.hit.skill = SkillIndex{event.subject};
    ctx.note(occurrence);
  }
}

void run_rule_pass(const TickContext& ctx) {
  RuleScratch& scratch = ctx.scratch.rules;
  std::vector<Occurrence>& pass = scratch.pass;
  pass.clear();
  pass.swap(scratch.occurred);
  for (std::size_t i = 0; i < pass.size(); ++i) pass[i].order = static_cast<std::uint32_t>(i);
  std::ranges::sort(pass, {}, [&](const Occurrence& each) {
    return std::tuple{each.occasion, ctx.world.tie_break(each.source), ctx.world.tie_break(each.target), each.order};
  });
  bool has_own_ending = false;
  for (const Rule& rule : ctx.mode.rules) {
    if (rule.is_usual_ending && has_own_ending) continue;
    for (const Occurrence& occurrence : std::ranges::equal_range(pass, rule.occasion, {}, &Occurrence::occasion)) {
      if (++scratch.work > max_rule_work) return ctx.count_overflow(Pool::rules);
      if (rule.subject.value_or(occurrence.subject) == occurrence.subject && !is_called_off(ctx, rule.occasion))
        has_own_ending |= run_rule(ctx, rule, occurrence) && rule.occasion == Occasion::time_up;
    }
  }
}

}  // namespace riposte::sim
