#include "match/rooms/room.hpp"

#include <fmt/core.h>

#include "match/limits.hpp"

namespace riposte::match {

using wire::ErrorCode;
using wire::Refusal;

Result<wire::Join, Refusal> read_join(ByteView message) {
  auto decoded = wire::decode_client_message(message);
  if (!decoded) return Refusal{ErrorCode::bad_message, decoded.error().message};
  auto* join = std::get_if<wire::Join>(&*decoded);
  if (join == nullptr) return Refusal{ErrorCode::bad_message, "Join must be the first message"};
  if (join->version != wire::protocol_version) {
    const bool is_older = join->version < wire::protocol_version;
    return Refusal{ErrorCode::wrong_version,
                   fmt::format("the client speaks protocol version {}, and this server version {}: {}", join->version,
                               wire::protocol_version,
                               is_older ? "rebuild the client with the SDK of this server's release, or reload the page"
                                        : "upgrade the server, or use the SDK of its release")};
  }
  return std::move(*join);
}

void Room::join(JoinRequest request, Output& output) {
  const auto seat = find_seat(request, output);
  if (!seat) return output.send(request.client, seat.error());
  if (*seat == 0 && match_->spectators() >= max_spectators) {
    return output.send(request.client, Refusal{ErrorCode::match_full,
                                               fmt::format("the match has {} spectators already", max_spectators)});
  }
  admit(std::move(request), *seat, output);
}

void Room::admit(JoinRequest request, std::uint16_t seat, Output& output) {
  TokenClaims claims = request.claims.value_or(TokenClaims{});
  claims.match = match_->id();
  claims.seat = seat;
  claims.unit = seat == 0 ? UnitId::none : match_->seats().at(seat).unit;
  match_->admit({request.client, seat, ++request.join.epoch, issue_token_(claims), request.udp, request.join.content,
                 request.join.predict, claims.team},
                output);
  request.join.content = match_->content_messages().hash;
  std::erase_if(joined_, [&](const auto& entry) { return !match_->seat_of(entry.first); });
  const ClientId client = request.client;
  joined_.insert_or_assign(client, std::move(request));
}

std::vector<std::pair<JoinRequest, std::uint16_t>> Room::take_joined() {
  std::vector<std::pair<JoinRequest, std::uint16_t>> admitted;
  for (auto& entry : std::exchange(joined_, {})) {
    if (const auto seat = match_->seat_of(entry.first)) admitted.emplace_back(std::move(entry.second), *seat);
  }
  return admitted;
}

void Room::receive(ClientId client, ByteView message, Transport transport, Output& output) {
  if (!match_ || !match_->seat_of(client)) return;
  const auto refuse = [&](std::string cause) {
    disconnect(client, Refusal{ErrorCode::bad_message, std::move(cause)}, output);
  };
  const auto refuse_unless = [&](const Result<>& taken) {
    if (!taken) refuse(taken.error().message);
  };
  thread_local wire::Inputs spare;
  auto read = wire::decode_client_message_reusing(message, std::exchange(spare, {}));
  if (!read) return refuse(read.error().message);
  wire::ClientMessage& decoded = *read;
  if (auto* inputs = std::get_if<wire::Inputs>(&decoded)) {
    refuse_unless(match_->receive(client, *inputs, transport));
    spare = std::move(*inputs);
    return;
  }
  if (std::holds_alternative<wire::Join>(decoded)) return refuse("only the first message may be a Join");
  if (std::holds_alternative<wire::Unknown>(decoded)) return;
  if (std::holds_alternative<wire::PlaybackControl>(decoded)) return refuse("a live match has no playback to control");
  if (const auto* choose = std::get_if<wire::Choose>(&decoded)) return refuse_unless(match_->receive(client, *choose));
  if (const auto* custom = std::get_if<wire::CustomMessage>(&decoded)) {
    // A match that is over has closed its recording.
    return refuse_unless(is_open() ? match_->receive(client, *custom, output) : Done{});
  }
  disconnect(client, wire::Goodbye{"left"}, output);
}

void Room::disconnect(ClientId client, const wire::ServerMessage& last, Output& output) {
  const std::uint16_t seat = match_->seat_of(client).value_or(0);
  output.send(client, last);
  drop(client);
  if (seat == 0) return;
  if (std::holds_alternative<wire::Goodbye>(last)) match_->note_leaving(seat);
  vacate(seat, false);
}

void Room::drop(ClientId client) {
  if (match_) match_->drop(client);
  joined_.erase(client);
}

void Room::kick(std::uint16_t seat, const std::string& reason, Output& output) {
  if (const std::optional<ClientId> client = match_->seats().at(seat).client) {
    output.send(*client, Refusal{ErrorCode::kicked, reason});
    drop(*client);
  }
  match_->note({replay::NoteKind::kicked, fmt::format("seat {}: {}", seat, reason), seat});
  vacate(seat, true);
}

void Room::suspend(Output& output) {
  if (!match_) return;
  match_->suspend("the server stopped", output);
  match_->dismiss_all(wire::Goodbye{"the server is shutting down", true}, output);
  match_.reset();
}

void Room::hand_over(const std::string& address, Output& output) {
  match_->suspend("it was handed over", output);
  give_up(address, output);
}

void Room::give_up(const std::string& address, Output& output) {
  if (!match_) return;
  match_->dismiss_all(moved_to(address), output);
  match_.reset();
}

void Room::fail(Output& output) {
  if (!match_) return;
  match_->dismiss_all(Refusal{ErrorCode::internal, "the match failed"}, output);
  try {
    match_->salvage(output);
  } catch (const std::exception&) {
    // Its last ticks could not be recorded either, and have been let go. No fault may get past here.
    match_->salvage(output);
  }
  output.finished_matches.push_back({{.labels = match_->labels(), .hosting = match_->hosting()}, Cause::failed});
  match_.reset();
}

}  // namespace riposte::match
