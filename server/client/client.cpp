#include "client/client.hpp"

#include <cmath>

#include "client/transport_selector.hpp"
#include "core/text.hpp"
#include "net/connection.hpp"
#include "net/udp/udp.hpp"

namespace riposte::client {
namespace {

using namespace std::chrono_literals;
using net::Clock;

/// A running match is never this quiet, even while its result is stored. So the connection is dead, whatever it says.
constexpr Clock::duration dead_time = 10s;
constexpr Clock::duration first_pause = 100ms;
constexpr Clock::duration longest_pause = 1s;
/// A game that does not poll for this long has been busy with something else.
constexpr Clock::duration long_pause = 1s;
/// How often `wait` looks at its timers.
constexpr Clock::duration wake_time = 50ms;

}  // namespace

class Client::Link {
 public:
  Link(const net::Url& url, wire::Join join, Options options, std::shared_ptr<net::TlsContext> tls)
      : url_(url),
        first_url_(url),
        last_good_url_(url),
        join_(std::move(join)),
        options_(std::move(options)),
        tls_(std::move(tls)) {
    session.set_has_token(!join_.token.empty());
    dial(join_);
  }

  bool poll() {
    note_pause(Clock::now());
    // One piece of the loop's work at a time, so that a backlog waits in the socket and cannot overfill the mailbox.
    do {
      if (link_ && read(*link_)) return true;
    } while (loop_.poll_one());
    const Time now = Clock::now();
    if (link_ && look_after(*link_, now)) return true;
    if (!link_ && session.status() == Status::reconnecting) try_again(now);
    return false;
  }

  void wait(Time deadline) { loop_.wait(std::min(deadline, Clock::now() + wake_time)); }

  void send(wire::InputFrame frame) {
    if (!link_) return;
    const Time now = Clock::now();
    if (frame.view_tick == Tick{} && !session.is_predicting() && now - drawn_at_ < lasting_time)
      frame.view_tick = drawn_tick_;
    link_->selector.send(frame, now);
    flush(*link_);
  }

  Picture picture() {
    drawn_at_ = Clock::now();
    if (link_) {
      link_->selector.repeat_controls(drawn_at_);
      flush(*link_);
    }
    if (std::optional<Picture> predicted = session.predicted_picture(drawn_at_)) return *std::move(predicted);
    Picture picture = history.at(session.clock().draw_tick(drawn_at_), session);
    drawn_tick_ = Tick{static_cast<std::uint32_t>(std::lround(picture.tick))};
    return picture;
  }

  void send_by_stream(Bytes message) {
    if (!link_) return;
    link_->connection->send(message);
    flush(*link_);
  }

  void leave() {
    is_leaving_ = true;
    if (!link_) return session.fail(session.reason());
    send_by_stream(wire::encode(wire::Leave{}));
  }

  bool is_on_udp() const { return link_ && link_->selector.is_on_udp(Clock::now()); }
  std::uint64_t bytes_received() const { return earlier_bytes_ + (link_ ? link_->selector.bytes_received() : 0); }

  Session session;
  History history;
  int reconnections = 0;

 private:
  /// One connection, from its Join to its end.
  struct ServerLink {
    std::shared_ptr<net::Connection> connection;
    TransportSelector selector;
    Time last_heard = Clock::now();
    bool is_welcomed = false;
    bool was_neglected = false;
    std::unique_ptr<net::UdpSocket> udp;
  };

  /// While the game is busy elsewhere, such as with loading, nothing is sent or heard.
  void note_pause(Time now) {
    if (now - std::exchange(polled_at_, now) < long_pause || !link_) return;
    link_->last_heard = now;
    link_->was_neglected = true;
  }

  void dial(const wire::Join& join) {
    link_ = std::make_unique<ServerLink>(
        ServerLink{net::dial(loop_, url_, wire::max_server_message_bytes, url_.is_secure ? tls_ : nullptr),
                   TransportSelector(session)});
    link_->connection->send(wire::encode(join));
    loop_.poll();
  }

  bool read(ServerLink& link) {
    for (;;) {
      std::optional<Bytes> bytes = link.connection->receive();
      const bool is_packet = !bytes && link.udp;
      if (is_packet) bytes = link.udp->receive();
      if (!bytes) return false;
      const Time now = Clock::now();
      const bool is_newer =
          is_packet ? link.selector.take_packet(*bytes, now) : link.selector.take_message(*bytes, now);
      if (is_newer || !is_packet) link.last_heard = now;
      if (session.status() == Status::playing && !std::exchange(link.is_welcomed, true)) welcome(link);
      if (is_newer) return true;
    }
  }

  void welcome(ServerLink& link) {
    if (std::exchange(has_played_, true)) ++reconnections;
    last_good_url_ = url_;
    const wire::UdpOffer& offer = session.welcome().udp;
    if (!offer.key.empty()) link.udp = net::UdpSocket::open(loop_, link.connection->peer());
    if (link.udp) link.udp->redirect(offer.host, offer.port);
  }

