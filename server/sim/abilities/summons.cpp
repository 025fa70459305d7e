#include "sim/abilities/summons.hpp"

#include "sim/modes/spawning.hpp"
#include "sim/modes/zones.hpp"
#include "sim/movement/slide_move.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

/// Makes room among those of one type that a master may have: the oldest go on the next tick.
void retire_oldest(const TickContext& ctx, UnitId master, const Effect& effect) {
  std::int32_t kept = 0;
  for (std::size_t place = ctx.world.units.size(); place-- > 0;) {
    Unit& unit = ctx.world.units[place];
    if (unit.master == master && unit.type == effect.unit && unit.alive() && ++kept > effect.max_summons)
      unit.life_left = 1;
  }
}

/// The ground under `at`, if a body would live through the drop to it.
std::optional<Vec3> footing_under(const CollisionWorld& world, const Vec3& at, const Body& body) {
  if (world.ground_under(at, {}) <= world.arena.kill_height) return std::nullopt;
  return Vec3{at.x, world.ground_under(at, body), at.z};
}

/// The first ground on the way from `point` back to the summoner. If it is over a drop itself, they come at its home.
Vec3 gathering_place(const CollisionWorld& world, const Vec3& point, const Unit& summoner, const Body& body) {
  constexpr int tries = 32;
  for (int i = 0; i <= tries; ++i) {
    const Vec3 tried = make_room(world, lerp(point, summoner.position, Fixed::ratio(i, tries)), body);
    if (const auto footing = footing_under(world, tried, body)) return *footing;
  }
  return make_room(world, summoner.home, body);
}

/// The places round a centre at which one cast's summons appear.
class Gathering {
 public:
  Gathering(const TickContext& ctx, const Unit& summoner, const Vec3& centre, const Body& body)
      : ctx_(ctx),
        summoner_(summoner.id),
        first_(ctx.world.units.size()),
        centre_(centre),
        body_(body),
        yaw_(summoner.yaw) {}

  /// At `way` from the centre if that will do, or else the next place that will, on rings ever further out. Bodies
  /// that overlap are pushed apart, which could send one over an edge.
  Vec3 place_for(const Vec3& way) {
    if (const auto place = try_place(way)) return *place;
    constexpr std::int64_t rings = 8;
    constexpr int places_on_ring = 24;
    while (tried_ < rings * places_on_ring) {
      const Vec3 outward = forward(yaw_ + Angle{full_turn.raw * (tried_ % places_on_ring) / places_on_ring});
      const Fixed distance = body_.radius * (2 * (1 + tried_++ / places_on_ring)) + millimetres(10);
      if (const auto place = try_place(outward * distance)) return *place;
    }
    return centre_;
  }

 private:
  std::optional<Vec3> try_place(const Vec3& way) const {
    const Vec3 place = slide_move(ctx_.collision, centre_, way, body_, true);
    // Its middle must be on the same ground. On a ramp, its feet are above the slope by up to its radius.
    if (place.y - ctx_.collision.ground_under(place, {}) > std::max(body_.step, body_.radius) + contact_slack)
      return std::nullopt;
    const auto overlaps = [&](const Unit& other) {
      return within(flat(other.position - place), body_.radius + ctx_.type_of(other).radius - millimetres(1));
    };
    const bool is_taken = overlaps(*ctx_.world.find(summoner_)) ||
                          std::ranges::any_of(std::span(ctx_.world.units).subspan(first_), overlaps);
    return is_taken ? std::nullopt : std::optional(place);
  }

  const TickContext& ctx_;
  UnitId summoner_;
  std::size_t first_;  ///< The place in the world of the first to appear.
  Vec3 centre_;
  Body body_;
  Angle yaw_;
  std::int64_t tried_ = 0;
};

}  // namespace

void summon(const TickContext& ctx, const PendingEffect& pending) {
  const Effect& effect = ctx.definitions.effects[pending.effect];
  const std::int64_t count = std::min<std::int64_t>(pending.amount.whole_part(), effect.max_summons);
  const Unit* summoner = ctx.living(pending.target);
  if (summoner == nullptr || count <= 0) return;
  if (ctx.world.units.size() == max_units) return ctx.count_overflow(Pool::units, count);

  const UnitType& type = ctx.definitions.unit_types[effect.unit];
  const Body body = body_of({}, type);
  const UnitId master = summoner->master == UnitId::none ? summoner->id : summoner->master;
  const bool at_point = pending.aim.is_at_point;
  const Vec3 centre =
      gathering_place(ctx.collision, at_point ? pending.aim.point : summoner->position, *summoner, body);
  const Fixed apart = at_point ? type.radius * (count == 1 ? 0 : 2) : ctx.type_of(*summoner).radius + type.radius * 2;
  Spawn spawn{
      .type = effect.unit, .team = summoner->team, .yaw = summoner->yaw, .ai = type.ai, .level = summoner->level()};
  Gathering gathering(ctx, *summoner, centre, body);
  for (std::int64_t i = 0; i < count; ++i) {
    spawn.id = UnitId{number(ctx.world.last_id) + 1};
    spawn.position = gathering.place_for(forward(spawn.yaw + Angle{full_turn.raw * i / count}) * apart);
    Unit* unit = spawn_unit(ctx, spawn);
    if (unit == nullptr) continue;
    unit->master = master;
    unit->life_left = pending.time > 0 ? pending.time + 1 : 0;
    unit->respawn_delay = 0;
    ctx.emit({.kind = EventKind::spawn, .unit = unit->id, .other = master, .subject = number(unit->type)});
  }
  retire_oldest(ctx, master, effect);
}

void dismiss_summons(const TickContext& ctx) {
  World& world = ctx.world;
  std::vector<Unit>& leavers = ctx.scratch.rules.leavers;
  const std::size_t earlier_leavers = leavers.size();
  const std::size_t earlier = ctx.scratch.events.size();
  for (Unit& unit : world.units) {
    if (unit.master == UnitId::none && !unit.from_rule) continue;
    if (!runs_out(unit.life_left) && (unit.from_rule || ctx.living(unit.master) != nullptr)) continue;
    ctx.emit({.kind = EventKind::vanish, .unit = unit.id, .other = unit.master, .subject = number(unit.type)});
    if (unit.zones != 0) leavers.push_back(unit);
  }
  const auto gone = std::span(ctx.scratch.events).subspan(earlier);
  if (gone.empty()) return;
  const auto find_gone = [&](UnitId id) -> const Event* {
    const auto found = std::ranges::lower_bound(gone, id, {}, &Event::unit);
    return found != gone.end() && found->unit == id ? &*found : nullptr;
  };
  const auto pass_on = [&](UnitId& source) {
    if (const Event* event = find_gone(source); event != nullptr && event->other != UnitId::none) source = event->other;
  };
  std::erase_if(world.units, [&](const Unit& unit) { return find_gone(unit.id) != nullptr; });
  for (Projectile& projectile : world.projectiles) pass_on(projectile.source.unit);
  for (Unit& unit : world.units) {
    for (Status& status : unit.statuses) pass_on(status.source.unit);
    for (Status& status : unit.stronger_statuses) pass_on(status.source.unit);
    pass_on(unit.fall_credit.unit);
  }
  for (const Unit& unit : std::span(leavers).subspan(earlier_leavers)) leave_zones(ctx, unit);
}

}  // namespace riposte::sim
