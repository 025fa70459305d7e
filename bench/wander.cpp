#include <cmath>

#include <fmt/core.h>

#include "bench/benchmarks.hpp"
#include "bench/measure.hpp"
#include "support/dice.hpp"
#include "support/host/snapshot_sizes.hpp"

// The "Move Wander" scene of StinkySteak's unity-netcode-benchmark, by that project's settings. No unit of Riposte can
// fly, so the objects are placed by this file, and only their snapshots are Riposte's.

namespace riposte::bench {
namespace {

constexpr int wanderers = 500;
constexpr int updates_a_second = 20;
constexpr int wander_seconds = 60;

/// Each starts within this of the origin on every axis, in metres.
constexpr double start_spread = 100;
constexpr double wander_speed = 3;
/// On each update, one in so many picks a new goal, and all take this share of the way from their velocity to theirs.
constexpr int updates_a_turn = 20;
constexpr double steering_share = 1.0 / 15;
/// A goal is on a disc of this radius, one metre ahead.
constexpr double goal_radius = 35;

using Triple = std::array<double, 3>;

Triple sum_of(const Triple& a, const Triple& b, double times) {
  return {a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times};
}
double size_of(const Triple& v) { return std::hypot(v[0], v[1], v[2]); }
Triple sized(const Triple& v, double size) { return sum_of({}, v, size / size_of(v)); }

class Wanderer {
 public:
  explicit Wanderer(test::Dice& dice) : dice_(&dice) {
    position_ = sum_of({}, in_cube(), start_spread);
    velocity_ = any_direction();
    pick_goal();
  }

  void update() {
    if (dice_->one_in(updates_a_turn)) pick_goal();
    velocity_ = sum_of(velocity_, sum_of(goal_, velocity_, -1), steering_share);
    position_ = sum_of(position_, velocity_, 1.0 / updates_a_second);
  }

  /// It faces the way that it goes. Lengths are multiplied by `scale`.
  void place(sim::Unit& unit, double scale) const {
    const auto fixed = [](double value) { return Fixed{std::llround(value * static_cast<double>(Fixed::unit))}; };
    unit.position = {fixed(position_[0] * scale), fixed(position_[1] * scale), fixed(position_[2] * scale)};
    const Vec3 way{fixed(velocity_[0]), fixed(velocity_[1]), fixed(velocity_[2])};
    unit.input.aim_yaw = heading(way);
    unit.input.aim_pitch = pitch_of(way);
  }

 private:
  double any_share() { return dice_->between<double>(-1'000'000, 1'000'000) / 1e6; }
  Triple in_cube() { return {any_share(), any_share(), any_share()}; }
  Triple any_direction() {
    Triple point = in_cube();
    while (size_of(point) > 1) point = in_cube();
    return sized(point, 1);
  }

  void pick_goal() {
    const Triple ahead = sized(velocity_, 1);
    const Triple any = any_direction();
    const Triple aside = sum_of(any, ahead, -(any[0] * ahead[0] + any[1] * ahead[1] + any[2] * ahead[2]));
    goal_ = sized(sum_of(ahead, sized(aside, 1), goal_radius * std::sqrt(std::abs(any_share()))), wander_speed);
  }

  test::Dice* dice_;
  Triple position_{};
  Triple velocity_{};
  Triple goal_{};  ///< The velocity that it steers toward.
};

/// As a capture would count them: with Ethernet's, IP's and TCP's headers on each segment, and a WebSocket's on each
/// message.
double kilobytes_on_the_wire(double step_metres, std::size_t acknowledgement_age) {
  const test::Scene scene = test::stroll(wanderers, 1);
  sim::World world = scene.world;
  for (sim::Unit& unit : world.units) unit.machine.stopped = true;
  test::Dice dice(1);
  std::vector<Wanderer> all;
  while (all.size() < world.units.size()) all.emplace_back(dice);
  test::SnapshotMeter meter(UnitId::none, false, false, acknowledgement_age);
  for (int update = 0; update < wander_seconds * updates_a_second; ++update) {
    world.tick = world.tick + scene.content->definitions.tick_rate / updates_a_second;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].update();
      all[i].place(world.units[i], 1 / (step_metres * wire::steps_per_metre));
    }
    meter.show(world, scene.content->definitions);
  }
  const test::SnapshotSizes sizes = std::move(meter).sizes();
  require(sizes.whole == 1, "a snapshot left an object out");
  const double bytes = sizes.bytes + 4;
  return (bytes + std::ceil(bytes / 1448) * (14 + 20 + 32)) * updates_a_second / 1000;
}

}  // namespace

Table wander() {
  Table table{{"positions to", "acknowledged at once", "100 ms later", "published"}};
  for (const auto& [precision, published] :
       {std::pair{0.01, "FishNet: 145"}, {1.0 / wire::steps_per_metre, ""}, {0.001, "Netick: 96"}}) {
    table.push_back({fmt::format("{:.0f} mm", precision * 1000),
                     fmt::format("{:.0f}", kilobytes_on_the_wire(precision, 1)),
                     fmt::format("{:.0f}", kilobytes_on_the_wire(precision, 3)), published});
  }
  return table;
}

}  // namespace riposte::bench