  /// It may find one more world to give, and says so.
  bool look_after(ServerLink& link, Time now) {
    link.selector.keep_up(now);
    flush(link);
    const auto stop = link.connection->stopped();
    // Whatever came just before the end is read first.
    if (stop && read(link)) return true;
    // The server does not wait long for a Join.
    if (stop && link.was_neglected && session.status() == Status::joining && !is_leaving_) {
      link.connection->close();
      dial(join_);
      return false;
    }
    const bool is_dead =
        now - link.last_heard > dead_time && (session.status() != Status::playing || !session.is_waiting());
    if (stop || is_dead) session.interrupt(stop ? stop->reason : "the server has gone silent");
    const bool is_cut_off = session.status() == Status::reconnecting && (stop || is_dead || link.is_welcomed);
    if (!is_cut_off && !session.is_over()) return false;

    const bool is_first_loss = link.is_welcomed || give_up_at_ == Time{};
    if (is_first_loss) {
      give_up_at_ = now + options_.patience;
      pause_ = first_pause;
      tries_ = 0;
    }
    is_told_ = go_to(session.take_new_address());
    try_at_ = is_told_ && is_first_loss ? now : now + pause_;
    pause_ = std::min(pause_ * 2, longest_pause);
    earlier_bytes_ += link.selector.bytes_received();
    link.connection->close();
    link_.reset();
    loop_.poll();
    return false;
  }

  void try_again(Time now) {
    if (is_leaving_ || now >= give_up_at_) return session.fail(session.reason());
    if (now < try_at_) return;
    const std::string& match = session.welcome().match.empty() ? join_.match : session.welcome().match;
    // The first address may be that of a load balancer, behind which any server can say where the match is.
    if (!is_told_ && !(options_.locate && go_to(options_.locate(match))))
      url_ = tries_++ % 2 == 0 ? last_good_url_ : first_url_;
    dial(session.rejoin(join_));
  }

  /// False if it is no address that the token may be sent to. A client that began with TLS keeps to it.
  bool go_to(const std::string& address) {
    const std::optional<net::Url> url = net::parse_url(address, "ws");
    if (!url || (first_url_.is_secure && !url->is_secure)) return false;
    if (url->is_secure && !tls_) {
      auto made = net::client_tls(options_.trusted);
      if (std::holds_alternative<std::string>(made)) return false;
      tls_ = std::get<0>(std::move(made));
    }
    url_ = *url;
    return true;
  }

  void flush(ServerLink& link) {
    Outbox post = link.selector.take_outbox();
    for (const Bytes& message : post.stream) link.connection->send(message);
    for (const Bytes& packet : post.packets) {
      if (link.udp) link.udp->send(packet);
    }
    loop_.poll();
  }

  net::Url url_;
  net::Url first_url_;
  net::Url last_good_url_;
  wire::Join join_;
  Options options_;
  std::shared_ptr<net::TlsContext> tls_;
  net::Loop loop_;
  std::unique_ptr<ServerLink> link_;
  Tick drawn_tick_{};
  Time drawn_at_;
  Time polled_at_ = Clock::now();
  bool has_played_ = false;
  bool is_leaving_ = false;
  bool is_told_ = false;  ///< Where to go next.
  int tries_ = 0;
  Time try_at_;
  Time give_up_at_;
  Clock::duration pause_ = first_pause;
  std::uint64_t earlier_bytes_ = 0;
};

Client::Client(std::unique_ptr<Link> link) : link_(std::move(link)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

Result<Client> Client::connect(std::string_view url, const wire::Join& join, const Options& options) {
  auto address = net::parse_url(url, "ws");
  if (!address) return Error{in_quotes(url) + " is not a URL such as ws://127.0.0.1:7777"};
  std::shared_ptr<net::TlsContext> tls;
  if (address->is_secure) {
    auto made = net::client_tls(options.trusted);
    if (const auto* fault = std::get_if<std::string>(&made)) return Error{*fault};
    tls = std::get<0>(std::move(made));
  }
  return Client(std::make_unique<Link>(*address, join, options, std::move(tls)));
}

bool Client::poll() {
  const bool is_newer = link_->poll();
  if (is_newer) link_->history.add(session());
  return is_newer;
}

Picture Client::picture() const { return link_->picture(); }

std::vector<PredictedEvent> Client::take_predicted() { return session().take_predicted(Clock::now()); }

Result<> Client::choose(std::string_view loadout) {
  Result<Bytes> message = standing().choose_message(loadout);
  if (!message) return message.error();
  link_->send_by_stream(*std::move(message));
  return Done{};
}

Result<> Client::send_message(wire::MessageTarget target, std::string text, std::uint16_t seat) {
  if (text.size() > wire::max_custom_message_bytes || !is_utf8(text))
    return Error{"a custom message must be UTF-8 of at most " + std::to_string(wire::max_custom_message_bytes) +
                 " bytes"};
  if (session().status() != Status::playing || session().welcome().seat == 0)
    return Error{"only a client that is playing in a seat can send a message"};
  link_->send_by_stream(wire::encode(wire::ClientMessage(wire::CustomMessage{target, seat, std::move(text)})));
  return Done{};
}

void Client::control(wire::Action action, std::uint32_t value) {
  link_->send_by_stream(wire::encode(wire::PlaybackControl{action, value}));
}

bool Client::wait(Time deadline) {
  while (!poll()) {
    if (session().is_over() || Clock::now() >= deadline) return false;
    link_->wait(deadline);
  }
  return true;
}

void Client::send(const wire::InputFrame& frame) { link_->send(frame); }

void Client::leave() {
  if (!session().is_over()) link_->leave();
}

Session& Client::session() { return link_->session; }
const Session& Client::session() const { return link_->session; }
bool Client::is_on_udp() const { return link_->is_on_udp(); }
std::uint64_t Client::bytes_received() const { return link_->bytes_received(); }
int Client::reconnections() const { return link_->reconnections; }

}  // namespace riposte::client
