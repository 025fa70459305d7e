#include "limits/limit.hpp"
#include "match/limits.hpp"
#include "match/rooms/replay_room.hpp"
#include "match/schedule.hpp"
#include "predict/event_matcher.hpp"
#include "predict/limits.hpp"
#include "replay/format/views.hpp"
#include "replay/limits.hpp"
#include "replicate/limits.hpp"
#include "replicate/owner_state.hpp"
#include "support/host/fake_match.hpp"
#include "support/paths.hpp"
#include "wire/bits.hpp"
#include "wire/packed/input_sender.hpp"
#include "wire/packed/snapshot_reader.hpp"

namespace riposte::test {
namespace {

using std::size_t;

size_t ticks_in(Decimal seconds) { return static_cast<size_t>(sim::to_ticks(seconds, 60)); }

std::string dropped(size_t kept, size_t given) { return kept == given ? "" : fmt::format("it keeps {}", kept); }

std::string in_message(size_t bytes) {
  Bytes message = wire::encode(wire::Leave{});
  message.resize(bytes);
  return fault_of(wire::decode_client_message(message));
}

std::string with_presses_waiting(size_t count) {
  replicate::InputQueue queue(60);
  for (std::uint32_t tick = 1; tick <= count; ++tick) queue.push({Tick{tick}, {.pressed = 1}});
  size_t used = 0;
  while (queue.next(Tick{1000}, 0)) ++used;
  return dropped(used, count);
}

/// On a very slow network, a client's clock gets so many seconds past its only snapshot.
std::string with_lead(size_t seconds) {
  wire::InputSender sender(60);
  sender.observe({.tick = Tick{1}, .echo = wire::stamp_of(-5)}, 0);
  return sender.tick_at(60) >= 60 * static_cast<double>(seconds) ? "" : "it stops";
}

wire::FieldTable table_of(size_t fields, size_t name_bytes) {
  return {{wire::Layout(std::vector(fields, wire::Field{std::string(name_bytes, 'x')}))}};
}

std::string in_table(size_t fields, size_t name_bytes) {
  return fault_of(wire::unpack_fields(wire::pack_fields(table_of(fields, name_bytes))));
}

std::string in_owner_state(size_t values) {
  wire::OwnerState state;
  for (std::uint32_t record = 0; record < values; ++record) state.push_back({record, 0, 0, 1});
  wire::BitWriter out;
  wire::write_owner_state(out, {}, state);
  wire::BitReader in(out.bytes());
  wire::read_owner_state(in, {}, state);
  return in.failed() ? "it is refused" : "";
}

/// So many of a player's projectiles, each of which has touched so many units.
std::string with_own_projectiles(size_t count, size_t victims) {
  const auto content = replay::make_content(builtin_pack(), 60);
  sim::World world{.units = {{.id = UnitId{1}}}};
  for (std::uint32_t id = 1; id <= count; ++id)
    world.projectiles.push_back(
        {.id = EntityId{id}, .source = {UnitId{1}}, .victims = std::vector<sim::Victim>(victims)});
  wire::OwnerState state;
  replicate::owner_state_of(world, content->definitions, world.units[0],
                            {[](UnitId) { return true; }, [](EntityId) { return true; }}, state);
  replicate::OwnerRecords told;
  ensure(static_cast<bool>(replicate::read_owner_state(state, told)), "it is read");
  return dropped(told.world.projectiles.size(), count) + dropped(told.touches.size(), victims);
}

std::string with_events_untaken(size_t count) {
  predict::EventMatcher matcher;
  for (size_t i = 0; i < count; ++i) matcher.add_confirmed({.kind = EventKind::cue});
  size_t taken = 0;
  while (matcher.take()) ++taken;
  return dropped(taken, count);
}

/// Ticks on which a client's last frame holds, its own among them.
std::string with_silence(size_t ticks) {
  replicate::InputQueue queue(60);
  ensure(queue.push({Tick{1}, {.move_x = 5}}) && queue.next(Tick{1}, 0), "the frame is taken");
  for (size_t i = 1; i < ticks; ++i) {
    if (queue.next(Tick{1}, 0)) return "it lets go";
  }
  return "";
}

std::string with_late_ticks(size_t count) {
  match::Schedule schedule(100, {});
  size_t run = 0;
  while (schedule.take_due(match::Schedule::Time(std::chrono::milliseconds(10 * (count - 1))))) ++run;
  return dropped(run, count);
}

std::string with_result_wait(size_t ticks) {
  FakeMatch fake(Fight().scenario(), {});
  fake.room->end(match::Cause::ended, fake.output);
  fake.run(static_cast<int>(ticks));
  return fake.room->is_idle() ? "its clients are let go" : "";
}

wire::VisibleWorld crowd_of(size_t units, Tick tick = Tick{1}) {
  wire::VisibleWorld world{.tick = tick};
  for (std::uint32_t id = 1; id <= units; ++id)
    world.units.push_back({.id = UnitId{id}, .x = static_cast<std::int32_t>(id), .machines = {{{.running = true}}}});
  return world;
}

/// One spectator's part of a match.
class Showing {
 public:
  /// Gives what it has made of that.
  const wire::SnapshotReader& show(const wire::VisibleWorld& world, const std::string& name = "unit") {
    wire::Names names;
    for (const wire::VisibleUnit& unit : world.units) names[unit.id] = name;
    match::SnapshotCache cache;
    cache.start(views, world, names);
    client_view.show(cache, {}, 60, false, output);
    ensure(static_cast<bool>(reader.take(output.messages.back().message)), "the snapshot can be read");
    return reader;
  }

