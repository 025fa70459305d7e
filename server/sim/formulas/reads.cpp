#include "sim/formulas/reads.hpp"

#include "sim/abilities/skill_use.hpp"
#include "sim/ai/threat.hpp"
#include "sim/attachments/attachments.hpp"
#include "sim/modes/teams.hpp"
#include "sim/modes/zones.hpp"
#include "sim/movement/movement.hpp"
#include "sim/state/stat_sums.hpp"
#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

Decimal seconds_in(const TickContext& ctx, ExactTime time) { return {divide_rounded(time, ctx.definitions.tick_rate)}; }

bool is_in_set(const Formula& formula, const Instruction& step, std::uint32_t index) {
  return std::ranges::binary_search(formula.sets[step.subject], index);
}

template <class Record, class Key, class Count>
Decimal total_of(const std::vector<Record>& records, Key Record::*key, std::uint32_t wanted, Count Record::*count) {
  std::int64_t total = 0;
  for (const Record& record : records) total += number(record.*key) == wanted ? record.*count : 0;
  return Decimal::whole(std::min(total, most_points));
}

Decimal bearing_of(const Unit& unit, const Unit& other) {
  const Vec3 offset = flat(other.position - unit.position);
  return offset == Vec3{} ? Decimal{} : abs(turn_between(unit.yaw, heading(offset))).to_decimal();
}

bool is_in_state(const Formula& formula, const Instruction& step, const Unit& unit) {
  bool is_in = false;
  for (const Machine& machine : machines_of(unit)) is_in |= is_in_set(formula, step, number(machine.state));
  return is_in;
}

/// For a unit that has died on this tick: what a read would have given just before, if its death could change that.
std::optional<Decimal> read_last_moment(const TickContext& ctx, const Formula& formula, const Instruction& step,
                                        const Unit& unit) {
  const auto moments = std::span(ctx.scratch.last_moments).first(ctx.scratch.deaths.size());
  const auto moment = std::ranges::find(moments, unit.id, &LastMoment::unit);
  if (moment == moments.end()) return std::nullopt;
  const auto is_wanted = [&](StateIndex state) { return is_in_set(formula, step, number(state)); };
  switch (step.read) {
    case Read::stacks: return total_of(moment->statuses, &Status::effect, step.subject, &Status::stacks);
    case Read::has_tag: return truth(moment->tags.has(static_cast<Tag>(step.subject)));
    case Read::state: return truth(std::ranges::any_of(moment->states, is_wanted));
    case Read::in_zone: return truth(is_in_zone(ctx, unit, ZoneIndex{step.subject}));
    default: return std::nullopt;
  }
}

}  // namespace

