#pragma once

#include "sim/defs/attacks.hpp"
#include "sim/state/tick_context.hpp"

namespace riposte::sim {

/// One AI, thinking for one tick. It reads the world, and changes only its own unit's AI state and rolls.
class AiController {
 public:
  AiController(const TickContext& ctx, Unit& unit)
      : ctx_(ctx), unit_(unit), ai_(unit.ai), profile_(ctx.definitions.ais[unit.ai.profile]) {}

  Input think();

 private:
  void run_timers();
  void act();

  // awareness.cpp: whom it fights.
  void look();
  bool notices(const Unit& other) const;
  Exact score_of(const Unit& enemy) const;
  const Unit* best_enemy() const;
  void choose_target(Ticks since_last_look);
  bool remembers_target(Ticks since_last_look);
  bool prefers(const Unit& rival) const;
  bool was_harmed_by(UnitId enemy, Ticks within) const;
  bool is_beyond_leash(const Vec3& place) const;
  void pursue();
  void take_target(const Unit& enemy);
  void lose_target(AiAlertness next);

  // post.cpp: what it does when there is no one to fight.
  void keep_post();
  void follow(const Unit& master);
  void return_to_post();

  // fight.cpp
  void fight();
  bool follow_up();
  void choose_plan();
  void press_attack();
  void keep_distance(Fixed spacing, int circling);
  bool has_attack_token();
  void use_turn();
  void set_plan(Plan plan, Ticks lasts);

  // attacks.cpp: which of its attacks would land.
  const Machine* find_attack() const;
  const OpeningAttacks& opening_attacks() const;
  Vec3 offset_after(StateTime wind_up, StateTime speed) const;
  bool is_in_range(const State& state, Fixed range) const;
  bool is_in_line(const State& state, const Skill& skill, bool needs_facing) const;
  bool try_attack(bool needs_facing = false);

  // cover.cpp: where to stand against an enemy that it cannot get at.
  /// It goes on through a guard or a dodge.
  bool is_hiding() const { return ai_.cover != Vec3{}; }
  bool take_cover();
  Vec3 find_cover() const;
  bool has_line_from(const Vec3& place) const;
  bool seek_vantage();

  // defence.cpp
  bool answer_threat();
  const Machine* threat() const;
  bool choose_answer(bool may_trade);
  void dodge();

  // aim.cpp
  SkillIndex skill_at_hand() const;
  Vec3 lead_for(const Skill& skill) const;
  Vec3 muzzle_for(const Skill& skill, const Vec3& point) const;
  bool is_shot_clear(const Skill& skill, const Vec3& point) const;
  std::optional<Vec3> aim_point(const Skill& skill) const;
  std::optional<Vec3> find_aim_point(const Skill& skill) const;
  const Unit* ally_in_line(const Skill& skill, const Vec3& point) const;
  bool may_shoot(const Skill& skill);
  void take_aim();

  // rules.cpp
  bool pick_rule();
  std::optional<std::uint32_t> best_rule(std::uint32_t untried) const;
  bool can_press(Buttons button);
  bool applies(const AiRule& rule) const;
  void follow_rule(const AiRule& rule, bool is_new);
  void fetch(const AiRule& rule);
  void end_rule();
  const Transition* row_for(Buttons buttons) const;

  // walking.cpp
  void walk(const Vec3& direction, Fixed pace);
  void steer(const Vec3& direction, Fixed pace);
  Vec3 round_bystanders(const Vec3& direction);
  bool is_safe(const Vec3& way) const;
  /// To go through `state` while it faces that way.
  bool is_safe(const State& state, Angle yaw) const {
    return !ctx_.arena.is_deadly() || is_safe(rotated(state.root_motion, rotation(yaw)));
  }
  bool can_strike_from_here() const;
  void head_for(const Vec3& goal, Fixed pace);
  bool is_at(const Vec3& place) const;
  bool is_facing_target() const;
  void turn_to_target();

  // links.cpp
  bool cross_link();
  bool must_jump(const Vec3& direction) const;

  bool chance(Decimal percentage) { return ctx_.world.rolls(unit_, RollKind::ai).chance(percentage); }
  std::int64_t roll(std::int64_t bound) { return ctx_.world.rolls(unit_, RollKind::ai).below(bound); }
  /// From `least` up to twice that.
  Ticks about(Ticks least) { return least + static_cast<Ticks>(roll(least + 1)); }
  /// Every layer must allow it.
  bool is_allowed(AiPermission permission) const {
    return ctx_.state_of(unit_).allows(permission) && std::ranges::all_of(unit_.layers, [&](const Machine& layer) {
             return ctx_.state_of(layer).allows(permission);
           });
  }
  /// Of what a machine, its own or another unit's, is doing.
  Fixed reach_of(const Machine& machine) const {
    return sim::reach_of(ctx_.state_of(machine), ctx_.definitions.skills[machine.use.skill]);
  }
  void claim(std::vector<Claim>& claims, UnitId queue, std::int64_t rank, const Vec3& from = {},
             const Vec3& goal = {}) const {
    claims.push_back({queue, rank, ctx_.world.tie_break(unit_.id),
                      static_cast<std::uint32_t>(ctx_.world.place_of(unit_)), from, goal});
  }

  const TickContext& ctx_;
  Unit& unit_;
  AiState& ai_;
  const AiProfile& profile_;
  Input input_;
  bool has_looked_ = false;
  // While it fights:
  const Unit* target_ = nullptr;
  const Machine* attack_ = nullptr;  ///< The first of its own machines that is in an attack.
  Vec3 toward_;                      ///< Of length 1, on the ground.
  Fixed distance_;                   ///< From its axis to its target's body.
  Vec3 drift_;                       ///< As much of its target's last step as it allows for.
  Angle wanted_yaw_;
  bool is_shot_walled_ = false;         ///< An attack that it would have made has been ruled out for that.
  const Unit* ally_in_line_ = nullptr;  ///< Likewise.
  // It weighs one skill several times in a tick, so the last answers of `lead_for` and `aim_point` are kept.
  mutable std::pair<const Skill*, Vec3> last_lead_;
  mutable std::pair<const Skill*, std::optional<Vec3>> last_aim_point_;
};

/// Tells one entry to a state from every other of the same unit.
inline std::uint32_t entry_of(const Machine& machine) { return machine.entries * 4 + machine.layer; }

/// Notes in each AI's scratch the missile that is soonest to reach it, if one is on its way.
void warn_of_missiles(const TickContext& ctx);

/// A gap between two bodies that an AI cannot hope to narrow.
inline constexpr Fixed at_its_heels = millimetres(100);

/// Seconds from one look round to the next.
inline constexpr Decimal look_seconds{2'500};

/// The longest that an AI keeps an attack token without using it.
inline constexpr Decimal attack_token_seconds = Decimal::whole(3);

/// Seconds from one search for a way to the next.
inline constexpr Decimal search_seconds{5'000};

}  // namespace riposte::sim