  Result<> add_events(std::span<const Event> events) {
    match::PackedEvents packed;
    packed.start(events);
    return client_view.add_events(packed, {}, nullptr);
  }

  match::ViewRing views;
  wire::SnapshotReader reader{std::make_shared<const wire::RecordReader>(wire::replicated_fields()), 1, false};
  match::ClientView client_view{match::ClientId{1}, 1, UnitId::none, 0};
  match::Output output;
};

/// The first of so many snapshots is acknowledged just before the last.
std::string with_snapshots_in_flight(size_t count) {
  Showing showing;
  for (std::uint32_t tick = 1; tick < count; ++tick) showing.show(crowd_of(1, Tick{tick}));
  ensure(static_cast<bool>(showing.client_view.acknowledge({.snapshot_ack = Tick{1}}, {}, Tick{99})), "it was sent");
  return showing.show(crowd_of(1, Tick{100})).header().back == 99 ? "" : "it has no baseline";
}

std::string with_events(size_t count) {
  Showing showing;
  const Event wave{.kind = EventKind::wave};
  ensure(static_cast<bool>(showing.add_events(std::vector(count - 1, wave))), "one tick's are all taken");
  return fault_of(showing.add_events({&wave, 1}));
}

std::string in_view(const wire::VisibleWorld& world) {
  replay::ViewDecoder decoder;
  return decoder.restart(replay::view_fields()) && decoder.take(world.tick, replay::encode_view(world))
             ? ""
             : "it is refused";
}

std::string with_things(size_t count) {
  wire::VisibleWorld world = crowd_of(0);
  for (std::uint32_t id = 1; id <= count; ++id) world.things.push_back({.id = EntityId{id}});
  return in_view(world);
}

std::string with_effects(size_t count) {
  const wire::Layout& layout = wire::replicated_fields()[wire::RecordKind::unit];
  wire::Values row = layout.blank;
  row[layout.lists.at(0)] = static_cast<std::int64_t>(count);
  row.resize(row.size() + 3 * count, 1);
  wire::BitWriter out;
  wire::write_changes(out, layout, layout.blank, 0, row);
  wire::BitReader in(out.bytes());
  wire::Values read;
  wire::read_changes(in, layout, layout.blank, 0, read);
  return read == row ? "" : "it is refused";
}

std::string with_name(size_t bytes) {
  return dropped(Showing().show(crowd_of(1), std::string(bytes, 'x')).names().at(UnitId{1}).size(), bytes);
}

std::string in_code(size_t bits) {
  wire::BitWriter out;
  out.number(std::uint64_t{1} << bits, 4);
  const Bytes bytes = out.finish();
  return wire::BitReader(bytes).number(4) == std::uint64_t{1} << bits ? "" : "it is refused";
}

std::string at_speed(size_t percent) {
  match::ReplayRoom room(*replay::load_replay(source_path("tests/golden/corners.rpl"), nullptr));
  match::Output output;
  room.receive({}, wire::encode(wire::Join{}), output);
  room.receive({}, wire::encode(wire::PlaybackControl{wire::Action::speed, static_cast<std::uint32_t>(percent)}),
               output);
  client::Session session;
  for (const match::OutMessage& out : take_messages(output)) session.receive(out.message);
  return dropped(session.playback().speed, percent);
}

/// `a` hits `b` once a tick.
class Drubbing {
 public:
  explicit Drubbing(size_t ticks) {
    Fight fight;
    fight.tables.set("attributes", "id=blue", "hp=1e9")
        .set("hitboxes", "state=thrust", "opens=0, closes=1, interval=0.1");
    fight.tables.set("states", "id=thrust", "duration=10, on_end=loop");
    fight.press(1, "a", "thrust").seconds = static_cast<double>(ticks) / 10;
    ensure(static_cast<bool>(lab::play(fight.scenario(10), {.recording = file})), "it is recorded");
  }

