#include "support/levels/rough_play.hpp"

#include <fmt/core.h>

#include "replay/content.hpp"
#include "sim/step.hpp"
#include "support/levels/places.hpp"
#include "support/levels/reference_level.hpp"
#include "support/sim/reals.hpp"

namespace riposte::test {
namespace {

constexpr std::uint32_t rough_units = 12;

/// Each button but `jump` gives its unit an effect. Blue units are thin, short and fast.
Tables rough_tables(const sim::Level& level) {
  Tables tables;
  tables.add("arenas", "id=test, kill_height=-8").set_level("test", level.bytes());
  tables.set("units", "id=red", "radius=0.5, height=2, step_height=0.5")
      .set("units", "id=blue", "radius=0.25, height=1.2");
  tables.set("attributes", "id=blue", "move_speed=25").set("states", "id=run", "turn=3600");
  tables.add("states", "id=jump, duration=0.3, on_end=idle, jump=7, move=1");
  tables.add("transitions", "state=*, trigger=press:jump, target=jump");
  for (const auto& [id, cells] : {std::pair{"hop", "action=blink, amount=0.9"},
                                  {"blink", "action=blink, amount=6"},
                                  {"leap", "action=blink, amount=30"},
                                  {"nudge", "action=push, amount=3, time=0.3"},
                                  {"blast", "action=push, amount=20"},
                                  {"toss", "action=lift, amount=14"}}) {
    tables.add("effects", fmt::format("id={}, {}", id, cells)).add("skills", fmt::format("id={}", id));
    tables.add("skill_effects", fmt::format("skill={0}, occasion=release, effect={0}, recipient=self", id));
    tables.add("states", fmt::format("id={0}, duration=0.1, on_end=idle, slot={0}, move=1", id));
    tables.add("acts", fmt::format("state={}", id));
    tables.add("transitions", fmt::format("state=*, trigger=press:{0}, target={0}", id));
    for (const char* unit : {"red", "blue"})
      tables.add("unit_skills", fmt::format("unit={0}, slot={1}, skill={1}", unit, id));
  }
  return tables;
}

sim::Commands rough_inputs(const replay::Content& content, const sim::World& world, Dice& dice) {
  const std::array wanted{"jump", "hop", "blink", "leap", "nudge", "blast", "toss"};
  const std::vector<std::string>& buttons = content.description.buttons;
  sim::Commands commands;
  for (const sim::Unit& unit : world.units) {
    if (!dice.one_in(4)) continue;
    const auto button = std::ranges::find(buttons, wanted.at(dice.index(wanted.size()))) - buttons.begin();
    commands.inputs.push_back({unit.id,
                               {.move_x = dice.between<int>(-10'000, 10'000),
                                .move_z = dice.between<int>(-10'000, 10'000),
                                .pressed = dice.one_in(2) ? 1U << button : 0,
                                .aim_yaw = Angle::degrees(dice.between(0, 359))}});
  }
  return commands;
}

/// It had `longest` metres of running, pushes and blinks to spend.
void judge_move(const reference::Level& whole, const sim::UnitType& type, const Vec3& before, const Vec3& after,
                double longest, RoughPlay& play) {
  // A body may overlap what it touches by a tenth of this.
  constexpr double slack = 0.002;
  const double radius = real(type.radius);
  const double height = real(type.height);
  const reference::Vector feet{real(after.x), real(after.y) + slack, real(after.z)};
  const reference::Vector from = real(before + Vec3{.y = type.height / 2});
  const reference::Vector to = real(after + Vec3{.y = type.height / 2});
  const reference::Level level = whole.near(from, to, height);
  const auto fault = [&](const char* what) {
    play.faults.push_back(fmt::format("{} went from {:.4f} {:.4f} {:.4f} {} {:.4f} {:.4f} {:.4f}", type.id, from.x,
                                      real(before.y), from.z, what, to.x, real(after.y), to.z));
  };
  if (level.cuts(feet, radius - slack, height - slack * 2)) fault("into the level at");
  const auto has_way = [&](double metres, double rise) {
    return whole.near(from, to, metres / 2 + 1).has_way(from, to, metres, rise);
  };
  // The narrow search is only the quicker.
  if (level.first_hit(from, to) <= 1 && !has_way(real(length(after - before)) * 1.2 + 0.5, 0.6) &&
      !has_way(longest * 1.2 + 1, 0.6 + std::min(longest / 2, 2.0)))
    fault("through the level to");
  ++play.moves;
  play.near_misses += level.cuts({feet.x, feet.y + 0.6, feet.z}, radius + 0.05, height - 0.7) ? 1 : 0;
  play.furthest = std::max({play.furthest, std::abs(feet.x), std::abs(feet.z)});
}

}  // namespace

RoughPlay play_roughly(const sim::Level& level, const sim::Level& truth, std::uint64_t seed, std::int64_t moves,
                       Fixed start_reach) {
  Dice dice(seed);
  const int tick_rate = std::array{10, 20, 30, 60, 128, 240}.at(seed % 6);
  const auto content = replay::make_content(rough_tables(level).pack(), tick_rate);
  const sim::Definitions& definitions = content->definitions;
  const reference::Level whole(truth.triangles());

  sim::World world{.seed = seed, .arena = sim::ArenaIndex{1}};
  sim::Commands first;
  for (const Vec3& place :
       places_on(definitions.arenas[world.arena], {one / 2, one * 2}, rough_units, dice, start_reach)) {
    const auto id = static_cast<std::uint32_t>(first.spawns.size() + 1);
    first.spawns.push_back(
        {.id = UnitId{id}, .type = sim::UnitTypeIndex{id % 2}, .team = 1, .position = place, .respawn_delay = 2});
  }
  sim::Stepper stepper;
  stepper.start(world, definitions, first);

  RoughPlay play;
  while (play.moves < moves && play.faults.size() < 5) {
    const std::vector<sim::Unit> before = world.units;
    const auto events = stepper.step(world, definitions, rough_inputs(*content, world, dice));
    play.falls += std::ranges::count(events, EventKind::death, &Event::kind);
    for (const sim::Unit& was : before) {
      const sim::Unit& unit = *world.find(was.id);
      double longest = real(was.attributes().move_speed) / tick_rate + real(length(was.knockback));
      for (const Event& event : events) {
        if (event.kind != EventKind::release || event.unit != was.id) continue;
        const sim::Skill& skill = definitions.skills[sim::SkillIndex{event.subject}];
        longest += real(definitions.effects[skill.effects.front().effect].amount.value);
      }
      if (was.alive() && was.position != unit.position)
        judge_move(whole, definitions.unit_types[unit.type], was.position, unit.position, longest, play);
    }
  }
  return play;
}

}  // namespace riposte::test
