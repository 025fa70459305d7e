#include "support/levels/sight_trial.hpp"

#include <cmath>
#include <ctime>

#include <fmt/core.h>

#include "import/folder.hpp"
#include "sim/collision/collision_world.hpp"
#include "support/latency/correction_trials.hpp"
#include "support/sim/reals.hpp"

namespace riposte::test {
namespace {

constexpr std::uint32_t sight_players = 10;

Vec3 feet_of(const client::DrawnUnit& unit) {
  const auto part = [&](std::size_t axis) { return millimetres(std::llround(unit.position.at(axis) * 1000)); };
  return {part(0), part(1), part(2)};
}

}  // namespace

SightTrial::SightTrial(std::shared_ptr<const sim::Level> level, std::uint64_t seed, Lines settings)
    : arena_(arena_on(std::move(level))),
      dice_(seed),
      settings_(std::move(settings)),
      places_(connected_places(arena_, 100, dice_)) {}

std::vector<std::string> SightTrial::seats() const {
  std::vector<std::string> all(sight_players);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i] = fmt::format(R"("unit": "{}", "team": {}, "respawn": 3)", built_in_heroes.at(i / 2), i % 2 + 1);
  return all;
}

pack::Pack SightTrial::pack() const {
  Tables tables(import::builtin_source());
  tables.add("arenas", "id=level").set_level("level", arena_.level->bytes());
  for (const Vec3& at : std::span(places_).first(sight_players))
    tables.add("spawn_points",
               fmt::format("arena=level, x={:.3f}, y={:.3f}, z={:.3f}", real(at.x), real(at.y), real(at.z)));
  for (const std::string& row : settings_) tables.add("settings", row);
  return tables.pack();
}

wire::InputFrame SightTrial::play(std::size_t seat, const Frame& frame) {
  const Vec3 feet = feet_of(frame.self());
  for (auto enemy = static_cast<std::uint32_t>(2 - seat % 2); enemy <= sight_players; enemy += 2) {
    const auto is_it = [&](const client::DrawnUnit& each) { return each.unit.id == UnitId{enemy}; };
    if (std::ranges::none_of(frame.picture.units, is_it))
      absences_.push_back({Tick{static_cast<std::uint32_t>(frame.picture.tick)}, feet, UnitId{enemy}});
  }

  Vec3& goal = goals_.at(seat);
  if (frame.now >= goals_until_.at(seat) || within(goal - feet, one)) {
    goal = places_.at(dice_.index(places_.size()));
    goals_until_.at(seat) = frame.now + dice_.between<int>(1, 10);
  }
  const sim::NavPath path =
      pathfinder_.find(arena_.nav_meshes.find(arena_, {hero_body}), sim::CollisionWorld(arena_), {}, feet, goal);
  Vec3 next = goal;
  for (const sim::Corner& corner : path.corners) {
    next = sim::from_grid(corner.at);
    if (!within(flat(next - feet), millimetres(300))) break;
  }
  wire::InputFrame controls = toward(frame.self(), real(next.x), real(next.z), 1);
  controls.held = seat < 6 ? frame.button("sprint") : 0;
  if (dice_.one_in(45))
    controls.pressed = frame.button(std::array{"jump", "roll", "ability_1", "light"}.at(dice_.index(4)));
  return controls;
}

/// The camera is anywhere within 6 m of the head that has a line to that, and its picture is 100 degrees across.
bool SightTrial::is_in_view(const Vec3& feet, const Vec3& enemy, bool is_first_person) {
  const sim::CollisionWorld world(arena_);
  const Vec3 head = feet + Vec3{.y = millimetres(1600)};
  Vec3 camera = head;
  if (!is_first_person) {
    const Vec3 back = normalized(head - enemy);
    const Vec3 level = rotated(normalized(flat(back)), rotation(Angle::degrees(dice_.between(-70, 70))));
    const Vec3 arm =
        normalized(level + Vec3{.y = Fixed::from(dice_.decimal(-0.4, 1.2))}) * millimetres(dice_.between(500, 6000));
    const auto wall = world.first_wall(head, head + arm, zero, sim::blocks_sight);
    camera = wall ? head + arm * wall->share - limited(arm * wall->share, millimetres(200)) : head + arm;
    if (dot(normalized(head - camera), normalized(enemy - camera)) < Fixed::ratio(643, 1000)) return false;
  }
  const Vec3 right = rotated(normalized(flat(enemy - camera)), rotation(quarter_turn));
  for (const int height : {200, 900, 1600}) {
    for (const int aside : {-300, 0, 300}) {
      if (world.is_clear(camera, enemy + right * millimetres(aside) + Vec3{.y = millimetres(height)},
                         sim::blocks_sight))
        return true;
    }
  }
  return false;
}

std::int64_t SightTrial::unseen_enemies(const sim::World& world, std::uint16_t team) {
  const auto players = std::span(world.units).first(sight_players);
  return std::ranges::count_if(players, [&](const sim::Unit& enemy) {
    return enemy.team != team && std::ranges::none_of(players, [&](const sim::Unit& viewer) {
             return viewer.team == team && is_in_view(viewer.position, enemy.position, true);
           });
  });
}

void SightTrial::judge_absences(const Truth& truth, int looks_per_frame, Findings& found) {
  for (const Absence& absence : absences_) {
    const auto enemy = truth.find({absence.tick, absence.enemy});
    for (int look = 0; enemy != truth.end() && look <= looks_per_frame; ++look) {
      found.absences += look == 0 ? 1 : 0;
      if (!is_in_view(absence.feet, enemy->second, look == 0)) continue;
      const reference::Vector from = real(absence.feet);
      const reference::Vector to = real(enemy->second);
      (look == 0 ? found.seen_by_eyes : found.seen_by_camera)
          .push_back(fmt::format("tick {}: {:.2f} {:.2f} {:.2f} from {:.2f} {:.2f} {:.2f}", number(absence.tick), to.x,
                                 to.y, to.z, from.x, from.y, from.z));
      break;
    }
  }
}

SightTrial::Findings SightTrial::run(int round_trip_ms, int seconds, int looks_per_frame) {
  Findings found;
  FakeTrial trial(*this, rough_weather(round_trip_ms, true), true);
  for (FakeClient* client : trial.clients) {
    client->on_world = [&, client, draw = client->on_world](const wire::VisibleWorld& world) {
      draw(world);
      const wire::VisibleUnit* own = client->session.own_unit();
      if (own == nullptr) return;
      found.updates += sight_players / 2;
      found.unseen += unseen_enemies(trial.fake.world(), static_cast<std::uint16_t>(own->team));
      found.withheld += sight_players / 2 - std::ranges::count_if(world.units, [&](const wire::VisibleUnit& each) {
                          return number(each.id) <= sight_players && each.team != own->team;
                        });
    };
  }
  Truth truth;
  std::map<UnitId, Tick> last_dead;
  trial.fake.around_tick = [&](const std::function<void()>& tick) {
    const std::clock_t start = std::clock();
    tick();
    found.server_seconds += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    found.untested += std::exchange(trial.fake.output.untested_sights, 0);
    const sim::World& world = trial.fake.world();
    for (const sim::Unit& unit : world.units) {
      if (!unit.alive()) last_dead[unit.id] = world.tick;
      // No client knows of a respawn until a round trip after it.
      if (!last_dead.contains(unit.id) || world.tick - last_dead[unit.id] > 30)
        truth[{world.tick, unit.id}] = unit.position;
    }
  };
  trial.run(seconds);

  judge_absences(truth, looks_per_frame, found);
  return found;
}

}  // namespace riposte::test
