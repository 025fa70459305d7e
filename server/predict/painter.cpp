#include "predict/painter.hpp"

#include <cmath>

#include "predict/cancel_windows.hpp"
#include "predict/limits.hpp"
#include "replicate/view.hpp"

namespace riposte::predict {
namespace {

using Pose = std::array<double, 6>;
constexpr std::size_t first_angle = 3;

double metres(Fixed value) { return static_cast<double>(value.raw) / static_cast<double>(Fixed::unit); }
double degrees(Angle angle) { return static_cast<double>(angle.raw) * 360 / static_cast<double>(full_turn.raw); }
double wrapped(double angle) { return angle - 360 * std::floor(angle / 360); }

Pose pose_at(const Vec3& at) { return {metres(at.x), metres(at.y), metres(at.z)}; }

Pose pose_in_world(const sim::Unit& unit) {
  const Vec3& at = unit.position;
  return {metres(at.x),
          metres(at.y),
          metres(at.z),
          degrees(unit.yaw),
          degrees(unit.input.aim_yaw),
          degrees(unit.input.aim_pitch)};
}

/// Angles go the shorter way.
Pose way_between(const Pose& from, const Pose& to) {
  Pose way{};
  for (std::size_t i = 0; i < way.size(); ++i)
    way.at(i) = i < first_angle ? to.at(i) - from.at(i) : wrapped(to.at(i) - from.at(i) + 180) - 180;
  return way;
}

Pose moved(Pose pose, const Pose& way, double share = 1) {
  for (std::size_t i = 0; i < pose.size(); ++i) pose.at(i) += way.at(i) * share;
  return pose;
}

double length_of(const Pose& way) { return std::sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]); }

std::int32_t to_steps(double value, double steps) { return static_cast<std::int32_t>(std::lround(value * steps)); }

}  // namespace

void Painter::note_before(const sim::World& world) {
  // No unit comes or goes in prediction, so only a correction changes their list, and that has emptied it.
  units_.resize(world.units.size());
  for (std::size_t i = 0; i < units_.size(); ++i) {
    const sim::Unit& unit = world.units[i];
    units_[i].id = number(unit.id);
    units_[i].before = pose_in_world(unit);
    for (const sim::Machine& machine : sim::machines_of(unit)) units_[i].machines.at(machine.layer) = machine;
  }
  spare_.clear();
  for (const sim::Projectile& projectile : world.projectiles) {
    const Body* known = wire::find_in(projectiles_, number(projectile.id));
    spare_.push_back(known != nullptr ? *known : Body{.id = number(projectile.id), .key = projectile.id});
    spare_.back().before = pose_at(projectile.position);
  }
  std::swap(projectiles_, spare_);
}

void Painter::note_after(const sim::World& world) {
  for (std::size_t i = 0; i < units_.size(); ++i) units_[i].after = pose_in_world(world.units[i]);
  spare_.clear();
  for (const sim::Projectile& projectile : world.projectiles) {
    const Body* known = wire::find_in(projectiles_, number(projectile.id));
    // One that has just set off is drawn on its way from where it started.
    const Fixed flown = projectile.age > 0 ? projectile.speed * (one - world.time.lag) / definitions_.tick_rate : zero;
    spare_.push_back(known != nullptr ? *known
                                      : Body{.id = number(projectile.id),
                                             .before = pose_at(projectile.position - projectile.heading * flown),
                                             .key = projectile.id});
    spare_.back().after = pose_at(projectile.position);
    spare_.back().thing = replicate::view_of(projectile, world, definitions_);
  }
  std::swap(projectiles_, spare_);
}

void Painter::start_correction() {
  std::swap(old_units_, units_);
  std::swap(old_projectiles_, projectiles_);
  units_.clear();
  projectiles_.clear();
}

double Painter::end_correction(UnitId own) {
  double own_moved = 0;
  for (Body& body : units_) {
    const Body* old = wire::find_in(old_units_, body.id);
    if (old == nullptr) continue;
    keep_offset(*old, body, true);
    if (body.id == number(own)) own_moved = length_of(way_between(old->after, body.after));
  }
  const auto tolerance = std::lround(match_seconds * definitions_.tick_rate);
  for (Body& body : projectiles_) {
    Body* old = wire::find_in(old_projectiles_, body.id);
    std::int64_t least = old == nullptr ? tolerance + 1 : 0;
    for (Body& guess : old_projectiles_) {
      const bool is_either_stuck = guess.thing.starts == Tick{} || body.thing.starts == Tick{};
      const std::int64_t apart = is_either_stuck ? tolerance : std::abs(guess.thing.starts - body.thing.starts);
      if (guess.id < first_predicted_id || guess.key == EntityId::none || apart >= least ||
          guess.thing.owner != body.thing.owner || guess.thing.type != body.thing.type)
        continue;
      old = &guess;
      least = apart;
    }
    if (old == nullptr) continue;
    keep_offset(*old, body, false);
    body.key = std::exchange(old->key, EntityId::none);
  }
  return own_moved;
}

