#include "match/rooms/practice_room.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "match/limits.hpp"

namespace riposte::match {
namespace {

using wire::ErrorCode;
using wire::Refusal;

/// Guests stand on a square grid, far enough apart that each one's nearest enemy is its own opponent.
constexpr int seats_per_row = 8;
constexpr Fixed seat_spacing = Fixed::whole(12);
constexpr Fixed opponent_distance = Fixed::whole(5);
/// Guests take a mode's `teams` in turn, and each one's opponent is on the next. With none, a guest's team is its seat,
/// and all opponents are on team 0.
std::uint16_t team_for(const sim::Mode& mode, std::uint16_t seat, bool is_opponent) {
  if (mode.teams == 0) return is_opponent ? 0 : seat;
  return static_cast<std::uint16_t>((is_opponent ? seat : seat - 1) % mode.teams + 1);
}

sim::UnitTypeIndex type_from_setting(const replay::Content& content, std::string_view key,
                                     sim::UnitTypeIndex fallback) {
  return sim::find_id(content.definitions.unit_types, content.pack.setting(key)).value_or(fallback);
}

}  // namespace

PracticeRoom::PracticeRoom(std::function<replay::Checkpoint()> make_match, IssueToken issue_token,
                           std::unique_ptr<Match> resumed)
    : Room(std::move(issue_token)), make_match_(std::move(make_match)) {
  if (resumed) resumed->wait_for_players(return_seconds);
  set_match(std::move(resumed));
}

bool PracticeRoom::is_idle() const {
  return match() == nullptr ||
         (match()->seats().empty() && match()->clients() == 0 && !match()->has_pending_commands());
}

bool PracticeRoom::has_opponents() const {
  const sim::Mode& mode = match()->content().definitions.modes[match()->world().mode];
  return mode.kind != sim::ModeKind::waves && mode.teams != 1;
}

Result<std::uint16_t, Refusal> PracticeRoom::find_seat(const JoinRequest& request, Output& output) {
  const wire::Join& join = request.join;
  const TokenClaims claims = request.claims.value_or(TokenClaims{});
  const bool is_current = match() != nullptr && claims.match == match()->id();
  if (!request.claims && !join.match.empty() && join.match != "practice" &&
      (match() == nullptr || join.match != match()->id())) {
    return Refusal{ErrorCode::no_such_match, "there is no such practice match, or it is over"};
  }
  if (claims.team || claims.delay > 0)
    return Refusal{ErrorCode::bad_token, "the practice match has no spectators with a team or a delay"};
  if (join.name.size() > wire::max_name_bytes || has_control(join.name)) {
    return Refusal{
        ErrorCode::bad_join,
        fmt::format("a name must be UTF-8 of at most {} bytes, with no control characters", wire::max_name_bytes)};
  }
  if (match() == nullptr) set_match(std::make_unique<Match>(make_match_(), std::vector<sim::Spawn>{}));
  // Whoever comes first is not kept waiting for the guests of a resumed match.
  match()->wait_for_players(0);
  if (request.claims ? claims.seat == 0 : join.spectate) return std::uint16_t{0};
  const auto own = match()->seats().find(claims.seat);
  if (is_current && own != match()->seats().end() && own->second.unit == claims.unit) return claims.seat;
  return seat_guest(join, output);
}

Result<std::uint16_t, Refusal> PracticeRoom::seat_guest(const wire::Join& join, Output& output) {
  const replay::Content& content = match()->content();
  const auto& types = content.definitions.unit_types;
  const auto type =
      join.unit.empty() ? type_from_setting(content, "practice_unit", {}) : sim::find_id(types, join.unit);
  if (!type) {
    return Refusal{ErrorCode::bad_join, fmt::format("there is no unit {}{}", in_quotes(join.unit),
                                                    did_you_mean(join.unit, sim::ids_of(types)))};
  }
  if (match()->seats().size() >= max_guests) {
    return Refusal{ErrorCode::match_full, fmt::format("the practice match is full: it has {} guests", max_guests)};
  }
  std::uint16_t seat = 1;
  while (match()->seats().contains(seat)) ++seat;
  match()->add_seat(party_for(seat, join.name.empty() ? fmt::format("guest {}", seat) : join.name, *type), output);
  return seat;
}

std::vector<sim::Spawn> PracticeRoom::party_for(std::uint16_t seat, std::string name, sim::UnitTypeIndex type) const {
  const replay::Content& content = match()->content();
  const sim::Definitions& definitions = content.definitions;
  const sim::Mode& mode = definitions.modes[match()->world().mode];
  const int place = seat - 1;
  sim::Spawn own{.name = std::move(name),
                 .type = type,
                 .team = team_for(mode, seat, false),
                 .seat = seat,
                 .position = {seat_spacing * (place % seats_per_row), zero, seat_spacing * (place / seats_per_row)},
                 .respawn_delay = mode.id.empty() ? sim::to_ticks(practice_respawn_seconds, definitions.tick_rate) : 0,
                 .roams = !definitions.arenas[match()->world().arena].spawn_points.empty()};
  if (!has_opponents()) {
    own.team = mode.wave_team == 1 ? 2 : 1;
    return {own};
  }
  sim::UnitTypeIndex opponent_type =
      type_from_setting(content, "practice_opponent", type_from_setting(content, "practice_unit", {}));
  if (!mode.id.empty()) {
    const std::string_view own_choice = content.pack["modes"].starting_with(mode.id).front().text("practice_opponent");
    opponent_type = sim::find_id(definitions.unit_types, own_choice).value_or(opponent_type);
  }
  const sim::Spawn opponent{.name = fmt::format("opponent {}", seat),
                            .type = opponent_type,
                            .team = team_for(mode, seat, true),
                            .position = own.position + Vec3{.z = opponent_distance},
                            .yaw = half_turn,
                            .ai = definitions.unit_types[opponent_type].ai,
                            .respawn_delay = own.respawn_delay,
                            .roams = own.roams};
  return {own, opponent};
}

void PracticeRoom::vacate(std::uint16_t seat, bool /*is_kicked*/) {
  match()->remove_seat(seat, has_opponents() ? 1 : 0);
}

void PracticeRoom::tick(Output& output) {
  if (is_idle()) return;
  const int tick_rate = match()->content().definitions.tick_rate;
  const auto has_gone = [&](const auto& entry) {
    return entry.second.absence >= std::int64_t{return_seconds} * tick_rate;
  };
  // Freeing a seat moves the others.
  const Seats& seats = match()->seats();
  for (auto gone = std::ranges::find_if(seats, has_gone); gone != seats.end();
       gone = std::ranges::find_if(seats, has_gone))
    vacate(gone->first, false);
  const std::size_t earlier_blocks = output.blocks.size();
  match()->tick(output);
  for (const Recorded& recorded : std::span(output.blocks).subspan(earlier_blocks))
    recorded_bytes_ += recorded.block.kind == replay::BlockKind::ticks ? recorded.block.bytes.size() : 0;
  ticks_over_ = match()->world().is_over ? ticks_over_ + 1 : 0;
  if (match()->world().tick >= Tick{} + practice_seconds * tick_rate ||
      ticks_over_ > practice_result_seconds * tick_rate || recorded_bytes_ > max_practice_recording_bytes)
    restart(output);
}

void PracticeRoom::restart(Output& output) {
  auto staying = take_joined();
  std::ranges::sort(staying, {}, [](const auto& entry) { return entry.second; });
  close(output);
  if (!staying.empty()) set_match(std::make_unique<Match>(make_match_(), std::vector<sim::Spawn>{}));
  for (auto& entry : staying) {
    // The new pack may lack the unit that it chose.
    std::string& unit = entry.first.join.unit;
    if (!sim::find_id(match()->content().definitions.unit_types, unit)) unit.clear();
    // Its token is of the old match, so it comes in as any guest does.
    entry.first.claims = TokenClaims{.seat = entry.second};
    join(std::move(entry.first), output);
  }
}

void PracticeRoom::end(Cause /*cause*/, Output& output) {
  match()->show_all(output);
  match()->dismiss_all(wire::Goodbye{"the practice match was ended"}, output);
  close(output);
}

void PracticeRoom::suspend(Output& output) {
  if (match() != nullptr && match()->seats().empty()) {
    match()->dismiss_all(wire::Goodbye{"the server is shutting down", true}, output);
    close(output);
  }
  Room::suspend(output);
}

void PracticeRoom::close(Output& output) {
  match()->show_all(output);
  replay::Block ending = match()->close(output);
  output.blocks.push_back({match()->id(), std::move(ending)});
  set_match(nullptr);
  recorded_bytes_ = 0;
}

}  // namespace riposte::match
