#include "support/host/fake_match.hpp"

#include "lab/scenario/scenario.hpp"

namespace riposte::test {
namespace {

using match::Transport;
using std::chrono::microseconds;
using std::chrono::milliseconds;

std::string issue_token(const match::TokenClaims& pass) { return "seat " + std::to_string(pass.seat); }

std::unique_ptr<match::Match> found(const lab::Scenario& scenario, replay::Hosting hosting) {
  hosting.match = "m";
  replay::Checkpoint initial{.content = scenario.content, .hosting = std::move(hosting), .world = scenario.world};
  initial.world.keeps_pose_history = match::needs_pose_history(scenario.content->definitions);
  return std::make_unique<match::Match>(std::move(initial), scenario.commands.at(Tick{}).spawns);
}

}  // namespace

lab::Scenario scenario_of(const std::string& json, pack::Pack pack) {
  auto scenario = lab::parse_scenario(json, "test", std::move(pack));
  if (!scenario) throw std::runtime_error(scenario.error().message);
  return *std::move(scenario);
}

FakeMatch::FakeMatch(const lab::Scenario& scenario, replay::Hosting hosting, Weather first_weather, std::uint64_t seed)
    : room(std::make_unique<match::HostedRoom>(found(scenario, std::move(hosting)), issue_token)),
      weather(first_weather),
      tick_rate_(scenario.content->definitions.tick_rate),
      dice_(seed) {}

FakeMatch::FakeMatch(std::unique_ptr<match::Match> resumed)
    : room(std::make_unique<match::HostedRoom>(std::move(resumed), issue_token)),
      tick_rate_(match().content().definitions.tick_rate),
      dice_(1) {}

FakeClient& FakeMatch::join(std::uint16_t seat, bool udp, std::uint32_t last_epoch,
                            std::function<void(ByteView)> on_message) {
  const match::ClientId id{clients_.size() + 1};
  FakeClient& client = clients_[id];
  client.id = id;
  client.on_message = std::move(on_message);
  match::JoinRequest request{
      id,
      {.epoch = last_epoch, .predict = predicts},
      match::TokenClaims{.match = "m", .seat = seat, .team = seat == 0 ? spectated_team : std::nullopt}};
  if (udp) {
    const net::Key key{static_cast<std::uint8_t>(id)};
    client.path = std::make_unique<net::ServerPath>(number(id), key);
    request.udp = {number(id), {key.begin(), key.end()}};
  }
  room->join(std::move(request), output);
  carry();
  deliver_due();
  return client;
}

void FakeMatch::run(int ticks) {
  const client::Time start{std::chrono::hours(1)};
  for (int i = 0; i < ticks; ++i) {
    for (auto& entry : clients_) {
      FakeClient& client = entry.second;
      if (client.controls && client.session.status() == client::Status::playing)
        client.selector->send(client.controls(client), now_);
      client.selector->keep_up(now_);
      send_post(client);
    }
    deliver_due();
    around_tick([this] { room->tick(output); });
    carry();
    const client::Time next = start + microseconds(++ticks_ * 1'000'000 / tick_rate_);
    while (!in_flight_.empty() && in_flight_.begin()->first < next) {
      now_ = in_flight_.begin()->first;
      deliver_due();
    }
    now_ = next;
  }
}

void FakeMatch::deliver_due() {
  while (!in_flight_.empty() && in_flight_.begin()->first <= now_) in_flight_.extract(in_flight_.begin()).mapped()();
}

std::vector<match::OutMessage> take_messages(match::Output& output) {
  std::vector<match::OutMessage> taken;
  for (match::OutMessage& out : std::exchange(output.messages, {})) {
    for (const Bytes& part : out.shared ? out.parts() : std::span<const Bytes>()) taken.push_back({out.client, part});
    if (!out.shared) taken.push_back(std::move(out));
  }
  return taken;
}

void FakeMatch::carry() {
  for (match::Recorded& recorded : std::exchange(output.blocks, {})) blocks.push_back(std::move(recorded.block));
  for (match::OutMessage& out : take_messages(output)) {
    FakeClient& client = clients_.at(out.client);
    const bool by_udp = out.transport == Transport::datagram && !client.path->address().empty();
    ++client.messages.at(number(by_udp ? Transport::datagram : Transport::stream));
    if (by_udp) {
      to_client(client, client.path->seal(out.message), client.path->address(), out.message);
    } else {
      by_stream(client, false, [this, &client, message = std::move(out.message)] {
        if (client.on_message) client.on_message(message);
        note(client, client.selector->take_message(message, now_));
      });
    }
  }
}

void FakeMatch::note(FakeClient& client, bool is_newer) {
  std::ranges::copy(client.session.take_events(), std::back_inserter(client.events));
  if (is_newer && client.on_world) client.on_world(client.session.world());
}

void FakeMatch::to_client(FakeClient& client, const Bytes& packet, const net::Address& to, const Bytes& message) {
  by_packet(packet.size(), [this, &client, packet, to, message] {
    if (to != client.address) return;
    if (client.on_message && !message.empty()) client.on_message(message);
    note(client, client.selector->take_packet(packet, now_));
    send_post(client);
  });
}

void FakeMatch::to_room(const FakeClient& client, ByteView message, Transport transport) {
  if (on_receive) on_receive(client.id, message, transport);
  room->receive(client.id, message, transport, output);
}

void FakeMatch::send_post(FakeClient& client) {
  const auto count = [&](Transport transport, const Bytes& bytes) {
    ++client.uploads.at(number(transport));
    client.uploaded_bytes.at(number(transport)) += bytes.size();
  };
  client::Outbox post = client.selector->take_outbox();
  for (Bytes& message : post.stream) {
    count(Transport::stream, message);
    by_stream(client, true,
              [this, &client, message = std::move(message)] { to_room(client, message, Transport::stream); });
  }
  for (const Bytes& packet : post.packets) {
    count(Transport::datagram, packet);
    by_packet(packet.size(), [this, &client, packet, from = client.address] {
      const net::Received received = client.path->take(packet, from);
      if (!received.reply.empty()) to_client(client, received.reply, from);
      if (received.message) to_room(client, *received.message, Transport::datagram);
    });
  }
}

client::Time::duration FakeMatch::flight() {
  return microseconds(std::int64_t{weather.round_trip_ms} * 500 -
                      dice_.between(0, std::min(weather.round_trip_ms * 500, weather.jitter_ms * 1000)));
}

void FakeMatch::by_stream(FakeClient& client, bool upward, std::function<void()> arrive) {
  client::Time due = now_ + flight();
  while (dice_.between(1, 100) <= weather.loss_percent) due += milliseconds(weather.round_trip_ms);
  client::Time& clear = client.stream_clear.at(upward ? 1 : 0);
  clear = std::max(clear, due);
  in_flight_.emplace(clear, std::move(arrive));
}

void FakeMatch::by_packet(std::size_t size, const std::function<void()>& arrive) {
  ensure(size <= 1200, "no packet is over 1,200 bytes");
  if (weather.blocks_udp || dice_.between(1, 100) <= weather.loss_percent) return;
  in_flight_.emplace(now_ + flight(), arrive);
  if (dice_.between(1, 100) <= weather.duplicate_percent) in_flight_.emplace(now_ + flight(), arrive);
}

std::vector<replay::TickRecord> FakeMatch::records() const {
  std::vector<replay::TickRecord> all;
  for (const replay::Block& block : blocks) {
    if (block.kind == replay::BlockKind::ticks)
      std::ranges::move(replay::decode_ticks(block.bytes).value_or(std::vector<replay::TickRecord>{}),
                        std::back_inserter(all));
  }
  return all;
}

}  // namespace riposte::test
