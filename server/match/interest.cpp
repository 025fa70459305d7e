#include "match/interest.hpp"

namespace riposte::match {
namespace {

constexpr std::int64_t with_margin(std::int64_t radius) { return radius + radius / 10; }

}  // namespace

wire::VisibleWorld within_interest(const wire::VisibleWorld& world, const wire::VisibleUnit& own, std::int32_t radius,
                                   const wire::VisibleWorld& known) {
  const auto is_near = [&](const auto& record, const auto& known_records) {
    const std::int64_t squared = distance_squared(own, record);
    return squared <= std::int64_t{radius} * radius ||
           (squared <= with_margin(radius) * with_margin(radius) && wire::find_in(known_records, record.id) != nullptr);
  };
  wire::VisibleWorld seen{.tick = world.tick, .scoreboard = world.scoreboard};
  std::ranges::copy_if(world.units, std::back_inserter(seen.units), [&](const wire::VisibleUnit& unit) {
    return is_near(unit, known.units) || unit.id == own.lock || (unit.seat != 0 && unit.team == own.team);
  });
  std::ranges::copy_if(world.things, std::back_inserter(seen.things),
                       [&](const wire::VisibleThing& thing) { return is_near(thing, known.things); });
  return seen;
}

bool is_of_interest(const Event& event, const sim::World& world, UnitId own, std::int32_t radius) {
  if (is_private(event.kind)) return event.unit == own;
  const sim::Unit* self = radius == 0 || own == UnitId::none ? nullptr : world.find(own);
  const bool is_news = event.unit == UnitId::none && event.other == UnitId::none;
  if (self == nullptr || is_news || event.kind == EventKind::death) return true;

  const Fixed reach = Fixed::ratio(with_margin(radius), wire::steps_per_metre);
  const auto is_near = [&](const Vec3& point) { return within(flat(point - self->position), reach); };
  const auto is_seen = [&](UnitId id) {
    const sim::Unit* unit = id == UnitId::none ? nullptr : world.find(id);
    return unit != nullptr &&
           (is_near(unit->position) || id == self->lock || (unit->seat != 0 && unit->team == self->team));
  };
  return is_seen(event.unit) || is_seen(event.other) ||
         (has_point(event.kind) && is_near({millimetres(event.point[0]), zero, millimetres(event.point[2])}));
}

}  // namespace riposte::match
