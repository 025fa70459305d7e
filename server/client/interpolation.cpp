#include "client/interpolation.hpp"

#include <cmath>
#include <utility>

#include "predict/limits.hpp"

namespace riposte::client {
namespace {

/// A moment between two snapshots, in ticks.
struct SnapshotPair {
  double since = 0;
  double until = 0;

  double mix(double from, double to) const { return since == 0 ? from : from + (to - from) * since / (since + until); }
  double degrees(int from, int to, int steps) const {
    const int turn = ((to - from + steps / 2) & (steps - 1)) - steps / 2;
    return std::fmod(mix(from, from + turn) + steps, steps) * 360 / steps;
  }
};

Animation animation_of(const wire::VisibleMachine& from, const wire::VisibleMachine& to, SnapshotPair position,
                       const Session& session) {
  const auto back = static_cast<double>(to.time) - to.speed * position.until;
  const bool is_same = from.entries == to.entries && from.state == to.state && from.running == to.running;
  const bool has_begun = !is_same && position.since > 0 && to.speed > 0 && back >= 0;
  const wire::VisibleMachine& shown = has_begun ? to : from;
  if (!shown.running) return {};
  double time = has_begun ? back : static_cast<double>(from.time) + from.speed * position.since;
  if (is_same) time = position.mix(static_cast<double>(from.time), static_cast<double>(to.time));
  const double length = static_cast<double>(session.description().states.at(shown.state).ticks) * wire::time_per_tick;
  return {true, shown.state, shown.entries, std::min(1.0, time / length), session.rate(shown)};
}

DrawnUnit draw(const wire::VisibleUnit& from, const wire::VisibleUnit& to, SnapshotPair position,
               const Session& session) {
  constexpr double steps = wire::steps_per_metre;
  const double metres = std::hypot(to.x - from.x, to.y - from.y, to.z - from.z) / steps;
  const bool glides =
      metres * session.welcome().tick_rate <= predict::fastest_glide * (position.since + position.until);
  const SnapshotPair way = glides ? position : SnapshotPair{};
  DrawnUnit drawn{from,
                  {way.mix(from.x, to.x) / steps, way.mix(from.y, to.y) / steps, way.mix(from.z, to.z) / steps},
                  way.degrees(from.yaw, to.yaw, wire::yaw_steps),
                  position.degrees(from.aim_yaw, to.aim_yaw, wire::aim_steps),
                  position.mix(from.aim_pitch, to.aim_pitch) * 360 / wire::aim_steps};
  for (std::size_t i = 0; i < drawn.animations.size(); ++i)
    drawn.animations.at(i) = animation_of(from.machines.at(i), to.machines.at(i), position, session);
  return drawn;
}

}  // namespace

void History::add(const Session& session) {
  if (std::exchange(epoch_, session.welcome().epoch) != session.welcome().epoch) worlds_.clear();
  worlds_.push_back(session.world());
  if (worlds_.size() > wire::max_baselines) worlds_.pop_front();
}

Picture History::at(double tick, const Session& session) const {
  if (worlds_.empty() || epoch_ != session.welcome().epoch) return {};
  const auto tick_of = [](const wire::VisibleWorld& world) { return static_cast<double>(number(world.tick)); };
  Picture picture{std::clamp(tick, tick_of(worlds_.front()), tick_of(worlds_.back()))};
  picture.own = session.own();
  const auto next = std::ranges::upper_bound(worlds_, picture.tick, {}, tick_of);
  const wire::VisibleWorld& from = next[-1];
  const wire::VisibleWorld& to = next == worlds_.end() ? from : *next;
  const SnapshotPair position{picture.tick - tick_of(from), tick_of(to) - picture.tick};
  for (const wire::VisibleUnit& unit : from.units) {
    const wire::VisibleUnit* later = to.find(unit.id);
    picture.units.push_back(draw(unit, later == nullptr ? unit : *later, position, session));
  }
  for (const wire::VisibleThing& thing : from.things) {
    const wire::VisibleThing* later = wire::find_in(to.things, thing.id);
    DrawnThing& drawn = picture.things.emplace_back(DrawnThing{thing});
    for (std::size_t axis = 0; axis < drawn.position.size(); ++axis) {
      const double at = thing.position.at(axis);
      const double flown = at + thing.velocity.at(axis) * position.since / session.welcome().tick_rate;
      drawn.position.at(axis) =
          (later == nullptr ? flown : position.mix(at, later->position.at(axis))) / wire::steps_per_metre;
    }
  }
  return picture;
}

}  // namespace riposte::client
