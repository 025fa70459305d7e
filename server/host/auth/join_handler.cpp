#include "host/auth/join_handler.hpp"

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"
#include "host/runtime/delayed_view.hpp"

namespace riposte::host {

using wire::ErrorCode;
using wire::Refusal;

namespace {

Refusal no_match_called(const std::string& id) {
  if (is_practice_id(id)) return {ErrorCode::no_such_match, "this server has no practice match"};
  // An id is not repeated unless it is one, in case a token was put in its place.
  return {ErrorCode::no_such_match,
          is_match_id(id) ? "there is no match " + in_quotes(id) + " here, or it is over" : "that is not a match's id"};
}

Refusal between_servers() { return {ErrorCode::unavailable, "the match is between servers"}; }

}  // namespace

void JoinHandler::admit(std::shared_ptr<net::Connection> connection, net::UdpPort* udp) {
  Joiner joiner{{match::ClientId{++clients_seen_}}, {std::move(connection)}};
  if (const auto vetted = vet(joiner); !vetted) return dismiss(joiner, vetted.error());
  ClientLink& link = joiner.link;
  if (joiner.request.join.udp && udp != nullptr) {
    link.udp = udp->add_channel(context_.registry.worker_of(joiner.match));
    PublicAddress::Udp address = context_.address.udp();
    joiner.request.udp = {
        link.udp->id(), {link.udp->key().begin(), link.udp->key().end()}, std::move(address.host), address.port};
  }
  if (latency_ != nullptr) latency_->interpose(link.connection, link.udp);
  context_.registry.when_resumed(joiner.match, [this, joiner] { seat(joiner); });
}

Result<Done, Refusal> JoinHandler::vet(Joiner& joiner) const {
  net::Connection& connection = *joiner.link.connection;
  const std::optional<net::Message> message = connection.receive();
  if (!message) return Refusal{ErrorCode::bad_message, connection.stopped().value_or(net::Stop{}).reason};
  auto read = match::read_join(*message);
  if (!read) return read.error();
  const wire::Join& join = joiner.request.join = *std::move(read);

  joiner.match = join.match.empty() ? "practice" : join.match;
  if (join.token.empty()) return Done{};
  const auto claims = check_token(join.token, unix_now(), context_.token_secret.get());
  const std::optional<std::string> named = claims ? claims->match : match_to_prove(join.token);
  if (!named) return Refusal{ErrorCode::bad_token, claims.error().message};
  if (!join.match.empty() && join.match != *named && !(is_practice_id(join.match) && is_practice_id(*named)))
    return Refusal{ErrorCode::bad_token, "the token is for another match"};
  joiner.match = *named;
  joiner.token_fault = claims.error().message;
  if (claims) joiner.request.claims = *claims;
  return Done{};
}

void JoinHandler::seat(Joiner joiner) const {
  std::optional<match::TokenClaims>& claims = joiner.request.claims;
  const std::shared_ptr<Runner> runner = context_.registry.find(joiner.match);
  if (!joiner.token_fault.empty()) {
    // No request to the store is made for a stranger.
    if (!runner && context_.failover != nullptr) return dismiss(joiner, between_servers());
    claims = check_proof(joiner.request.join.token, unix_now(), context_.registry.token_key(joiner.match));
    if (!claims) return dismiss(joiner, Refusal{ErrorCode::bad_token, joiner.token_fault});
  }
  if (const int delay = claims ? claims->delay : 0; delay > 0 && !is_practice_id(joiner.match))
    return calls_.post("/delayed/" + joiner.match, [this, joiner, delay] { seat_delayed(joiner, delay); });
  // While it drains, those who have a place may still come back to it.
  if (!runner || (context_.is_draining && !claims)) return turn_away(joiner);
  runner->adopt(joiner.request, joiner.link);
}

void JoinHandler::seat_delayed(const Joiner& joiner, int delay) const {
  // It goes on for a while after its match is over.
  if (const auto view = context_.registry.find_delayed_view(joiner.match, delay))
    return view->adopt(joiner.request, joiner.link);
  if (!context_.registry.find(joiner.match)) return turn_away(joiner);
  const auto view = open_delayed_view(context_, joiner.match, delay);
  view ? (*view)->adopt(joiner.request, joiner.link) : dismiss(joiner, view.error());
}

void JoinHandler::turn_away(const Joiner& joiner) const {
  if (context_.failover != nullptr && joiner.request.claims && !is_practice_id(joiner.match)) return redirect(joiner);
  // Its place may be on the next server.
  dismiss(joiner, context_.is_draining ? Refusal{ErrorCode::unavailable, "the server is shutting down"}
                                       : no_match_called(joiner.match));
}

void JoinHandler::redirect(const Joiner& joiner) const {
  const auto answer = [this, joiner](const bucket::Whereabouts& found) {
    using Kind = bucket::Whereabouts::Kind;
    if (found.kind == Kind::nowhere || found.kind == Kind::over) return dismiss(joiner, no_match_called(joiner.match));
    if (found.server.url.empty() || found.server.url == context_.address.url())
      return dismiss(joiner, between_servers());
    dismiss(joiner, match::moved_to(found.server.url));
  };
  context_.failover->post(
      [match = joiner.match, answer](bucket::Failover& failover) { failover.locate(match, answer); });
}

void JoinHandler::dismiss(const Joiner& joiner, const wire::ServerMessage& last) const {
  deliver(match::message_for(joiner.request.client, last), joiner.link, context_.metrics);
}

}  // namespace riposte::host
