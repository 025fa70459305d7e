#include "sim/modes/acts.hpp"

#include "core/enum_names.hpp"
#include "sim/effects/effects.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pickups.hpp"
#include "sim/modes/rounds.hpp"
#include "sim/modes/rule_situation.hpp"
#include "sim/modes/spawning.hpp"
#include "sim/modes/teams.hpp"
#include "sim/modes/timers.hpp"
#include "sim/modes/zones.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// The work that an act counts as, and again for each unit that it spawns.
constexpr std::int64_t act_work = 50;

/// Adds the act to those planned, unless its condition fails or a formula asks something of a unit that there is not.
void plan(const TickContext& ctx, const RuleAct& act, const Situation& situation, UnitId unit, std::int32_t team) {
  if (!condition_holds(ctx, act.when, situation)) return;
  bool asked_of_no_one = false;
  const auto number_in = [&](const Amount& amount) {
    if (!amount.varies()) return amount.value;
    const Evaluation found = evaluate(ctx, amount.formula, situation);
    asked_of_no_one |= found.asked_of_no_one;
    return result_of(ctx.definitions.formulas[amount.formula], found.value);
  };
  const auto whole_in = [&](const Amount& amount) { return static_cast<std::int32_t>(number_in(amount).whole_part()); };
  // Within braces, these are worked out from left to right.
  const PlannedAct planned{unit, number_in(act.value), act.team ? whole_in(*act.team) : team, number_in(act.time),
                           whole_in(act.level)};
  if (!asked_of_no_one) ctx.scratch.rules.planned.push_back(planned);
}

void plan_all(const TickContext& ctx, const RuleAct& act, const Occurrence& occurrence) {
  std::vector<PlannedAct>& planned = ctx.scratch.rules.planned;
  planned.clear();
  RuleSituation situation(ctx, occurrence);
  if (act.recipient == ActRecipient::none) {
    const bool has_team = occurrence.occasion == Occasion::score || occurrence.occasion == Occasion::change;
    return plan(ctx, act, situation, UnitId::none, has_team ? occurrence.team : -1);
  }
  if (act.recipient != ActRecipient::each) {
    const bool is_source = act.recipient == ActRecipient::source;
    const UnitId id = is_source ? occurrence.source : occurrence.target;
    const Unit* unit = situation.units.at(is_source ? 0 : 1);
    if (id != UnitId::none)
      plan(ctx, act, situation, id, unit != nullptr ? unit->team : is_source ? occurrence.team : -1);
    return;
  }
  for (const Unit& unit : ctx.world.units) {
    if (++ctx.scratch.rules.work > max_rule_work) return planned.clear();
    situation.units.at(number(Party::each)) = &unit;
    plan(ctx, act, situation, unit.id, unit.team);
  }
  std::ranges::sort(planned, {}, [&](const PlannedAct& each) { return ctx.world.tie_break(each.unit); });
}

/// One act, for one recipient or for none.
class Performance {
 public:
  Performance(const TickContext& ctx, const RuleAct& act, const PlannedAct& planned)
      : ctx_(ctx), act_(act), planned_(planned), unit_(ctx.world.find(planned.unit)) {}

  void run(const Rule& rule, const Occurrence& occurrence) {
    using enum RuleActKind;
    World& world = ctx_.world;
    switch (act_.kind) {
      case set: return set_variable(ctx_, act_.variable, unit_, planned_.team, planned_.value);
      case add: return add_to_variable(ctx_, act_.variable, unit_, planned_.team, planned_.value);
      case score: return has_team() ? add_points(ctx_, team_number(), count()) : void();
      case effect: return apply_effect(occurrence);
      case give:
      case remove:
      case drop: return move_item();
      case place: return place_item();
      case clear: return clear_item();
      case spawn: return spawn_units();
      case wave: world.wave_in = world.wave < std::ssize(ctx_.mode.waves) ? ticks() + 1 : 0; break;
      case respawn: return set_respawn();
      case ai: return set_ai();
      case team: return has_team() && unit_ != nullptr ? change_team(ctx_, *unit_, team_number()) : void();
      case side: return set_side();
      case timer: return start_timer(world, act_.timer, to_exact_ticks(planned_.time, ctx_.definitions.tick_rate));
      case stop_timer: return sim::stop_timer(world, act_.timer);
      case cue:
        return ctx_.emit({.kind = EventKind::cue,
                          .unit = planned_.unit,
                          .subject = number(act_.cue.value_or(CueIndex{})),
                          .from = 1});
      case round: return end_round(ctx_, ticks());
      case end: return claim_end(rule.priority);
      case pause: return ctx_.emit({.kind = EventKind::pause, .amount = pause_ticks()});
    }
  }

