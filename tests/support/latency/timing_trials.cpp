#include "support/latency/timing_trials.hpp"

#include <cmath>

#include <fmt/core.h>

namespace riposte::test {
namespace {

/// One that outlasts any trial, and never crits.
std::string knight(int team, double x, double z, int yaw, double attack_speed = usual_attack_speed) {
  return fmt::format(R"("unit": "knight", "team": {}, "position": [{}, 0, {}], "yaw": {},
                        "attributes": {{"hp": 1000000, "crit_rate": 0, "attack_speed": {}}})",
                     team, x, z, yaw, attack_speed);
}

bool is_at_ease(const Frame& frame, const client::DrawnUnit& unit) {
  const std::string& state = frame.state_of(unit);
  return state == "idle" || state == "walk" || state == "run";
}

/// Walks to `metres` from the enemy, and faces it. Then it gives nothing.
std::optional<wire::InputFrame> square_up(const Frame& frame, double metres) {
  const client::DrawnUnit& self = frame.self();
  const client::DrawnUnit& enemy = *frame.enemy();
  const double gap = metres_between(self, enemy) - metres;
  const wire::InputFrame way =
      toward(self, enemy.position[0], enemy.position[2], std::abs(gap) > 0.04 ? std::clamp(4 * gap, -0.5, 1.0) : 0.02);
  const double off = std::remainder(self.yaw - 360.0 * way.aim_yaw / wire::input_aim_steps, 360);
  return std::abs(gap) > 0.04 || std::abs(off) > 3 ? std::optional(way) : std::nullopt;
}

double seconds(Dice& dice, double least, double most) {
  return least + (most - least) * dice.between<int>(0, 1000) / 1000;
}

}  // namespace

std::vector<std::string> PressTrial::seats() const { return {knight(1, 0, 0, 0)}; }

wire::InputFrame PressTrial::play(std::size_t /*seat*/, const Frame& frame) {
  ++frames_waited_;
  if (pressed_at_ && frame.state_of(frame.self()) == "cut_1") {
    seconds.add(frame.now - *pressed_at_);
    frames.add(frames_waited_);
    pressed_at_.reset();
  }
  if (pressed_at_ || frame.now < next_press_) return {};
  pressed_at_ = frame.now;
  frames_waited_ = 0;
  next_press_ = frame.now + 1.11;
  return {.pressed = frame.button("light")};
}

std::vector<std::string> ParryTrial::seats() const {
  return {knight(1, 0, 0, 0, attack_speed_), knight(2, 0, 1.6, 180)};
}

wire::InputFrame ParryTrial::attack(const Frame& frame) {
  if (!is_at_ease(frame, frame.self()) || !is_at_ease(frame, *frame.enemy())) {
    next_cut_ = frame.now + seconds(dice_, 0.2, 0.3);
    return {};
  }
  if (const std::optional<wire::InputFrame> way = square_up(frame, 1.6)) return *way;
  return {.pressed = frame.now >= next_cut_ ? frame.button("light") : 0};
}

wire::InputFrame ParryTrial::defend(const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::state && frame.state_named(event.subject) == "cut_1") began_ = event.tick;
    if (!is_contact(event.kind)) continue;
    if (wind_up > 0) parried.count(event.kind == EventKind::parry);
    if (wind_up == 0) wind_up = static_cast<double>(event.tick - began_) / frame.session.welcome().tick_rate;
  }
  const client::DrawnUnit& enemy = *frame.enemy();
  const client::Animation& cut = enemy.animations[0];
  const bool is_due =
      wind_up > 0 && frame.state_of(enemy) == "cut_1" && cut.rate > 0 && wind_up - cut.time / cut.rate <= 0.08;
  if (is_due && frame.now > guard_until_ + 0.4) guard_until_ = frame.now + 0.3;
  if (frame.now < guard_until_) return {.held = frame.button("guard")};
  const wire::InputFrame way = toward(frame.self(), enemy.position[0], enemy.position[2], 0.02);
  return std::abs(std::remainder(frame.self().yaw - 360.0 * way.aim_yaw / wire::input_aim_steps, 360)) > 5
             ? way
             : wire::InputFrame{};
}

std::vector<std::string> CancelTrial::seats() const { return {knight(1, 0, 0, 0)}; }

wire::InputFrame CancelTrial::play(std::size_t /*seat*/, const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::state && frame.state_named(event.from) == "roll")
      cancelled.count(frame.state_named(event.subject) == "jump");
  }
  const client::DrawnUnit& self = frame.self();
  if (frame.state_of(self) == "roll" && self.animations[0].time >= 0.5 && !std::exchange(has_jumped_, true))
    return {.pressed = frame.button("jump")};
  if (frame.state_of(self) != "idle") next_roll_ = frame.now + seconds(dice_, 0.02, 0.1);
  if (frame.now < next_roll_) return {};
  has_jumped_ = false;
  next_roll_ = frame.now + 1;
  return {.pressed = frame.button("roll")};
}

