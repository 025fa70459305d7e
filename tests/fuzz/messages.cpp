#include "client/interpolation.hpp"
#include "fuzz/targets.hpp"
#include "host/auth/tokens.hpp"
#include "match/rooms/practice_room.hpp"
#include "match/rooms/replay_room.hpp"
#include "net/udp/paths.hpp"
#include "support/host/admin.hpp"
#include "support/host/fake_match.hpp"
#include "support/host/transcript.hpp"
#include "support/sim/fight.hpp"

namespace riposte::test::fuzz {
namespace {

template <class Decode>
void hold_to_round_trip(ByteView bytes, Decode decode) {
  const auto message = decode(bytes);
  if (!message) return;
  const Bytes encoded = wire::encode(*message);
  // Ours may be the longer, and so be over the limit.
  const auto again = decode(encoded);
  ensure(encoded.size() > bytes.size() || again, "a message that was read can be written and read again");
  ensure(!again || wire::encode(*again) == encoded, "and is then the same");
}

// ---- From a client: a Join, and then messages, each after a byte that gives its transport and the ticks before it.

bool play_as_guest(const wire::Join& join, Inputs messages) {
  static const auto content = replay::make_content(Tables().pack(), 60);
  match::PracticeRoom room(
      [] {
        return replay::Checkpoint{
            .content = content, .hosting = {"practice-1", true}, .world = {.keeps_pose_history = true}};
      },
      [](const match::TokenClaims&) { return "token"; });
  const match::ClientId client{1};
  match::Output output;
  room.join({client, join}, output);
  for (std::string& message : messages) {
    const std::uint8_t way = take_byte(message);
    for (int tick = 0; tick < way % 4 && !room.is_idle(); ++tick) room.tick(output);
    room.receive(client, bytes_of(message), way < 128 ? match::Transport::stream : match::Transport::datagram, output);
  }
  return std::ranges::none_of(output.messages, [](const match::OutMessage& out) { return out.refusal.has_value(); });
}

bool watch_recording(const wire::Join& join, Inputs messages) {
  static const TempFolder folder;
  static match::ReplayRoom room = [] {
    ensure(static_cast<bool>(lab::play(Fight().press(10, "a", "attack").scenario(), {.recording = folder / "m.rpl"})),
           "it is recorded");
    return match::ReplayRoom(*replay::load_replay(folder / "m.rpl", nullptr));
  }();
  const match::ClientId client{1};
  match::Output output;
  room.receive(client, wire::encode(join), output);
  for (std::string& message : messages) {
    if (take_byte(message) % 2 == 1) room.tick(output);
    room.receive(client, bytes_of(message), output);
  }
  room.drop(client);
  return std::ranges::none_of(output.messages, [](const match::OutMessage& out) { return out.refusal.has_value(); });
}

bool read_client_messages(std::string_view input) {
  Inputs pieces = pieces_of(input);
  for (std::string& piece : pieces) {
    hold_to_round_trip(ByteView(bytes_of(piece)).subspan(&piece == pieces.data() || piece.empty() ? 0 : 1),
                       wire::decode_client_message);
  }
  const auto join = match::read_join(bytes_of(pieces.front()));
  if (!join) return false;
  if (host::match_to_prove(join->token) && host::check_proof(join->token, 1000, admin_key)) return true;
  if (!join->token.empty()) return static_cast<bool>(host::check_token(join->token, 1000, token_secret));
  pieces.erase(pieces.begin());
  pieces.resize(std::min<std::size_t>(pieces.size(), 32));
  return join->spectate ? watch_recording(*join, std::move(pieces)) : play_as_guest(*join, std::move(pieces));
}

Inputs client_message_seeds() {
  const auto after = [](char way, const wire::ClientMessage& message) { return way + text_of(wire::encode(message)); };
  const auto first = [](const wire::Join& join) { return text_of(wire::encode(join)); };
  const wire::InputFrame frame{100, -10'000, 1, 3, 500, -500, Tick{1}};
  return {
      joined({first({.name = "Ada", .unit = "red", .udp = true}),
              after(3, wire::Inputs{1, {{Tick{1}, frame}, {Tick{2}, frame}}, Tick{1}, 0, 7}),
              after('\x83', wire::Inputs{1, {{Tick{2}, frame}, {Tick{3}}, {Tick{9}, frame}}, Tick{2}}),
              after(3, wire::Leave{})}),
      joined({first({.spectate = true}), after(1, wire::PlaybackControl{wire::Action::seek, 100}),
              after(1, wire::PlaybackControl{wire::Action::inspect, 1}), after(1, wire::Inputs{.epoch = 1})}),
      first({.match = "m", .token = host::mint_token({"m", 1, UnitId{1}}, 2000, token_secret, admin_key), .epoch = 3})};
}

// ---- From a server. An empty first piece stands for a real content and Welcome, so that short inputs reach the
// snapshots.

/// What the gunner of a fight is sent, and how many of those messages come before its first snapshot.
struct PlayersStream {
  Inputs messages;
  std::ptrdiff_t greeting = 0;
};

const PlayersStream& players_stream() {
  static const PlayersStream stream = [] {
    PlayersStream made;
    FakeMatch fake(scenario_of(R"({"ticks": 0, "arena": "courtyard", "units": [
      {"name": "a", "unit": "gunner", "team": 1, "position": [0, 0, 0], "player": "a"},
      {"name": "b", "unit": "mage", "team": 2, "position": [0, 0, 6], "ai": "caster"}]})",
                               builtin_pack()),
                   {.snapshot_interval = 3});
    FakeClient& gunner =
        fake.join(1, false, 0, [&](ByteView message) { made.messages.emplace_back(message.begin(), message.end()); });
    made.greeting = std::ssize(made.messages);
    Dice dice(1);
    gunner.controls = [&](FakeClient&) {
      return wire::InputFrame{.move_x = 3000, .pressed = 1U << dice.between(0, 15)};
    };
    fake.run(120);
    return made;
  }();
  return stream;
}

