#include "host/auth/join_handler.hpp"

#include "core/text.hpp"
#include "host/auth/tokens.hpp"

namespace riposte::host {

using wire::ErrorCode;
using wire::Refusal;

namespace {

Result<std::shared_ptr<Runner>, Refusal> find_runner(const ServerContext& context, const std::string& id,
                                                     bool has_token) {
  std::shared_ptr<Runner> runner = context.registry.find(id);
  // While it drains, those who have a place may still come back to it. After, that place may be on the next server.
  if (context.is_draining && (!runner || !has_token))
    return Refusal{ErrorCode::unavailable, "the server is shutting down"};
  if (runner) return runner;
  // An id is not repeated unless it is one, in case a token was put in its place.
  if (is_practice_id(id)) return Refusal{ErrorCode::no_such_match, "this server has no practice match"};
  return Refusal{ErrorCode::no_such_match, is_match_id(id)
                                               ? "there is no match " + in_quotes(id) + " here, or it is over"
                                               : "that is not a match's id"};
}

}  // namespace

void JoinHandler::admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp) {
  match::JoinRequest request{match::ClientId{++clients_seen_}};
  ClientLink link{std::move(connection)};
  const auto id = vet(*link.connection, request);
  if (!id) return deliver(match::message_for(request.client, id.error()), link, context_.metrics);
  if (request.join.udp && udp != nullptr) {
    link.udp = udp->add_channel();
    request.udp = {link.udp->id(), {link.udp->key().begin(), link.udp->key().end()}};
  }
  if (latency_ != nullptr) latency_->interpose(link.connection, link.udp);
  context_.registry.when_resumed(*id, [&context = context_, id = *id, request, link] {
    const auto runner = find_runner(context, id, request.claims.has_value());
    if (!runner) return deliver(match::message_for(request.client, runner.error()), link, context.metrics);
    (*runner)->adopt(request, link);
  });
}

Result<std::string, Refusal> JoinHandler::vet(net::Connection& connection, match::JoinRequest& request) const {
  const std::optional<net::Message> message = connection.receive();
  if (!message) return Refusal{ErrorCode::bad_message, connection.stopped().value_or(net::Stop{}).reason};
  auto join = match::read_join(*message);
  if (!join) return join.error();
  request.join = *std::move(join);

  std::string id = request.join.match.empty() ? "practice" : request.join.match;
  if (!request.join.token.empty()) {
    const auto claims = check_token(request.join.token, unix_now(), context_.token_secret);
    if (!claims) return Refusal{ErrorCode::bad_token, claims.error().message};
    if (!request.join.match.empty() && id != claims->match && !(is_practice_id(id) && is_practice_id(claims->match)))
      return Refusal{ErrorCode::bad_token, "the token is for another match"};
    id = claims->match;
    request.claims = *claims;
  }
  return id;
}

}  // namespace riposte::host
