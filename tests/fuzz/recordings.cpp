#include "support/recordings.hpp"

#include "fuzz/targets.hpp"
#include "host/storage/saves.hpp"
#include "lab/regression/diff.hpp"
#include "lab/regression/regression.hpp"
#include "replay/playback/replay_position.hpp"
#include "report/event_lines.hpp"
#include "report/result.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"

// Checksums and compression would stop nearly every mutation. So unless an input is a whole file, each of its pieces is
// a block: its kind and its plain bytes. A header with no bytes stands for a real one.

namespace riposte::test::fuzz {
namespace {

using replay::Block;
using replay::BlockKind;
using report::Json;

/// The golden scenario of `corners_pack`, as a served match.
std::unique_ptr<FakeMatch> served_match() {
  auto fake =
      std::make_unique<FakeMatch>(scenario_of(read_text(source_path("tests/golden/corners.json")), corners_pack()),
                                  replay::Hosting{.snapshot_interval = 3});
  fake->join(1).controls = [tick = 0U](FakeClient&) mutable {
    return wire::InputFrame{.move_z = 5000, .pressed = 1U << (++tick / 6 % 8)};
  };
  fake->run();
  return fake;
}

std::string piece_of(const Block& block, bool is_whole) {
  return static_cast<char>(block.kind) + (is_whole || block.kind != BlockKind::header ? text_of(block.bytes) : "");
}

Bytes file_of(std::string_view input, const Block& usual_header) {
  static replay::Compressor compressor;
  if (input.starts_with("RIP")) return bytes_of(input);
  std::vector<Block> blocks;
  for (std::string& piece : pieces_of(input)) {
    const BlockKind kind{take_byte(piece)};
    blocks.push_back(kind == BlockKind::header && piece.empty() ? usual_header : Block{kind, bytes_of(piece)});
  }
  return replay::to_file(blocks, compressor);
}

void add_seeds(const std::vector<Block>& blocks, Inputs& seeds) {
  for (const bool is_whole : {false, true}) {
    Inputs pieces;
    for (const Block& block : blocks) pieces.push_back(piece_of(block, is_whole));
    seeds.push_back(joined(pieces));
  }
}

const std::vector<Block>& golden_blocks() {
  static const std::vector<Block> blocks = read_blocks(source_path("tests/golden/corners.rpl"));
  return blocks;
}

/// As each of the `replay` commands does.
bool read_recording(std::string_view input) {
  static const TempFolder folder;
  static lab::Candidate candidate(corners_pack());
  const std::filesystem::path file = folder / "input.rpl";
  write_text(file, text_of(file_of(input, golden_blocks().front())));
  auto reader = replay::Reader::open(file);
  if (!reader) return false;
  const wire::Description& description = reader->header().description;
  while (const replay::TickRecord* record = reader->next()) {
    for (const Event& event : record->events) report::event_line(event, description, reader->names());
  }
  if (const auto& ending = reader->ending()) report::end_line(*ending, description, reader->names());
  const std::optional<Tick> last = reader->last_tick();
  if (!last) return false;
  lab::check_recording(file, {});
  // One that has an ending may be played on for minutes.
  if (!reader->ending()) candidate.check(file, {});
  static_cast<void>(lab::diff_recordings(file, file));
  replay::Reader again = *replay::Reader::open(file);
  return replay::go_to(again, *last) && !reader->damage();
}

Inputs recording_seeds() {
  Inputs seeds;
  const TempFolder folder;
  Json scenario = Json::parse(read_text(source_path("tests/golden/corners.json")));
  scenario["ticks"] = 30;
  scenario.erase("inputs");
  ensure(
      static_cast<bool>(lab::play(scenario_of(scenario.dump(), corners_pack()), {.recording = folder / "short.rpl"})),
      "a seed can be recorded");
  seeds.push_back(read_text(folder / "short.rpl"));
  // The index and the trailer cannot be given as pieces, so an ending would leave the file damaged.
  for (const std::ptrdiff_t count : {2, 3})
    add_seeds({golden_blocks().begin(), golden_blocks().begin() + count}, seeds);
  return seeds;
}

/// As `POST /v1/saves` does, and then its players come back and it ends.
bool read_save(std::string_view input) {
  static const Block usual_header = served_match()->blocks.front();
  static const replay::Header usual = replay::decode_header(usual_header.bytes).value_or(replay::Header{});
  static const auto usual_content = replay::content_of(usual);
  Bytes save = file_of(input, usual_header);
  auto recovered = host::open_save(save, input.starts_with("RIPSEAL") ? "key" : "", [](const replay::Header& header) {
    return header.pack == usual.pack && header.tick_rate == usual.tick_rate ? usual_content
                                                                            : replay::content_of(header);
  });
  if (!recovered || recovered->checkpoint.hosting.is_practice) return false;
  replay::blocks_of(recovered->checkpoint, "fuzz");
  FakeMatch fake(std::make_unique<match::Match>(std::move(recovered->checkpoint), "fuzz"));
  std::vector<std::uint16_t> seats{0};
  for (const auto& entry : fake.match().seats()) seats.push_back(entry.first);
  std::vector<const client::Session*> sessions;
  sessions.reserve(seats.size());
  for (const std::uint16_t seat : seats) sessions.push_back(&fake.join(seat).session);
  fake.run(20);
  for (const client::Session* session : sessions)
    ensure(session->status() != client::Status::failed, "a client can read what a resumed match sends");
  if (fake.room->is_open()) fake.room->end(match::Cause::ended, fake.output);
  for (const match::FinishedMatch& finished_match : fake.output.finished_matches)
    report::to_line(report::result_of(finished_match.last));
  return true;
}

Inputs save_seeds() {
  Inputs seeds;
  const std::unique_ptr<FakeMatch> fake = served_match();
  for (const int ticks : {1, 20, 40, 100}) {
    fake->run(ticks);
    add_seeds(replay::blocks_of(fake->match().checkpoint(fake->output), "seed"), seeds);
  }
  for (const char* key : {"", "key"})
    seeds.push_back(text_of(host::make_save(fake->match().checkpoint(fake->output), key)));
  return seeds;
}

}  // namespace

const Target recordings{"recordings", read_recording, recording_seeds};
const Target saves{"saves", read_save, save_seeds};

}  // namespace riposte::test::fuzz