  TempFolder folder;
  std::filesystem::path file = folder / "m.rpl";
};

std::string with_marks(size_t count) {
  return dropped(replay::load_replay(Drubbing(count).file, nullptr)->timeline.marks.size(), count);
}

std::string in_block(size_t bytes) {
  const TempFolder folder;
  replay::Compressor compressor;
  const std::array blocks{replay::Block{replay::BlockKind::gap, Bytes(bytes)}};
  Bytes file = replay::to_file(blocks, compressor);
  const std::string reading = fault_of(replay::BlockReader::open(file)->next());
  const std::string writing =
      fault_of(replay::BlockWriter::create(folder / "m.rpl", {})->append(blocks[0], compressor));
  return reading.empty() == writing.empty() ? reading : "reading and writing disagree";
}

std::vector<Limit> match_limits() {
  return {
      {"max_client_message_bytes", wire::max_client_message_bytes, "is over 8192", in_message},
      {"max_waiting_frames", wire::max_waiting_frames, "keeps 640", with_presses_waiting},
      {"max_lead_seconds", wire::max_lead_seconds, "it stops", with_lead},
      {"max_fields", wire::max_fields, "malformed", [](size_t n) { return in_table(n, 1); }},
      {"max_field_name_bytes", wire::max_field_name_bytes, "malformed", [](size_t n) { return in_table(1, n); }},
      {"max_shown_name_bytes", wire::max_shown_name_bytes, "keeps 1024", with_name},
      {"max_owner_values", wire::max_owner_values, "refused", in_owner_state},
      {"max_exact_things", replicate::max_exact_things, "keeps 12",
       [](size_t n) { return with_own_projectiles(n, 0); }},
      {"max_told_touches", replicate::max_told_touches, "keeps 32",
       [](size_t n) { return with_own_projectiles(1, n); }},
      {"max_untaken", predict::max_untaken, "keeps 4096", with_events_untaken},
      {"max_silence_seconds", ticks_in(replicate::max_silence_seconds), "lets go", with_silence},
      {"max_catch_up_seconds", static_cast<size_t>(sim::to_ticks(match::max_catch_up_seconds, 100)), "keeps 25",
       with_late_ticks},
      {"max_result_wait_seconds", size_t{match::max_result_wait_seconds} * 60, "are let go", with_result_wait},
      {"max_baselines", wire::max_baselines, "has no baseline", with_snapshots_in_flight},
      {"max_unacknowledged_events", match::max_unacknowledged_events, "are unacknowledged", with_events},
      {"max_visible_units", wire::max_visible_units, "refused", [](size_t n) { return in_view(crowd_of(n)); }},
      {"max_visible_things", wire::max_visible_things, "refused", with_things},
      {"max_visible_effects", wire::max_visible_effects, "refused", with_effects},
      {"max_code_bits", wire::max_code_bits, "refused", in_code},
      {"max_playback_speed", wire::max_playback_speed, "keeps 1600", at_speed},
      {"max_marks", wire::max_marks, "keeps 20000", with_marks},
      {"max_block_bytes", replay::max_block_bytes, "impossible size", in_block},
  };
}

TEST(Snapshots, AreWholeUpToTheirTransportsSizeAndNeverOverIt) {
  for (const match::Transport transport : {match::Transport::stream, match::Transport::datagram}) {
    const size_t most =
        transport == match::Transport::stream ? match::max_stream_snapshot_bytes : wire::max_datagram_message_bytes;
    size_t bytes = 0;
    const auto is_whole = [&](size_t units) {
      Showing showing;
      EXPECT_TRUE(showing.client_view.acknowledge({}, transport, Tick{}));
      const size_t shown = showing.show(crowd_of(units)).names().size();
      bytes = showing.output.messages.back().message.size();
      EXPECT_LE(bytes, most);
      return shown == units;
    };
    size_t whole = 1;
    for (size_t cut = 5000; cut - whole > 1;) (is_whole((whole + cut) / 2) ? whole : cut) = (whole + cut) / 2;
    EXPECT_FALSE(is_whole(whole + 1));
    EXPECT_TRUE(is_whole(whole));
    EXPECT_GT(bytes, most - 64);
  }
}

TEST(ReplayCursors, WindToAnyTickWithAllTheirBookmarksAndOnceTheyHaveThinnedThem) {
  for (const size_t bookmarks : {replay::max_bookmarks, replay::max_bookmarks + 1}) {
    const Drubbing drubbing((bookmarks - 1) * 128);
    const replay::LoadedReplay loaded = *replay::load_replay(drubbing.file, nullptr);
    for (const int tick : {32'640, 129, 20'001}) {
      loaded.recorded->seek(static_cast<Tick>(tick));
      EXPECT_EQ(loaded.recorded->view().units.at(1).hp, 1'000'000'000 - 25 * tick) << tick;
    }
  }
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Matches, Limits, testing::ValuesIn(match_limits()));

}  // namespace riposte::test