 private:
  bool has_team() const { return planned_.team >= 0; }
  std::uint16_t team_number() const { return static_cast<std::uint16_t>(planned_.team); }
  std::int32_t count() const { return static_cast<std::int32_t>(planned_.value.whole_part()); }
  Ticks ticks() const { return ctx_.ticks(planned_.time); }
  Ticks pause_ticks() const {
    if (count() == 0) return 0;
    return planned_.time.raw == 0 ? -1 : std::max(1, ticks());
  }

  /// Its source is the occasion's, or no one.
  void apply_effect(const Occurrence& occurrence) const {
    if (unit_ == nullptr) return;
    const Unit* source = ctx_.world.find(occurrence.source);
    PendingEffect pending = effect_from(ctx_, source != nullptr ? *source : *unit_, unit_->id, act_.effect);
    if (source == nullptr) pending.source = {.power = Decimal::whole(1)};
    pending.hit = occurrence.hit;
    pending.other = occurrence.target;
    post(ctx_, pending);
  }

  void move_item() const {
    if (count() <= 0) return;
    if (unit_ == nullptr) return act_.kind == RuleActKind::give ? void() : take_from_leaver();
    if (act_.kind == RuleActKind::give) {
      if (unit_->alive()) give(ctx_, *unit_, {.item = act_.item, .count = count(), .loaded = item().magazine});
      return;
    }
    const ItemStack* held = find_stack(*unit_, act_.item);
    if (held == nullptr) return;
    const ItemStack part{act_.item, std::min(count(), held->count), held->loaded};
    if (act_.kind == RuleActKind::remove) return lose(ctx_, *unit_, part.item, part.count);
    if (const Pickup* pickup = lay(part, ground_at(ctx_, *unit_)))
      lose(ctx_, *unit_, part.item, part.count, pickup->id);
  }

  void take_from_leaver() const {
    Unit* leaver = find_leaver(ctx_, planned_.unit);
    const ItemStack* held = leaver == nullptr ? nullptr : find_stack(*leaver, act_.item);
    if (held == nullptr) return;
    const ItemStack part{act_.item, std::min(count(), held->count), held->loaded};
    const bool drops = act_.kind == RuleActKind::drop;
    const Pickup* pickup = drops ? lay(part, ground_at(ctx_, *leaver)) : nullptr;
    if (drops && pickup == nullptr) return;
    ctx_.emit({.kind = EventKind::item,
               .unit = leaver->id,
               .subject = number(part.item),
               .from = number(drops ? ItemAction::drop : ItemAction::lose),
               .amount = part.count,
               .thing = drops ? pickup->id : EntityId::none});
    use_up(*leaver, part.item, part.count);
    update_derived_stats(*leaver, ctx_.definitions);
  }

  /// An arena's own pickups stay.
  void clear_item() const {
    std::erase_if(ctx_.world.pickups, [&](const Pickup& each) { return each.item == act_.item && each.spot == 0; });
  }

  const Item& item() const { return ctx_.definitions.items[act_.item]; }

  const Pickup* lay(const ItemStack& stack, const Vec3& at) const {
    Pickup* pickup = drop(ctx_, stack, at, ticks());
    if (pickup != nullptr) pickup->is_by_rule = true;
    return pickup;
  }