std::vector<std::string> FireTrial::seats() const {
  const auto gunner = [](int x) {
    return fmt::format(R"("unit": "gunner", "team": 1, "position": [{}, 0, 0],
                          "items": [{{"item": "rifle"}}, {{"item": "bullets", "count": 120}}])",
                       x);
  };
  return {gunner(0), gunner(5)};
}

wire::InputFrame FireTrial::play(std::size_t seat, const Frame& frame) {
  for (const Event& event : frame.events) {
    if (event.kind != EventKind::state || event.unit != frame.self().unit.id) continue;
    const std::string& state = frame.state_named(event.subject);
    std::optional<Tick>& last = seat == 0 ? last_shot_ : last_burst_;
    if (state == "reload") last.reset();
    if (state != "auto" && state != "burst") continue;
    if (last) (seat == 0 ? shot_ticks : burst_ticks).add(static_cast<double>(event.tick - *last));
    last = event.tick;
  }
  if (seat == 0) return {.held = frame.button("light")};
  const std::vector<std::string>& skills = frame.session.description().skills;
  const bool is_ready = std::ranges::any_of(
      frame.picture.own.value_or(wire::Own{}).skills,
      [&](const wire::OwnSkill& skill) { return skills.at(skill.skill - 1) == "rifle_burst" && skill.ready_in <= 3; });
  return {.pressed = is_ready ? frame.button("heavy") : 0};
}

std::vector<std::string> ComboTrial::seats() const { return {knight(1, 0, 0, 0), knight(2, 0, 1.3, 180)}; }

wire::InputFrame ComboTrial::play(std::size_t seat, const Frame& frame) {
  if (seat != 0) return {};
  for (const Event& event : frame.events) {
    if (event.kind == EventKind::hit) dealt_ += event.amount;
    if (event.kind == EventKind::state && event.unit == frame.self().unit.id &&
        frame.state_named(event.from).starts_with("cut_") && !frame.state_named(event.subject).starts_with("cut_"))
      damage.add(static_cast<double>(std::exchange(dealt_, 0)));
  }
  const client::DrawnUnit& self = frame.self();
  if (frame.state_of(self).starts_with("cut_")) {
    const bool is_open = std::ranges::any_of(frame.picture.cancel_windows, [&](const client::CancelWindow& window) {
      return window.is_open && frame.state_named(window.target).starts_with("cut_");
    });
    const bool presses =
        is_open && std::exchange(pressed_in_, self.animations[0].entries) != self.animations[0].entries;
    return {.pressed = presses ? frame.button("light") : 0};
  }
  if (!is_at_ease(frame, *frame.enemy())) next_chain_ = frame.now + 0.5;
  if (const std::optional<wire::InputFrame> way = square_up(frame, 1.3)) {
    // Two steps forward and a press would be a dash.
    next_chain_ = frame.now + 0.4;
    return *way;
  }
  if (frame.now < next_chain_) return {};
  next_chain_ = frame.now + 1;
  return {.pressed = frame.button("light")};
}

std::vector<std::string> BladeTrial::seats() const { return {knight(1, 0, 0, 0), knight(2, -6, 1.4, 90)}; }

wire::InputFrame BladeTrial::cut(const Frame& frame) {
  for (const client::PredictedEvent& told : frame.predicted) {
    if (told.event.kind != EventKind::hit || told.verdict == client::Verdict::predicted) continue;
    if (told.verdict == client::Verdict::unforeseen) {
      ++unforeseen;
    } else {
      confirmed.count(told.verdict == client::Verdict::confirmed);
    }
  }
  const client::DrawnUnit& self = frame.self();
  const double x = frame.enemy()->position[0] - self.position[0];
  const bool is_due = std::abs(x) <= lead_ && std::abs(std::exchange(last_x_, x)) > lead_;
  last_x_ = x;
  if (is_due) lead_ = seconds(dice_, 0.2, 2.8);
  if (is_due) return {.pressed = frame.button("light")};
  if (!is_at_ease(frame, self) || std::abs(x) < 3.5) return {};
  // Its cut steps forward, so between passes it steps back, and turns to the lane again.
  if (self.position[2] > 0.05) return {.move_z = -wire::full_move};
  return {.move_z = static_cast<std::int16_t>(std::abs(std::remainder(self.yaw, 360)) > 1 ? 200 : 0)};
}

wire::InputFrame BladeTrial::run(const Frame& frame) {
  const client::DrawnUnit& self = frame.self();
  if (self.position[0] * way_ > 6) {
    way_ = -way_;
    lane_ = seconds(dice_, 1.1, 2.4);
  }
  // It changes lanes only where it is far from the blade.
  const double aside = self.position[0] * way_ < -4 ? std::clamp(2 * (lane_ - self.position[2]), -1.0, 1.0) : 0;
  return toward(self, self.position[0] + way_, self.position[2] + aside, 1);
}

}  // namespace riposte::test
