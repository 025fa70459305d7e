#include "replay/playback/loaded_replay.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "replay/checkpoint.hpp"
#include "replay/compare/verify.hpp"
#include "replay/playback/combat_log.hpp"

namespace riposte::replay {
namespace {

CombatLog play_through(ReplayCursor& cursor) {
  CombatLog log;
  for (bool goes_on = true; goes_on; goes_on = cursor.advance()) log.add(cursor);
  return log;
}

void survey_recorded(ReplayCursor& recorded, wire::Timeline& timeline) {
  // To a client, tick 0 means that it has no world yet.
  timeline.first_tick = std::max(recorded.tick(), Tick{1});
  CombatLog log = play_through(recorded);
  timeline.last_tick = recorded.tick();
  const Reader& reader = recorded.reader();
  if (reader.state() != FileState::closed) timeline.caveats.push_back(reader.state_in_words());
  for (const Gap& gap : reader.gaps()) {
    if (gap.from < timeline.first_tick) continue;
    timeline.caveats.push_back(fmt::format("lacks {} ticks from tick {}: {}", gap.ticks, number(gap.from), gap.cause));
    log.add({gap.from + -1, wire::MarkKind::note, fmt::format("the next {} ticks are missing", gap.ticks)});
  }
  if (const std::optional<Tick> full = log.full_at()) {
    timeline.caveats.push_back(fmt::format("has over {} marks of one kind, so its log lacks some from tick {}",
                                           wire::max_marks, number(*full)));
  }
  timeline.marks = log.take_marks();
}

}  // namespace

Result<LoadedReplay> load_replay(const std::filesystem::path& file, const pack::Pack* other) {
  const Result<Reader> reader = Reader::open(file);
  if (!reader) return reader.error();
  const Verification check = verify(file);
  const auto own = content_of(reader->header());
  const bool is_partial = check.verdict == Verdict::damaged || check.verdict == Verdict::cut_off;
  const bool repeats = own && (check.verdict == Verdict::same || check.verdict == Verdict::unfinished || is_partial);
  LoadedReplay loaded;
  wire::Timeline& timeline = loaded.timeline;
  timeline.name = file.filename().string();
  timeline.simulated = repeats;
  if (!repeats)
    timeline.caveats.push_back(check.message + "; it is shown as it was recorded, at the rate of snapshots");
  auto recorded = repeats ? ReplayCursor::open(file, *own, *own) : ReplayCursor::open(file, nullptr, nullptr);
  if (!recorded) return recorded.error();
  loaded.recorded = *std::move(recorded);
  if (other != nullptr) {
    auto changed = own ? ReplayCursor::open(file, *own, make_content(*other, reader->header().tick_rate)) : own.error();
    if (!changed) return Error{"cannot be played on these tables: " + changed.error().message};
    loaded.changed = *std::move(changed);
    timeline.compared = true;
    loaded.changed_marks = play_through(*loaded.changed).take_marks();
    if (!loaded.changed->fault().empty())
      timeline.caveats.push_back("cannot be played to its end on these tables: " + loaded.changed->fault());
  }
  survey_recorded(*loaded.recorded, timeline);
  if (timeline.last_tick < timeline.first_tick) return Error{"has no ticks to show"};
  loaded.recorded->seek(timeline.first_tick);
  if (loaded.changed) loaded.changed->seek(timeline.first_tick);
  return loaded;
}

}  // namespace riposte::replay