EntityId Painter::shown_id(EntityId id) const {
  const Body* body = number(id) < first_predicted_id ? nullptr : wire::find_in(projectiles_, number(id));
  return body == nullptr ? id : body->key;
}

Pose Painter::pose_of(const Body& body, bool may_glide) const {
  const Pose way = way_between(body.before, body.after);
  const bool glides = may_glide || length_of(way) * definitions_.tick_rate <= fastest_glide;
  return moved(glides ? moved(body.before, way, share_) : body.after, body.offset);
}

void Painter::keep_offset(const Body& old, Body& body, bool is_unit) const {
  const Pose offset = way_between(pose_of(body, !is_unit), pose_of(old, !is_unit));
  if (!is_unit || length_of(offset) <= most_smoothed_metres) body.offset = offset;
}

void Painter::fade(double tick) {
  const double seconds = std::max(0.0, tick - std::exchange(drawn_tick_, tick)) / definitions_.tick_rate;
  const double kept = std::exp(-seconds / smoothing_seconds);
  for (std::vector<Body>* bodies : {&units_, &projectiles_}) {
    for (Body& body : *bodies) body.offset = moved({}, body.offset, kept);
  }
}

void Painter::draw_unit(const sim::Unit& unit, const Body& body, DrawnUnit& drawn) const {
  const Pose pose = pose_of(body, false);
  drawn.position = {pose[0], pose[1], pose[2]};
  drawn.yaw = wrapped(pose[3]);
  drawn.aim_yaw = wrapped(pose[4]);
  drawn.aim_pitch = std::clamp(pose[5], -90.0, 90.0);
  wire::VisibleUnit& seen = drawn.unit;
  seen.x = to_steps(pose[0], wire::steps_per_metre);
  seen.y = to_steps(pose[1], wire::steps_per_metre);
  seen.z = to_steps(pose[2], wire::steps_per_metre);
  seen.yaw = to_steps(drawn.yaw / 360, wire::yaw_steps) % wire::yaw_steps;
  seen.grounded = !unit.airborne;
  seen.stoop = to_steps(metres(unit.crouch_depth), wire::steps_per_metre);
  seen.switches = unit.switches;
  seen.lock = unit.lock;
  seen.parent = unit.parent;
  seen.attachment = number(unit.attachment);
  seen.weapon = number(unit.derived.weapon);
  seen.machines = {};
  drawn.animations = {};
  for (const sim::Machine& machine : sim::machines_of(unit)) {
    const sim::Machine& before = body.machines.at(machine.layer);
    const wire::VisibleMachine& shown = seen.machines.at(machine.layer) =
        replicate::view_of(machine, unit, definitions_);
    const bool goes_on = before.state == machine.state && before.entries == machine.entries;
    const auto from = static_cast<double>(goes_on ? before.time : std::min(machine.before, machine.time));
    const auto length = static_cast<double>(std::max<sim::StateTime>(1, definitions_.states[machine.state].end));
    drawn.animations.at(machine.layer) = {true, shown.state, shown.entries,
                                          (from + (static_cast<double>(machine.time) - from) * share_) / length,
                                          1.0 * shown.speed * definitions_.tick_rate / length};
  }
}

void Painter::draw(const sim::World& world, const wire::VisibleWorld& view, UnitId own, double tick, Picture& picture) {
  // When the input clock is set back, the picture waits for it.
  share_ = std::clamp(std::max(tick, drawn_tick_) - number(world.tick) + 1, 0.0, 1.0);
  picture.tick = number(world.tick) + share_ - 1;
  picture.is_predicted = true;
  fade(picture.tick);
  picture.units.resize(units_.size());
  for (std::size_t i = 0; i < units_.size(); ++i) {
    picture.units[i].unit = view.units[i];
    draw_unit(world.units[i], units_[i], picture.units[i]);
  }
  picture.things.clear();
  for (const Body& body : projectiles_) {
    const Pose pose = pose_of(body, true);
    picture.things.push_back({body.thing, {pose[0], pose[1], pose[2]}, body.key});
    picture.things.back().thing.id = shown_id(body.thing.id);
  }
  for (const sim::Pickup& pickup : world.pickups) {
    // One that is only predicted to have been dropped waits for the server, since nothing is gained by showing it
    // early.
    if (pickup.count == 0 || number(pickup.id) >= first_predicted_id) continue;
    const Pose pose = pose_at(pickup.position);
    picture.things.push_back({replicate::view_of(pickup), {pose[0], pose[1], pose[2]}});
  }
  std::ranges::sort(picture.things, {}, [](const DrawnThing& drawn) { return drawn.thing.id; });
  const sim::Unit& self = *world.find(own);
  picture.own = replicate::own_view_of(self, world, definitions_);
  list_cancel_windows(self, definitions_, picture.cancel_windows);
}

}  // namespace riposte::predict
