#include "replay/playback/replay_position.hpp"

#include <fmt/core.h>

#include "replay/playback/verifying_player.hpp"
#include "replay/players.hpp"

namespace riposte::replay {
namespace {

/// From the last keyframe that is not after `tick`, to that tick.
Result<std::vector<TickRecord>> read_up_to(Reader& reader, Tick tick) {
  std::vector<TickRecord> ticks;
  reader.seek(tick);
  while (const TickRecord* record = reader.next()) {
    if (record->tick > tick)
      return Error{fmt::format("has a gap at tick {}, and goes on from tick {}", number(tick), number(record->tick))};
    ticks.push_back(*record);
    if (record->tick == tick) return ticks;
  }
  return reader.damage().value_or(
      Error{fmt::format("has no tick {}: its last is {}", number(tick), number(reader.last_tick().value_or(Tick{})))});
}

}  // namespace

Result<ReplayPosition> go_to(Reader& reader, Tick tick) {
  const auto ticks = read_up_to(reader, tick);
  if (!ticks) return ticks.error();
  ReplayPosition position;
  position.checkpoint.labels = reader.header().labels;
  position.checkpoint.names = reader.names();
  position.view = reader.view();
  position.ticks_read = std::ssize(*ticks);
  if (reader.rules_version() != sim::rules_version || reader.header().rules_version > sim::rules_version)
    return position;

  const auto content = content_of(reader.header());
  if (!content) return Error{"cannot be played: " + content.error().message};
  Checkpoint& checkpoint = position.checkpoint;
  checkpoint.content = *content;
  VerifyingPlayer player(checkpoint.content->definitions, {});
  for (const TickRecord& record : *ticks) {
    const Result<> same = &record == ticks->data() ? player.skip_to(record) : player.play(record);
    if (!same) return Error{fmt::format("differs at tick {}: {}", number(record.tick), same.error().message)};
    if (const std::optional<Keyframe>& keyframe = record.keyframe) {
      checkpoint.players = keyframe->players;
      checkpoint.is_in_lobby = keyframe->is_in_lobby;
      checkpoint.pause = keyframe->pause;
      checkpoint.act_ids = keyframe->act_ids;
    } else {
      track_players(checkpoint.players, record, player.world());
      track_act_ids(checkpoint.act_ids, record.notes);
    }
  }
  checkpoint.world = player.world();
  position.view = recorded_view_of(checkpoint.world, checkpoint.content->definitions);
  return position;
}

}  // namespace riposte::replay
