#include <algorithm>

#include "sim/state/tick_context.hpp"

namespace riposte::sim {
namespace {

void give_result(const Turn& turn, std::optional<std::uint16_t> winner) {
  turn.world.is_over = true;
  turn.world.wave_in = 0;
  turn.world.winner = winner ? *winner + 1 : 0;
  turn.emit({.kind = EventKind::result, .amount = turn.world.winner - 1});
}

/// The first living unit that passes `test` and was not summoned, or null.
template <class Test>
const Unit* any_living(const World& world, Test test) {
  const auto found = std::ranges::find_if(
      world.units, [&](const Unit& unit) { return unit.alive() && unit.master == UnitId::none && test(unit); });
  return found == world.units.end() ? nullptr : &*found;
}

void referee_last_team(const Turn& turn, bool time_is_up) {
  const World& world = turn.world;
  const Unit* survivor = any_living(world, [](const Unit&) { return true; });
  const bool is_contested =
      survivor != nullptr && any_living(world, [&](const Unit& u) { return u.team != survivor->team; }) != nullptr;
  // A team that has had no rival yet waits for one.
  if (!is_contested && world.scores.size() > 1) {
    give_result(turn, survivor == nullptr ? std::nullopt : std::optional(survivor->team));
  } else if (time_is_up) {
    give_result(turn, std::nullopt);
  }
}

void referee_deathmatch(const Turn& turn, bool time_is_up) {
  const std::vector<Score>& scores = turn.world.scores;
  const Score top = scores.empty() ? Score{} : std::ranges::max(scores, {}, &Score::points);
  if (!time_is_up && (turn.mode.score_limit == 0 || top.points < turn.mode.score_limit)) return;
  const bool leads = std::ranges::count(scores, top.points, &Score::points) == 1;
  give_result(turn, leads ? std::optional(top.team) : std::nullopt);
}

void referee_waves(const Turn& turn, bool time_is_up) {
  World& world = turn.world;
  const std::uint16_t wave_team = turn.mode.wave_team;
  const Unit* player = any_living(world, [&](const Unit& unit) { return unit.team != wave_team; });
  const bool is_cleared =
      world.wave_in == 0 && any_living(world, [](const Unit& unit) { return unit.from_wave; }) == nullptr;
  if (is_cleared && world.wave == std::ssize(turn.mode.waves)) {
    give_result(turn, player == nullptr ? std::nullopt : std::optional(player->team));
  } else if (player == nullptr || time_is_up) {
    give_result(turn, wave_team);
  } else if (is_cleared) {
    world.wave_in = turn.mode.wave_pause + 1;
  }
}

}  // namespace

void referee(const Turn& turn) {
  if (!turn.has_mode() || turn.world.is_over) return;
  const Mode& mode = turn.mode;
  const std::int64_t played = turn.world.tick - Tick{} - mode.countdown;
  if (played == 0) {
    turn.emit({.kind = EventKind::start});
    if (mode.kind == ModeKind::waves) turn.world.wave_in = 1;
  }

  if (played <= 0) return;
  const bool time_is_up = mode.time_limit > 0 && played >= mode.time_limit;
  switch (mode.kind) {
    case ModeKind::last_team: return referee_last_team(turn, time_is_up);
    case ModeKind::deathmatch: return referee_deathmatch(turn, time_is_up);
    case ModeKind::waves: return referee_waves(turn, time_is_up);
  }
}

}  // namespace riposte::sim
