#include "match/practice.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/ensure.hpp"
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
/// A guest's team is its seat, from 1.
constexpr std::uint16_t opponents_team = 0;

sim::UnitTypeIndex type_from_setting(const replay::Content& content, std::string_view key,
                                     sim::UnitTypeIndex fallback) {
  return sim::find_id(content.definitions.unit_types, content.pack.setting(key)).value_or(fallback);
}

}  // namespace

Practice::Practice(std::shared_ptr<const replay::Content> content, Setting setting,
                   std::function<Identity()> draw_identity)
    : content_(std::move(content)),
      setting_(setting),
      draw_identity_(std::move(draw_identity)),
      guest_type_(type_from_setting(*content_, "practice_unit", {})),
      opponent_type_(type_from_setting(*content_, "practice_opponent", guest_type_)) {
  ensure(!content_->definitions.unit_types.empty(), "a practice match has a unit to give");
}

void Practice::receive(ClientId client, ByteView message, Output& output) {
  if (const auto handled = handle(client, message, output); !handled) {
    output.send(client, handled.error());
    drop(client);
  }
}

Result<Done, Refusal> Practice::handle(ClientId client, ByteView message, Output& output) {
  const auto decoded = wire::decode_client_message(message);
  if (!decoded) return Refusal{ErrorCode::bad_message, decoded.error().message};
  const auto* join = std::get_if<wire::Join>(&*decoded);
  if (guests_.contains(client) == (join != nullptr)) {
    return Refusal{ErrorCode::bad_message, "Join must be the first message, and only the first"};
  }
  if (join != nullptr) {
    auto guest = vet(*join);
    if (!guest) return guest.error();
    seat(client, guests_[client] = *std::move(guest), output);
  } else if (const auto* inputs = std::get_if<wire::Inputs>(&*decoded)) {
    if (auto taken = match_->receive(client, *inputs); !taken)
      return Refusal{ErrorCode::bad_message, taken.error().message};
  } else {
    output.send(client, wire::Goodbye{"left"});
    drop(client);
  }
  return Done{};
}

Result<Practice::Guest, Refusal> Practice::vet(const wire::Join& join) const {
  if (join.version != wire::protocol_version) {
    return Refusal{ErrorCode::wrong_version,
                   fmt::format("the client speaks protocol version {}, and this server version {}", join.version,
                               wire::protocol_version)};
  }
  if (!join.match.empty() && join.match != "practice" && (!match_ || join.match != match_->id())) {
    return Refusal{ErrorCode::no_such_match, "there is no match " + in_quotes(join.match)};
  }
  if (join.name.size() > wire::max_name_bytes || has_control(join.name)) {
    return Refusal{
        ErrorCode::bad_join,
        fmt::format("a name must be UTF-8 of at most {} bytes, with no control characters", wire::max_name_bytes)};
  }
  const sim::Definitions& definitions = content_->definitions;
  const auto type = join.unit.empty() ? guest_type_ : sim::find_id(definitions.unit_types, join.unit);
  if (!type) {
    return Refusal{ErrorCode::bad_join, fmt::format("there is no unit {}{}", in_quotes(join.unit),
                                                    did_you_mean(join.unit, sim::ids_of(definitions.unit_types)))};
  }
  if (guests_.size() == max_guests) {
    return Refusal{ErrorCode::match_full, fmt::format("the practice match is full: it has {} guests", max_guests)};
  }
  const std::uint16_t seat = free_seat();
  return Guest{seat, join.name.empty() ? fmt::format("guest {}", seat) : join.name, *type};
}

std::uint16_t Practice::free_seat() const {
  std::uint16_t seat = 1;
  while (std::ranges::any_of(guests_, [&](const auto& entry) { return entry.second.seat == seat; })) ++seat;
  return seat;
}

void Practice::seat(ClientId client, const Guest& guest, Output& output) {
  if (!match_) match_ = std::make_unique<Match>(content_, setting_, draw_identity_(), ++epoch_);
  const sim::Definitions& definitions = content_->definitions;
  const sim::Mode& mode = definitions.modes[setting_.mode];
  const int place = guest.seat - 1;
  sim::Spawn own{.name = guest.name,
                 .type = guest.type,
                 .team = guest.seat,
                 .seat = guest.seat,
                 .position = {seat_spacing * (place % seats_per_row), zero, seat_spacing * (place / seats_per_row)},
                 .respawn_delay = mode.id.empty() ? sim::to_ticks(practice_respawn_seconds, definitions.tick_rate) : 0,
                 .roams = !definitions.arenas[setting_.arena].spawn_points.empty()};
  if (mode.kind == sim::ModeKind::waves) {
    own.team = mode.wave_team == 1 ? 2 : 1;
    return match_->seat(client, {own}, output);
  }
  const sim::Spawn opponent{.name = fmt::format("opponent {}", guest.seat),
                            .type = opponent_type_,
                            .team = opponents_team,
                            .position = own.position + Vec3{.z = opponent_distance},
                            .yaw = half_turn,
                            .ai = definitions.unit_types[opponent_type_].ai,
                            .respawn_delay = own.respawn_delay,
                            .roams = own.roams};
  match_->seat(client, {own, opponent}, output);
}

void Practice::drop(ClientId client) {
  if (guests_.erase(client) > 0) match_->unseat(client);
}

void Practice::tick(Output& output) {
  if (is_idle()) return;
  match_->tick(output);
  std::erase_if(guests_, [&](const auto& entry) { return !match_->is_seated(entry.first); });
  const int tick_rate = content_->definitions.tick_rate;
  ticks_over_ = match_->world().is_over ? ticks_over_ + 1 : 0;
  if (match_->world().tick < Tick{} + practice_seconds * tick_rate &&
      ticks_over_ <= practice_result_seconds * tick_rate)
    return;
  end_match(output);
  for (const auto& [client, guest] : guests_) seat(client, guest, output);
}

void Practice::close(const std::string& reason, Output& output) {
  end_match(output);
  for (const auto& [client, guest] : guests_) output.send(client, wire::Goodbye{reason});
  guests_.clear();
}

void Practice::abandon(Output& output) {
  if (match_) match_->salvage(output);
  match_.reset();

  guests_.clear();
}

void Practice::end_match(Output& output) {
  if (match_) match_->end(output);
  match_.reset();
}

}  // namespace riposte::match