  void place_item() const {
    if (const std::optional<Vec3> at = place(); at && count() > 0)
      lay({act_.item, std::min(count(), item().stack), item().magazine}, in_bounds(ctx_.arena, *at));
  }

  /// One more than its index in the arena's routes, or 0.
  std::uint32_t route() const {
    const auto found = std::ranges::find(ctx_.arena.routes, act_.route, &Route::id);
    return found == ctx_.arena.routes.end() ? 0 : static_cast<std::uint32_t>(found - ctx_.arena.routes.begin() + 1);
  }

  /// The middle of its zone, or else the ground at its recipient, or else the first stop of its route.
  std::optional<Vec3> place() const {
    if (act_.zone != ZoneIndex::none) return centre_of(ctx_.arena, act_.zone);
    if (const Unit* unit = unit_ != nullptr ? unit_ : find_leaver(ctx_, planned_.unit)) return ground_at(ctx_, *unit);
    return route() == 0 ? std::nullopt : std::optional(ctx_.arena.routes[route() - 1].stops.front().position);
  }

  /// They stand on a spiral round the place, and face the way that their route goes. With no place, they take their
  /// team's spawn points.
  void spawn_units() const {
    if (!has_team() || !act_.unit) return;
    const UnitType& type = ctx_.definitions.unit_types[*act_.unit];
    const Body body = body_of({}, type);
    const std::optional<Vec3> at = place();
    const Vec3 centre = make_room(ctx_.collision, at.value_or(Vec3{}), body);
    Spawn spawn{.type = *act_.unit,
                .team = team_number(),
                .ai = act_.ai == AiIndex::none ? type.ai : act_.ai,
                .roams = !at,
                .route = route(),
                .level = planned_.level};
    if (spawn.route != 0 && ctx_.arena.routes[spawn.route - 1].stops.size() > 1)
      spawn.yaw = heading(ctx_.arena.routes[spawn.route - 1].stops[1].position - centre);
    TeamSizes team_sizes;
    for (std::int32_t i = 0; i < count(); ++i) {
      if (ctx_.world.units.size() >= max_units) return ctx_.count_overflow(Pool::units, count() - i);
      ctx_.scratch.rules.work += act_work;
      const Fixed out = body.radius * 2 * root(product(Fixed::whole(i), one));
      spawn.position =
          slide_move(ctx_.collision, centre, forward(spawn.yaw + Angle{golden_angle.raw * i}) * out, body, true);
      Unit* unit = bring_unit(ctx_, spawn, team_sizes);
      unit->from_rule = true;
      if (spawn.route != 0) unit->ai.route = spawn.route;
    }
  }

  /// A summons, or a unit that the mode has brought, does not come back.
  void set_respawn() const {
    if (unit_ == nullptr || unit_->alive() || unit_->master != UnitId::none || unit_->from_rule || unit_->from_wave)
      return;
    unit_->respawn_in = std::max(1, ticks());
  }

  /// A unit that a player drives is left alone.
  void set_ai() const {
    if (unit_ == nullptr || unit_->ai.profile == AiIndex::none) return;
    AiState& ai = unit_->ai;
    if (act_.ai != AiIndex::none && act_.ai != ai.profile)
      ai = {.profile = act_.ai, .first_profile = ai.first_profile, .route = ai.route, .stop = ai.stop};
    if (route() == 0 || route() == ai.route) return;
    ai.route = route();
    ai.stop = 0;
    ai.search_in = 0;
    if (ai.alertness == AiAlertness::calm) ai.wait = 0;
  }

  void set_side() const {
    if (!has_team() || count() < 0 || count() > last_team) return;
    score_of(ctx_.world, team_number()).side = count() == planned_.team ? 0 : count() + 1;
  }

