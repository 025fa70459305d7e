#include <deque>
#include <fstream>
#include <iostream>

#include "client/session.hpp"
#include "match/rooms/replay_room.hpp"
#include "support/host/transcript.hpp"

// renew RECORDING STEM: writes STEM.bin, what a spectator with a bad connection is sent, and STEM.txt, its transcript.

namespace riposte::test {
namespace {

class Taper {
 public:
  explicit Taper(replay::LoadedReplay loaded) : room_(std::move(loaded)) {}

  std::string tape() {
    send(wire::Join{});
    keep(wire::encode(wire::Roster{1, {{1, UnitId{1}, 2, "Ada 剑", "{}"}}}));
    keep(wire::encode(wire::ServerMessage(wire::Unknown{})));
    keep({255, 1, 2});
    send(wire::PlaybackControl{wire::Action::speed, 1100});
    const std::uint32_t last = number(session_.timeline().last_tick);
    for (std::uint32_t round = 0; session_.playback().playing; ++round) {
      if (round % 8 == 0) send(wire::PlaybackControl{wire::Action::inspect, 1 + round / 8 % 3});
      // The middle of a long match is passed over, which also starts a new epoch.
      if (round == 40 && last > 900) send(wire::PlaybackControl{wire::Action::seek, last - 200});
      room_.tick(output_);
      deliver();
      acknowledgements_.push_back(session_.inputs({}, true));
      if (acknowledgements_.size() < 3) continue;
      send(acknowledgements_.front());
      acknowledgements_.pop_front();
    }
    keep(wire::encode(wire::Roster{session_.welcome().epoch, {{2, UnitId{2}, 1, "Bo", ""}}}));
    send(wire::Leave{});
    return stream_;
  }

 private:
  void send(const wire::ClientMessage& message) { send(wire::encode(message)); }
  void send(const Bytes& message) {
    room_.receive(match::ClientId{1}, message, output_);
    deliver();
  }

  /// Some snapshots come again late, and some in parts. Some have their events sent ahead, and half of those are lost.
  void deliver() {
    std::vector<Bytes> messages;
    for (const match::OutMessage& out : std::exchange(output_.messages, {}))
      std::ranges::copy(out.parts(), std::back_inserter(messages));
    for (const Bytes& message : messages) {
      wire::BitReader in(message);
      const bool is_snapshot = wire::packed_kind(message) == wire::PackedKind::snapshot;
      const wire::SnapshotHeader header = is_snapshot ? wire::read_snapshot_header(in) : wire::SnapshotHeader{};
      const int turn = !is_snapshot || header.waiting ? 0 : ++snapshots_ % 7;
      if (turn == 2) late_ = message;
      if (turn == 3 || turn == 5) keep(events_of(header, in));
      if (turn == 3) continue;
      if (turn == 6) {
        keep(part_of(wire::PackedKind::part, ByteView(message).first(3)));
        keep(part_of(wire::PackedKind::last_part, ByteView(message).subspan(3)));
      } else {
        keep(message);
      }
      if (turn == 4) keep(late_);
    }
  }

  /// A snapshot's events come straight after its header. The rest of it is then bits that a client passes over.
  static Bytes events_of(const wire::SnapshotHeader& header, wire::BitReader& in) {
    wire::BitWriter out;
    wire::write_events_header(out, header.epoch, header.tick);
    while (!in.failed()) out.flag(in.flag());
    return out.finish();
  }

  static Bytes part_of(wire::PackedKind kind, ByteView bytes) {
    Bytes part(bytes.size() + 1, number(kind));
    std::ranges::copy(bytes, part.begin() + 1);
    return part;
  }

  void keep(const Bytes& message) {
    session_.receive(message);
    for (int shift = 0; shift < 32; shift += 8) stream_ += static_cast<char>(message.size() >> shift);
    stream_.append(message.begin(), message.end());
  }

  match::ReplayRoom room_;
  match::Output output_;
  client::Session session_;
  std::deque<Bytes> acknowledgements_;
  Bytes late_;
  int snapshots_ = 0;
  std::string stream_;
};

}  // namespace
}  // namespace riposte::test

int main(int argc, char** argv) {
  using namespace riposte;
  auto loaded = argc == 3 ? replay::load_replay(argv[1], nullptr) : Error{"usage: renew RECORDING STEM"};
  if (!loaded) {
    std::cerr << loaded.error().message << '\n';
    return 2;
  }
  const std::string stream = test::Taper(*std::move(loaded)).tape();
  std::ofstream(argv[2] + std::string(".bin"), std::ios::binary) << stream;
  std::ofstream(argv[2] + std::string(".txt"), std::ios::binary) << test::transcript_of(stream);
  return 0;
}