bool read_server_messages(std::string_view input) {
  Inputs pieces = pieces_of(input);
  const PlayersStream& real = players_stream();
  const std::ptrdiff_t given = pieces.front().empty() ? real.greeting : 0;
  pieces.insert(pieces.begin(), real.messages.begin(), real.messages.begin() + given);
  client::Session session;
  client::History history;
  client::Time now{std::chrono::hours(1)};
  for (const std::string& piece : pieces) {
    if (piece.empty()) continue;
    const Bytes bytes = bytes_of(piece);
    if (&piece - pieces.data() >= given) hold_to_round_trip(bytes, wire::decode_server_message);
    now += std::chrono::milliseconds(50);
    if (!session.receive(bytes, now)) continue;
    history.add(session);
    history.at(static_cast<double>(number(session.world().tick)) - 1.5, session);
    session.take_events();
    session.input_message({.move_z = 5000, .pressed = 1}, now + std::chrono::milliseconds(40));
    session.predicted_picture(now + std::chrono::milliseconds(40));
    ensure(!session.prediction_fault().starts_with("prediction has stopped"), "no snapshot makes the simulation fail");
  }
  return session.status() == client::Status::playing;
}

Inputs server_message_seeds() {
  Inputs golden;
  for (const Bytes& message : messages_of(read_text(source_path("tests/streams/corners.bin"))))
    golden.push_back(text_of(message));
  Inputs seeds{joined({golden.begin(), golden.begin() + 16})};
  const PlayersStream& real = players_stream();
  Inputs snapshots(real.messages.begin() + real.greeting - 1, real.messages.end());
  snapshots.front().clear();
  for (const int count : {4, 16, 40}) seeds.push_back(joined({snapshots.begin(), snapshots.begin() + count}));
  return seeds;
}

// ---- UDP. Each piece starts with a byte whose bits say what is done with the rest, and then one for the kind.

enum Way : std::uint8_t { sealed = 1, to_client = 2, elsewhere = 4, answered = 8, repeated = 16 };

bool read_packets(std::string_view input) {
  const net::Key key{1};
  net::ServerPath server(1, key);
  net::ClientPath client(1, key);
  net::Sealer as_client(1, key, net::Sealer::End::client);
  net::Sealer as_server(1, key, net::Sealer::End::server);
  for (std::string& piece : pieces_of(input)) {
    const std::uint8_t way = take_byte(piece);
    const net::PacketKind kind{take_byte(piece)};
    const net::Address from = (way & elsewhere) != 0 ? "elsewhere" : "home";
    const bool is_sealed = (way & sealed) != 0 && piece.size() + net::packet_overhead_bytes <= net::max_packet_bytes;
    const bool is_down = (way & to_client) != 0;
    const Bytes packet = is_sealed ? (is_down ? as_server : as_client).seal(kind, bytes_of(piece)) : bytes_of(piece);
    const auto take = [&] { return is_down ? client.take(packet, {}) : server.take(packet, from); };
    const net::Received received = take();
    ensure(received.is_genuine || (!is_sealed && received.reply.empty()), "only a sealed packet is answered");
    ensure(is_down || server.address() == from || received.reply.size() <= packet.size(), "nothing is amplified");
    ensure((way & repeated) == 0 || !take().is_genuine, "no packet is taken twice");
    if ((way & answered) == 0 || is_down) continue;
    if (const auto challenge = as_client.open(received.reply))
      server.take(as_client.seal(net::PacketKind::response, challenge->body), from);
  }
  return !server.address().empty();
}

Inputs packet_seeds() {
  const auto piece = [](int way, net::PacketKind kind) {
    return std::string{static_cast<char>(way), static_cast<char>(kind)} + "eight bytes or more, to be challenged";
  };
  using enum net::PacketKind;
  return {joined({piece(sealed | answered, ping), piece(sealed | repeated, message), piece(0, message),
                  piece(sealed | to_client, challenge), piece(sealed | elsewhere, response)})};
}

}  // namespace

const Target client_messages{"client_messages", read_client_messages, client_message_seeds};
const Target server_messages{"server_messages", read_server_messages, server_message_seeds};
const Target packets{"packets", read_packets, packet_seeds};

}  // namespace riposte::test::fuzz