  /// The highest priority stands. Rules of one priority that name different winners make it a draw.
  void claim_end(std::int32_t priority) const {
    std::optional<EndClaim>& claim = ctx_.scratch.rules.end;
    if (!claim || priority > claim->priority) claim = EndClaim{priority, planned_.team};
    if (priority == claim->priority && planned_.team != claim->winner) claim->winner = -1;
  }

  const TickContext& ctx_;
  const RuleAct& act_;
  PlannedAct planned_;
  Unit* unit_;
};

std::string account_of(const TickContext& ctx, const RuleAct& act, const PlannedAct& planned) {
  std::string line(enum_names<RuleActKind>.at(number(act.kind)));
  if (act.variable != VariableIndex::none) line += ' ' + ctx.definitions.variables[act.variable].id;
  if (act.effect != EffectIndex::none) line += ' ' + ctx.definitions.effects[act.effect].id;
  if (act.item != ItemIndex::none) line += ' ' + ctx.definitions.items[act.item].id;
  if (act.kind <= RuleActKind::spawn && act.kind != RuleActKind::effect && act.kind != RuleActKind::clear)
    line += ", value " + to_string(planned.value);
  if (act.team) line += ", team " + std::to_string(planned.team);
  if (planned.time.raw != 0) line += ", time " + to_string(planned.time);
  return line;
}

/// The act, and then each of its formulas with what that read.
void explain_act(const TickContext& ctx, const RuleAct& act, const PlannedAct& planned, const Occurrence& occurrence,
                 Explanation& explanation) {
  explanation.recipients.resize(explanation.working.size());
  explanation.recipients.push_back(planned.unit);
  explanation.working.push_back(account_of(ctx, act, planned));
  RuleSituation situation(ctx, occurrence);
  if (act.recipient == ActRecipient::each) situation.set(Party::each, ctx.world, planned.unit);
  const auto add = [&](const char* label, FormulaIndex formula, const std::string& result) {
    if (formula != FormulaIndex::none && !ctx.definitions.formulas[formula].terms.empty())
      explanation.working.push_back(explain(ctx, ctx.definitions.formulas[formula], situation, label, result));
  };
  add("  when", act.when, "true");
  add("  value", act.value.formula, to_string(planned.value));
  add("  team", act.team.value_or(Amount{}).formula, std::to_string(planned.team));
  add("  time", act.time.formula, to_string(planned.time));
  add("  level", act.level.formula, std::to_string(planned.level));
}

}  // namespace

void perform(const TickContext& ctx, const Rule& rule, const RuleAct& act, const Occurrence& occurrence,
             Explanation* explanation) {
  plan_all(ctx, act, occurrence);
  if (explanation != nullptr) {
    for (const PlannedAct& planned : ctx.scratch.rules.planned)
      explain_act(ctx, act, planned, occurrence, *explanation);
  }
  for (const PlannedAct& planned : ctx.scratch.rules.planned) {
    ctx.scratch.rules.work += act_work;
    Performance(ctx, act, planned).run(rule, occurrence);
  }
}

void perform(const TickContext& ctx, const OrderedAct& order) {
  RuleAct act{.kind = order.kind,
              .recipient = order.recipient == UnitId::none ? ActRecipient::none : ActRecipient::target,
              .value = {order.value},
              .time = {order.time},
              .level = {Decimal::whole(order.level)},
              .variable = order.variable,
              .effect = order.effect,
              .item = order.item,
              .unit = order.unit,
              .ai = order.ai,
              .route = order.route == 0 ? "" : ctx.arena.routes[order.route - 1].id,
              .zone = order.zone,
              .timer = order.timer,
              .cue = order.cue};
  if (order.is_for_each) act.recipient = ActRecipient::each;
  if (order.team) act.team = Amount{Decimal::whole(*order.team)};
  // It has the last word on who wins, and as the occasion's target its recipient is not an effect's source.
  const Rule rule{.priority = std::numeric_limits<std::int32_t>::max()};
  perform(ctx, rule, act, {Occasion::tick, 0, UnitId::none, -1, order.recipient}, nullptr);
}

}  // namespace riposte::sim