Decimal read_unit(const TickContext& ctx, const Formula& formula, const Instruction& step, const Unit& unit,
                  const Unit* second) {
  using enum Read;
  if (!unit.alive() && step.party != Party::each) {
    if (const std::optional<Decimal> last = read_last_moment(ctx, formula, step, unit)) return *last;
  }
  const Definitions& definitions = ctx.definitions;
  const Attributes& attributes = unit.attributes();
  const std::uint32_t subject = step.subject;
  const auto part = [&] { return ctx.type_of(unit).find_part(PartIndex{subject}); };
  switch (step.read) {
    case attribute: return value_of(attributes, static_cast<Stat>(subject));
    case resource: return resource_of(unit, definitions, ResourceIndex{subject}).first;
    case max_resource: return resource_of(unit, definitions, ResourceIndex{subject}).second;
    case unit_variable: return value_in(unit.variables, definitions, VariableIndex{subject});
    case shield: return Decimal::whole(std::min(shield_of(unit), most_points));
    case poise: return Decimal::whole(std::max(0, attributes.poise.points - unit.poise.points));
    case guard_points: return Decimal::whole(std::max(0, attributes.guard.points - unit.guard.points));
    case combo: return Decimal::whole(unit.combo);
    case stacks: return total_of(unit.statuses, &Status::effect, subject, &Status::stacks);
    case items: return total_of(unit.inventory, &ItemStack::item, subject, &ItemStack::count);
    case cooldown: return seconds_in(ctx, ready_in(unit, definitions, SkillIndex{subject}) * Decimal::scale);
    case part_hp: return Decimal::whole(part() == nullptr ? 0 : hp_of(unit, *part()));
    case is_broken: return truth(part() != nullptr && sim::is_broken(unit, *part()));
    case speed: return ground_speed(ctx, unit).to_decimal();
    case is_prop: return truth(ctx.is_prop(unit));
    case is_attached: return truth(unit.parent != UnitId::none);
    case attached_by: return truth(number(unit.attachment) == subject);
    case carries:
      return truth(find_child(ctx, unit.id, [&](AttachmentIndex each) { return number(each) == subject; }) != nullptr);
    case kills: return Decimal::whole(unit.match_stats.kills);
    case deaths: return Decimal::whole(unit.match_stats.deaths);
    case assists: return Decimal::whole(unit.match_stats.assists);
    case x: return unit.position.x.to_decimal();
    case y: return unit.position.y.to_decimal();
    case z: return unit.position.z.to_decimal();
    case distance: return second == nullptr ? Decimal{} : length(second->position - unit.position).to_decimal();
    case bearing: return second == nullptr ? Decimal{} : bearing_of(unit, *second);
    case threat: return second == nullptr ? Decimal{} : threat_of(unit, second->id).points;
    case alive: return truth(unit.alive());
    case airborne: return truth(unit.airborne);
    case is_player: return truth(unit.seat != 0);
    case is_summoned: return truth(unit.master != UnitId::none);
    case from_wave: return truth(unit.from_wave);
    case from_rule: return truth(unit.from_rule);
    case has_tag: return truth(ctx.tags_of(unit).has(static_cast<Tag>(subject)));
    case in_zone: return truth(unit.alive() && is_in_zone(ctx, unit, ZoneIndex{subject}));
    case state: return truth(is_in_state(formula, step, unit));
    case type: return truth(number(unit.type) == subject);
    default: return {};
  }
}

Decimal read_match(const TickContext& ctx, const Formula& formula, const Instruction& step,
                   const Situation& situation) {
  using enum Read;
  const World& world = ctx.world;
  switch (step.read) {
    case hit_damage: return Decimal::whole(situation.hit.damage);
    case hit_taken: return Decimal::whole(situation.hit.taken);
    case hit_crit: return truth(situation.hit.crit);
    case hit_part: return truth(number(situation.hit.part) == step.subject);
    case skill: return truth(is_in_set(formula, step, number(situation.hit.skill)));
    case skill_level: return Decimal::whole(situation.hit.level);
    case scoring_team: return Decimal::whole(situation.team);
    case variable: return value_in(world.variables, ctx.definitions, VariableIndex{step.subject});
    case time: return seconds_in(ctx, std::max<std::int64_t>(0, world.ticks_played(ctx.mode)) * Decimal::scale);
    case time_left: {
      const auto timer = std::ranges::find(world.timers, TimerIndex{step.subject}, &RunningTimer::timer);
      return timer == world.timers.end() ? Decimal{} : seconds_in(ctx, timer->left);
    }
    case round: return Decimal::whole(std::int64_t{world.rounds_played} + 1);
    case wave: return Decimal::whole(world.wave);
    case wave_count: return Decimal::whole(std::ssize(ctx.mode.waves));
    case wave_is_due: return truth(world.wave_in > 0);
    case team_count: return Decimal::whole(std::ssize(world.scores));
    case leader: return Decimal::whole(leader_of(world));
    case top_score: return Decimal::whole(top_score_of(world));
    case pickups: return total_of(world.pickups, &Pickup::item, step.subject, &Pickup::count);
    default: return {};
  }
}

Decimal read_team(const TickContext& ctx, const Instruction& step, Exact team) {
  const Exact whole = exact_floor(team) / exact_one;
  if (whole < 0 || whole > last_team) return {};
  const auto id = static_cast<std::uint16_t>(whole);
  if (step.op == Op::team_variable)
    return value_in(ctx.world.variables, ctx.definitions, VariableIndex{step.subject}, id);
  if (step.op == Op::team_side) return Decimal::whole(side_of(ctx.world, id));
  const Score* score = find_score(ctx.world, id);
  return Decimal::whole(score == nullptr ? 0 : score->points);
}

}  // namespace riposte::sim
