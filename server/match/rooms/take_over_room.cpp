#include "match/rooms/take_over_room.hpp"

#include <utility>

#include <fmt/core.h>

#include "match/limits.hpp"
#include "replay/names.hpp"

namespace riposte::match {
namespace {

/// The unit's own seat if it has one, or else one that no other unit has.
std::uint16_t seat_to_take(const sim::World& world, UnitId unit) {
  std::set<std::uint16_t> taken;
  for (const sim::Unit& each : world.units) {
    if (each.id == unit && each.seat != 0) return each.seat;
    taken.insert(each.seat);
  }
  std::uint16_t seat = 1;
  while (taken.contains(seat)) ++seat;
  return seat;
}

bool has_no_ai(const sim::Unit& unit) { return unit.ai.first_profile == sim::AiIndex::none; }

}  // namespace

Result<std::unique_ptr<TakeOverRoom>> TakeOverRoom::open(replay::Branch branch, const wire::Join& join,
                                                         std::string token) {
  const replay::Checkpoint& start = branch.start;
  const auto tick = number(start.world.tick);
  const sim::Unit* unit = start.world.find(join.take_over);
  if (unit == nullptr) return Error{fmt::format("there is no unit {} at tick {}", number(join.take_over), tick)};
  const std::string& name = start.names.at(unit->id);
  if (start.world.is_over) return Error{fmt::format("the match is over at tick {}", tick)};
  if (!unit->alive()) return Error{fmt::format("{} is dead at tick {}", name, tick)};
  if (start.content->definitions.unit_types[unit->type].kind == sim::UnitKind::prop)
    return Error{name + " is a prop, which no one can play"};
  return std::unique_ptr<TakeOverRoom>(new TakeOverRoom(std::move(branch), join, std::move(token)));
}

TakeOverRoom::TakeOverRoom(replay::Branch branch, const wire::Join& join, std::string token)
    : Room([token = std::move(token)](const TokenClaims&) { return token; }),
      own_(join.take_over),
      is_against_ai_(join.against_ai),
      recorded_(std::move(branch.commands)),
      ignored_{own_} {
  replay::Checkpoint& start = branch.start;
  // As in practice, the result stays in view and nothing is stored.
  start.hosting = {.match = std::string(take_over_match),
                   .is_practice = true,
                   .snapshot_interval = replay::snapshot_interval(start.content->definitions.tick_rate)};
  start.players = {{own_, {seat_to_take(start.world, own_), start.names.at(own_)}}};
  set_match(std::make_unique<Match>(std::move(start), "a unit was taken over"));
}

Result<std::uint16_t, wire::Refusal> TakeOverRoom::find_seat(const JoinRequest& /*request*/, Output& /*output*/) {
  // The wait never runs out, since the match is not ticked meanwhile.
  match()->wait_for_players(1);
  return match()->seats().begin()->first;
}

void TakeOverRoom::tick(Output& output) {
  if (is_idle()) return;
  if (match()->clients() == 0) {
    if (++absence_ > return_seconds * match()->content().definitions.tick_rate) end(Cause::abandoned, output);
    return;
  }
  absence_ = 0;
  if (match()->is_waiting()) return match()->show_all(output);
  match()->command(commands_of_others());
  match()->tick(output);
  output.blocks.clear();
}

void TakeOverRoom::end(Cause /*cause*/, Output& output) {
  match()->dismiss_all(wire::Goodbye{"the take-over has ended"}, output);
  set_match(nullptr);
}

sim::Commands TakeOverRoom::commands_of_others() {
  const sim::World& world = match()->world();
  std::optional<sim::Commands> recorded = recorded_ ? recorded_->next(world) : std::nullopt;
  const bool has_run_out = recorded_ && !recorded;
  sim::Commands commands = std::move(recorded).value_or(sim::Commands{});
  std::erase(commands.despawns, own_);
  std::erase(commands.retirements, own_);
  std::erase_if(commands.choices, [&](const sim::Choice& each) { return each.unit == own_; });
  std::erase_if(commands.handovers, [&](const sim::Handover& each) { return ignored_.contains(each.unit); });
  if (has_run_out) {
    // They let go of their controls, rather than hold the last for ever.
    recorded_.reset();
    for (const sim::Unit& unit : world.units) {
      if (has_no_ai(unit) && !ignored_.contains(unit.id)) commands.handovers.push_back({unit.id, sim::AiIndex::none});
    }
  }
  if (is_against_ai_) hand_others_to_ai(commands);
  std::erase_if(commands.inputs, [&](const sim::UnitInput& each) { return ignored_.contains(each.unit); });
  has_begun_ = true;
  return commands;
}

/// A unit whose type has no AI keeps its recorded inputs. What a skill or a rule has brought stays as it is.
void TakeOverRoom::hand_others_to_ai(sim::Commands& commands) {
  const auto& types = match()->content().definitions.unit_types;
  for (sim::Spawn& spawn : commands.spawns) {
    if (spawn.ai == sim::AiIndex::none) spawn.ai = types[spawn.type].ai;
    if (spawn.ai != sim::AiIndex::none) ignored_.insert(spawn.id);
  }
  if (has_begun_) return;
  for (const sim::Unit& unit : match()->world().units) {
    const sim::AiIndex ai = has_no_ai(unit) ? types[unit.type].ai : unit.ai.first_profile;
    if (unit.id == own_ || ai == sim::AiIndex::none || unit.master != UnitId::none || unit.from_rule) continue;
    ignored_.insert(unit.id);
    std::erase_if(commands.handovers, [&](const sim::Handover& each) { return each.unit == unit.id; });
    if (has_no_ai(unit)) commands.handovers.push_back({unit.id, ai});
  }
}

}  // namespace riposte::match
