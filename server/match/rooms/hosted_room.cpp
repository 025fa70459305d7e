#include "match/rooms/hosted_room.hpp"

#include <fmt/core.h>

#include "match/limits.hpp"

namespace riposte::match {

using wire::ErrorCode;
using wire::Refusal;

HostedRoom::HostedRoom(std::unique_ptr<Match> match, IssueToken issue_token, bool may_move)
    : Room(std::move(issue_token)), may_move_(may_move) {
  const bool is_new = match->world().tick == Tick{};
  match->wait_for_players(is_new || match->is_in_lobby() ? match->hosting().wait_seconds : return_seconds);
  set_match(std::move(match));
}

Result<std::uint16_t, Refusal> HostedRoom::find_seat(const JoinRequest& request, Output& /*output*/) {
  if (!request.claims) return Refusal{ErrorCode::bad_token, "this match needs a join token"};
  if (!is_open()) return Refusal{ErrorCode::no_such_match, "the match is over"};
  const TokenClaims& claims = *request.claims;
  if (claims.seat == 0) return claims.seat;
  const auto seat = match()->seats().find(claims.seat);
  if (seat == match()->seats().end() || (claims.unit != UnitId::none && claims.unit != seat->second.unit))
    return Refusal{ErrorCode::bad_token, fmt::format("the match has no seat {}", claims.seat)};
  if (seat->second.is_kicked) return Refusal{ErrorCode::kicked, "this seat has been kicked"};
  return claims.seat;
}

void HostedRoom::vacate(std::uint16_t seat, bool is_kicked) {
  if (is_kicked) match()->retire_seat(seat);
}

std::optional<Cause> HostedRoom::reason_to_end() const {
  const replay::Hosting& hosting = match()->hosting();
  const std::int64_t tick_rate = match()->content().definitions.tick_rate;
  if (match()->world().is_over) return Cause::result;
  if (const auto* const name = std::ranges::find(cause_names, match()->ended_as()); name != cause_names.end())
    return static_cast<Cause>(name - cause_names.begin());
  if (match()->paused_for() > sim::longest_act_seconds * tick_rate) return Cause::expired;
  if (hosting.max_seconds > 0 && match()->world().tick - Tick{} >= hosting.max_seconds * tick_rate)
    return Cause::expired;
  const auto is_gone = [&](const auto& entry) {
    return entry.second.is_kicked || entry.second.absence >= hosting.abandon_seconds * tick_rate;
  };
  if (hosting.abandon_seconds > 0 && !match()->seats().empty() && !match()->waits_for_players() &&
      std::ranges::all_of(match()->seats(), is_gone))
    return Cause::abandoned;
  return std::nullopt;
}

void HostedRoom::tick(Output& output) {
  if (is_idle()) return;
  if (cause_) {
    if (++ticks_over_ > max_result_wait_seconds * match()->content().definitions.tick_rate) leave_unannounced(output);
    return;
  }
  // A resumed match may be over already.
  if (!match()->world().is_over && match()->ended_as().empty()) match()->tick(output);
  if (const auto cause = reason_to_end()) end(*cause, output);
}

void HostedRoom::end(Cause cause, Output& output) {
  replay::Checkpoint last = match()->checkpoint(output);
  cause_ = cause;
  // If the server stops before the result is stored, whoever resumes the match ends it again.
  if (cause != Cause::result && match()->ended_as().empty())
    match()->note({replay::NoteKind::ended, cause_names.at(number(cause))});
  output.finished_matches.push_back({std::move(last), cause, match()->close(output)});
}

void HostedRoom::announce(Output& output) {
  if (is_idle() || !cause_) return;
  // By cause, as a player should read it.
  constexpr std::array<const char*, cause_names.size()> endings{"is over",
                                                                "was ended by the server",
                                                                "was abandoned",
                                                                "has expired",
                                                                "has moved to another server",
                                                                "failed",
                                                                "was ended, since its server is shutting down"};
  const std::string reason = fmt::format("the match {}", endings.at(number(*cause_)));
  match()->show_all(output);
  match()->dismiss_all(wire::Goodbye{reason}, output);
  set_match(nullptr);
}

void HostedRoom::leave_unannounced(Output& output) {
  // Another server may have taken the match from an earlier tick, and then it is not over at all.
  match()->dismiss_all(may_move_ ? wire::Goodbye{"the server cannot reach its store", true}
                                 : wire::Goodbye{"the match is over, but its result is not stored yet"},
                       output);
  set_match(nullptr);
}

void HostedRoom::suspend(Output& output) {
  if (is_open()) return Room::suspend(output);
  if (!is_idle()) leave_unannounced(output);
}

void HostedRoom::fail(Output& output) {
  if (is_open()) return Room::fail(output);
  if (!is_idle()) leave_unannounced(output);
}

}  // namespace riposte::match
