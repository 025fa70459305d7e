#include "host/auth/join_handler.hpp"

#include "core/text.hpp"
#include "host/auth/tokens.hpp"

namespace riposte::host {

using wire::ErrorCode;
using wire::Refusal;

void Door::admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp) {
  match::Arrival arrival{match::ClientId{++clients_seen_}};
  Line line{std::move(connection)};
  const auto runner = vet(*line.connection, arrival);
  if (!runner) return deliver(match::letter_for(arrival.client, runner.error()), line, venue_.metrics);
  if (arrival.join.udp && udp != nullptr) {
    line.udp = udp->add_channel();
    arrival.udp = {line.udp->id(), {line.udp->key().begin(), line.udp->key().end()}};
  }
  (*runner)->adopt(std::move(arrival), std::move(line));
}

Result<std::shared_ptr<Runner>, Refusal> Door::vet(net::Connection& connection, match::Arrival& arrival) const {
  const std::optional<net::Message> message = connection.receive();
  if (!message) return Refusal{ErrorCode::bad_message, connection.stopped().value_or(net::Stop{}).reason};
  auto join = match::read_join(*message);
  if (!join) return join.error();
  arrival.join = *std::move(join);

  std::string id = arrival.join.match.empty() ? "practice" : arrival.join.match;
  if (!arrival.join.token.empty()) {
    const auto pass = check_token(arrival.join.token, unix_now(), venue_.token_secret);
    if (!pass) return Refusal{ErrorCode::bad_token, pass.error().message};
    if (!arrival.join.match.empty() && id != pass->match && !(is_practice_id(id) && is_practice_id(pass->match)))
      return Refusal{ErrorCode::bad_token, "the token is for another match"};
    id = pass->match;
    arrival.pass = *pass;
  }
  std::shared_ptr<Runner> runner = venue_.directory.find(id);
  // While it drains, those who have a place may still come back to it. After, that place may be on the next server.
  if (venue_.is_draining && (!runner || !arrival.pass))
    return Refusal{ErrorCode::unavailable, "the server is shutting down"};
  if (runner) return runner;
  // An id is not repeated unless it is one, in case a token was put in its place.
  if (is_practice_id(id)) return Refusal{ErrorCode::no_such_match, "this server has no practice match"};
  return Refusal{ErrorCode::no_such_match, is_match_id(id)
                                               ? "there is no match " + in_quotes(id) + " here, or it is over"
                                               : "that is not a match's id"};
}

}  // namespace riposte::host
