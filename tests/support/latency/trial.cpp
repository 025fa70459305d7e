#include "support/latency/trial.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "import/folder.hpp"
#include "support/levels/mesh.hpp"
#include "support/paths.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

const client::DrawnUnit* find_self(const client::Picture& picture) {
  const auto found = std::ranges::find_if(
      picture.units, [&](const client::DrawnUnit& drawn) { return picture.own && drawn.unit.id == picture.own->unit; });
  return found == picture.units.end() ? nullptr : &*found;
}

}  // namespace

const client::DrawnUnit& Frame::self() const { return *find_self(picture); }

const client::DrawnUnit* Frame::enemy() const {
  const client::DrawnUnit& own = self();
  const client::DrawnUnit* nearest = nullptr;
  for (const client::DrawnUnit& other : picture.units) {
    if (other.unit.team == own.unit.team || other.unit.hp == 0) continue;
    if (nearest == nullptr || metres_between(own, other) < metres_between(own, *nearest)) nearest = &other;
  }
  return nearest;
}

const std::string& Frame::state_of(const client::DrawnUnit& unit, std::size_t layer) const {
  return state_named(unit.animations.at(layer).state);
}

std::uint32_t Frame::button(std::string_view name) const {
  const std::vector<std::string>& buttons = session.description().buttons;
  return 1U << (std::ranges::find(buttons, name) - buttons.begin());
}

double Readings::mean() const {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(size());
}

double Readings::quantile(double share) const {
  if (values.empty()) return std::nan("");
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  return sorted[static_cast<std::size_t>(std::lround(share * static_cast<double>(size() - 1)))];
}

double Readings::share_below(double limit) const {
  return static_cast<double>(std::ranges::count_if(values, [&](double value) { return value < limit; })) /
         static_cast<double>(size());
}

pack::Pack trial_pack() {
  const TempFolder folder;
  std::filesystem::copy(source_path("packs/builtin"), folder.path());
  write_text(folder / "transitions.csv",
             read_text(folder / "transitions.csv") + "sword,roll,press:jump,jump,0.5,0.5833,,,,,,\n");
  Tables tables(import::read_folder(folder.path()));
  tables.add("arenas", "id=lifts").set_level("lifts", hall_level()->bytes());
  tables.add("variables", "id=goal, start=1").add("variables", "id=lift, follows=goal, rate=0.025");
  tables.add("solids", "arena=lifts, x=6, z=-5, width=7, depth=7, height=0.3, variable=lift, move_y=4, move_z=-3");
  tables.add("solids", "arena=lifts, x=-8, width=1, depth=12, height=2, variable=lift, move_x=14");
  return tables.add("spawn_points", "arena=lifts, x=6, y=0.3, z=-5").pack();
}

pack::Pack Trial::pack() const {
  static const pack::Pack usual = trial_pack();
  return usual;
}

wire::InputFrame play_frame(Trial& trial, std::size_t seat, client::Session& session, const client::Picture& picture,
                            std::vector<Event> events, client::Time start, client::Time now) {
  const Frame frame{session,
                    picture,
                    std::move(events),
                    session.take_predicted(now),
                    session.take_corrections(),
                    client::Seconds(now - start).count() - settling_seconds};
  return frame.now < 0 || find_self(picture) == nullptr ? wire::InputFrame{} : trial.play(seat, frame);
}

double metres_between(const client::DrawnUnit& a, const client::DrawnUnit& b) {
  return std::hypot(a.position[0] - b.position[0], a.position[2] - b.position[2]);
}

wire::InputFrame toward(const client::DrawnUnit& self, double x, double z, double pace) {
  const double bearing = std::atan2(x - self.position[0], z - self.position[2]);
  const auto part = [&](double share) {
    return static_cast<std::int16_t>(std::lround(share * pace * wire::full_move));
  };
  return {.move_x = part(std::sin(bearing)),
          .move_z = part(std::cos(bearing)),
          .aim_yaw = static_cast<std::uint16_t>(std::lround(bearing / 2 / std::numbers::pi * wire::input_aim_steps))};
}

}  // namespace riposte::test
