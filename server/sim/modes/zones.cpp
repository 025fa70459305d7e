#include "sim/modes/zones.hpp"

#include <bit>

#include "sim/state/variables.hpp"

namespace riposte::sim {
namespace {

Fixed scale_of(const TickContext& ctx, const ZoneShape& shape) {
  if (shape.scale == VariableIndex::none) return one;
  return Fixed::from(std::clamp(value_in(ctx.world.variables, ctx.definitions, shape.scale), {}, most_zone_scale));
}

std::span<const ZoneShape> shapes_of(const Arena& arena, ZoneIndex zone) {
  return std::ranges::equal_range(arena.zones, zone, {}, &ZoneShape::zone);
}

void report_each(const TickContext& ctx, const Unit& unit, std::uint64_t zones, std::int64_t amount) {
  for (; zones != 0; zones &= zones - 1) {
    const auto zone = static_cast<std::uint32_t>(std::countr_zero(zones) + 1);
    ctx.emit({.kind = EventKind::zone, .unit = unit.id, .subject = zone, .amount = amount});
  }
}

}  // namespace

bool is_in_zone(const TickContext& ctx, const Unit& unit, ZoneIndex zone) {
  return std::ranges::any_of(shapes_of(ctx.arena, zone), [&](const ZoneShape& shape) {
    ++ctx.scratch.rules.work;
    return crosses(shape, scale_of(ctx, shape), unit.position, unit.position, ctx.body_of(unit).height);
  });
}

std::optional<Vec3> centre_of(const Arena& arena, ZoneIndex zone) {
  const std::span<const ZoneShape> shapes = shapes_of(arena, zone);
  return shapes.empty() ? std::nullopt : std::optional(shapes.front().base);
}

void track_zones(const TickContext& ctx) {
  for (Unit& unit : ctx.world.units) {
    std::uint64_t inside = 0;
    const Vec3& from = ctx.scratch_of(unit).path.from;
    const Fixed height = ctx.body_of(unit).height;
    for (const ZoneShape& shape : unit.alive() ? std::span(ctx.arena.zones) : std::span<const ZoneShape>()) {
      const Fixed scale = scale_of(ctx, shape);
      const std::uint64_t bit = std::uint64_t{1} << (number(shape.zone) - 1);
      // One that passes right through is in it for this tick, so that rules see it enter before it leaves.
      const bool was_outside = (unit.zones & bit) == 0;
      if (crosses(shape, scale, was_outside ? from : unit.position, unit.position, height)) inside |= bit;
    }
    const std::uint64_t were = std::exchange(unit.zones, inside);
    report_each(ctx, unit, were & ~inside, -1);
    report_each(ctx, unit, inside & ~were, 1);
  }
}

void leave_zones(const TickContext& ctx, const Unit& unit) { report_each(ctx, unit, unit.zones, -1); }

}  // namespace riposte::sim
