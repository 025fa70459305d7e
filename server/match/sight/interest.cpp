#include "match/sight/interest.hpp"

namespace riposte::match {
namespace {

constexpr std::int64_t with_margin(std::int64_t radius) { return radius + radius / 10; }

bool is_near(std::int64_t squared, std::int64_t radius, bool was_in_view) {
  const std::int64_t reach = was_in_view ? with_margin(radius) : radius;
  return squared <= reach * reach;
}

/// The unit that an event tells of. The other, if it has one, is only named.
UnitId subject_of(const Event& event) {
  switch (event.kind) {
    case EventKind::hit:
    case EventKind::guard:
    case EventKind::parry:
    case EventKind::effect:
    case EventKind::effect_end:
    case EventKind::immune:
    case EventKind::damage:
    case EventKind::heal:
    case EventKind::part_break:
    case EventKind::attach:
    case EventKind::detach:
    case EventKind::absorb: return event.other;
    case EventKind::impact: return event.other == UnitId::none ? event.unit : event.other;
    default: return event.unit;
  }
}

/// Everyone is told of it.
bool is_news(const Event& event) {
  return event.kind == EventKind::death || event.kind == EventKind::assist ||
         (event.unit == UnitId::none && event.other == UnitId::none);
}

bool is_kept_from(const TeamSight& sight, const Event& event, const sim::World& world) {
  const UnitId subject = subject_of(event);
  if (!sight.hides(subject)) return false;
  // A team is told what its own blows do, and hears a shot that strikes a wall near it.
  const sim::Unit* doer = world.find(event.unit);
  if (doer != nullptr && doer->team == sight.team()) return false;
  const Vec3 point{millimetres(event.point[0]), millimetres(event.point[1]), millimetres(event.point[2])};
  return event.kind != EventKind::impact || event.other != UnitId::none || !sight.notices(point, world);
}

/// What one player can see of a world, by the rules of `is_in_view`.
class Sight {
 public:
  Sight(const sim::World& world, const sim::Unit& own, std::int32_t radius, const RecordFeed& known)
      : world_(world), own_(own), radius_(radius), known_(known) {}

  bool has_unit(UnitId id) const {
    const sim::Unit* unit = world_.find(id);
    const bool is_known = known_.has(number(id));
    if (unit == nullptr) return is_known;
    return (unit->seat != 0 && unit->team == own_.team) ||
           is_within(is_known ? with_margin(radius_) : radius_, own_, unit->position);
  }

  bool has_event(const Event& event) const {
    const UnitId subject = subject_of(event);
    if (!has_point(event.kind)) return has_unit(subject);
    const Vec3 point{millimetres(event.point[0]), zero, millimetres(event.point[2])};
    if (is_within(radius_, own_, point)) return true;
    if (!has_unit(subject)) return false;
    // A skill may pick a hidden unit for its place, so the point must be by its subject. A wall hides nothing.
    const sim::Unit* unit = world_.find(subject);
    return (event.kind == EventKind::impact && event.from == number(ImpactKind::wall)) ||
           (unit != nullptr && is_within(radius_, *unit, point));
  }

 private:
  static bool is_within(std::int64_t radius, const sim::Unit& of, const Vec3& point) {
    return within(flat(point - of.position), Fixed::ratio(radius, wire::steps_per_metre));
  }

  const sim::World& world_;
  const sim::Unit& own_;
  std::int32_t radius_;
  const RecordFeed& known_;
};

}  // namespace

bool is_in_view(const wire::VisibleUnit& own, std::int32_t radius, const wire::VisibleUnit& unit, bool was_in_view) {
  return is_near(distance_squared(own, unit), radius, was_in_view) || (unit.seat != 0 && unit.team == own.team);
}

bool is_in_view(const wire::VisibleUnit& own, std::int32_t radius, const wire::VisibleThing& thing, bool was_in_view) {
  return is_near(distance_squared(own, thing), radius, was_in_view);
}

std::optional<Event> as_told(Event event, const sim::World& world, UnitId own, std::int32_t radius,
                             const RecordFeed& known, const TeamSight* team_sight) {
  if (is_private(event.kind)) return event.unit == own ? std::optional(event) : std::nullopt;
  if (own == UnitId::none || is_news(event)) return event;
  if (team_sight != nullptr) {
    if (is_kept_from(*team_sight, event, world)) return std::nullopt;
    if (event.kind == EventKind::release && team_sight->hides(event.other)) event.other = UnitId::none;
  }
  if (radius == 0) return event;
  const sim::Unit* self = world.find(own);
  if (self == nullptr) return std::nullopt;
  const Sight sight(world, *self, radius, known);
  if (!sight.has_event(event)) return std::nullopt;
  if (event.kind == EventKind::release && !sight.has_unit(event.other)) event.other = UnitId::none;
  return event;
}

std::optional<Event> as_told_to_team(const Event& event, const sim::World& world, std::uint16_t team,
                                     std::int32_t radius, const RecordFeed& known, const TeamSight* team_sight) {
  if (is_private(event.kind)) return std::nullopt;
  if (is_news(event) || (radius == 0 && team_sight == nullptr)) return event;
  for (const sim::Unit& unit : world.units) {
    if (unit.seat == 0 || unit.team != team) continue;
    if (auto told = as_told(event, world, unit.id, radius, known, team_sight)) return told;
  }
  return std::nullopt;
}

}  // namespace riposte::match
