#include "support/latency/correction_trials.hpp"

#include <cmath>

#include <fmt/core.h>

namespace riposte::test {

std::vector<std::string> LoneTrial::seats() const { return {fmt::format(R"("unit": "{}", "team": 1)", hero_)}; }

void LoneTrial::take_readings(const Frame& frame) {
  if (frame.session.world().units.size() > 1) company_until_ = frame.now + 0.5;
  for (const client::Correction& correction : frame.corrections) {
    if (correction.was_input_late) {
      ++late_corrections;
    } else if (frame.now >= company_until_) {
      corrections.push_back(correction);
    }
  }
  for (const Event& event : frame.events) {
    if (event.kind != EventKind::state || event.unit != frame.self().unit.id) continue;
    const wire::State& state = frame.session.description().states.at(event.subject);
    states.insert(state.moveset + '.' + state.id);
  }
}

wire::InputFrame LoneTrial::play(std::size_t /*seat*/, const Frame& frame) {
  take_readings(frame);
  // Chance alone would seldom take it up a wall.
  if (std::fmod(frame.now, 45) > 35) {
    wire::InputFrame climb = toward(frame.self(), 13, -10, 1);
    climb.pressed = dice_.one_in(30) ? frame.button("jump") : 0;
    return climb;
  }
  const std::vector<std::string>& buttons = frame.session.description().buttons;
  // It would soon have nothing left to use if it dropped things as often as it did all else.
  const auto any_button = [&] {
    const std::size_t button = dice_.one_in(3) ? dice_.index(buttons.size()) : buttons.size();
    if (button == buttons.size()) return frame.button(std::array{"light", "light", "heavy", "jump"}.at(dice_.index(4)));
    return (buttons[button] == "drop" || buttons[button] == "ability_2") && !dice_.one_in(6) ? 0 : 1U << button;
  };
  if (dice_.one_in(25)) {
    const client::DrawnUnit& self = frame.self();
    const double pace = std::array{0.0, 0.3, 1.0, 1.0}.at(dice_.index(4));
    const std::uint32_t held = controls_.held;
    controls_ = toward(self, dice_.between<int>(-14, 14), dice_.between<int>(-14, 14), pace);
    controls_.held = held;
    controls_.aim_pitch = dice_.between<std::int16_t>(-6000, 3000);
  }
  if (dice_.one_in(60))
    controls_.held = dice_.one_in(2) ? 0 : any_button() | (dice_.one_in(3) ? frame.button("crouch") : 0);
  wire::InputFrame controls = controls_;
  if (dice_.one_in(14)) controls.pressed = any_button();
  // A stick that lets go for a moment makes a dash of the next press.
  if (dice_.one_in(30)) controls.move_x = controls.move_z = 0;
  return controls;
}

std::vector<std::string> BrawlTrial::seats() const {
  std::vector<std::string> all;
  all.reserve(players_.size());
  for (std::size_t i = 0; i < players_.size(); ++i)
    all.push_back(fmt::format(R"("unit": "{}", "team": {}, "respawn": 3)", built_in_heroes.at(i / 2), i % 2 + 1));
  return all;
}

wire::InputFrame BrawlTrial::play(std::size_t seat, const Frame& frame) {
  Player& player = players_.at(seat);
  take_readings(player, frame);
  compare_others(player, frame);
  const client::DrawnUnit& self = frame.self();
  const client::DrawnUnit* enemy = frame.enemy();
  if (enemy == nullptr) return {};
  const double range = seat < 4 ? 1.9 : 8;
  const bool is_in_range = metres_between(self, *enemy) < range;
  wire::InputFrame controls = toward(self, enemy->position[0], enemy->position[2], 1);
  if (frame.now >= player.next_choice) {
    player.next_choice = frame.now + dice_.between<int>(200, 600) / 1000.0;
    player.circling = dice_.between<int>(-1, 1);
    constexpr std::array choices{"light", "light",   "light", "light", "light",
                                 "heavy", "special", "guard", "roll",  "jump"};
    const std::string_view choice = choices.at(dice_.index(choices.size()));
    controls.pressed = is_in_range || dice_.one_in(8) ? frame.button(choice) : 0;
    player.held = choice == "guard" || (seat >= 6 && player.held == 0) ? controls.pressed : 0;
  }
  controls.held = player.held;
  if (is_in_range && (seat >= 4 || player.circling != 0)) {
    const auto aside = [&](std::int16_t part) { return static_cast<std::int16_t>(part * player.circling); };
    const std::int16_t x = controls.move_x;
    controls.move_x = aside(controls.move_z);
    controls.move_z = aside(static_cast<std::int16_t>(-x));
  }
  return controls;
}

void BrawlTrial::take_readings(Player& player, const Frame& frame) {
  const UnitId own = frame.self().unit.id;
  player.moves.try_emplace(frame.session.world().tick, 0);
  for (const client::Correction& correction : frame.corrections) player.moves[correction.tick] = correction.distance;
  for (const client::PredictedEvent& told : frame.predicted) {
    if (!is_contact(told.event.kind) || (told.event.unit != own && told.event.other != own)) continue;
    ++contacts[told.verdict];
    if (told.verdict == client::Verdict::withdrawn || told.verdict == client::Verdict::unforeseen)
      player.surprises.push_back(told.event.tick);
  }
  for (const Event& event : frame.events) {
    const bool is_fate = event.unit == own && (event.kind == EventKind::death || event.kind == EventKind::respawn);
    if (is_fate || (event.kind == EventKind::effect && event.other == own && event.unit != own))
      player.surprises.push_back(event.tick);
  }
}

void BrawlTrial::compare_others(Player& player, const Frame& frame) {
  const client::Picture& picture = frame.picture;
  const Tick whole{static_cast<std::uint32_t>(picture.tick)};
  if (player.last_picture && player.last_picture->tick < number(whole) &&
      player.last_picture->units.size() == picture.units.size()) {
    const double share = (number(whole) - player.last_picture->tick) / (picture.tick - player.last_picture->tick);
    for (std::size_t i = 0; i < picture.units.size(); ++i) {
      const client::DrawnUnit& before = player.last_picture->units[i];
      if (before.unit.hp == 0 || before.unit.id == frame.self().unit.id) continue;
      for (std::size_t axis = 0; axis < 3; ++axis)
        player.drawn[whole][before.unit.id].at(axis) =
            std::lerp(before.position.at(axis), picture.units[i].position.at(axis), share);
    }
  }
  player.last_picture = picture;
  const wire::VisibleWorld& world = frame.session.world();
  for (const auto& [id, at] : player.drawn[world.tick]) {
    constexpr double steps = wire::steps_per_metre;
    if (const wire::VisibleUnit* real = world.find(id))
      others_errors.add(std::hypot(real->x / steps - at[0], real->y / steps - at[1], real->z / steps - at[2]));
  }
  player.drawn.erase(player.drawn.begin(), player.drawn.upper_bound(world.tick));
}

Readings BrawlTrial::own_moves(bool foreseeable) const {
  // A snapshot shows a surprise up to a lead before its tick, and the first after it may be lost.
  constexpr Ticks before = 12;
  constexpr Ticks after = 6;
  Readings moves;
  for (const Player& player : players_) {
    for (const auto& move : player.moves) {
      const auto is_near = [&](Tick tick) { return move.first - tick >= -before && move.first - tick <= after; };
      if (!foreseeable || std::ranges::none_of(player.surprises, is_near)) moves.add(move.second);
    }
  }
  return moves;
}

}  // namespace riposte::test
