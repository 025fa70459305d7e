#include "match/replay_room.hpp"

#include <utility>

#include "match/limits.hpp"
#include "match/room.hpp"
#include "replay/names.hpp"

namespace riposte::match {

using wire::ErrorCode;
using wire::Refusal;

ReplayRoom::ReplayRoom(replay::LoadedReplay loaded) : loaded_(std::move(loaded)) {}

void ReplayRoom::receive(ClientId client, ByteView message, Output& output) {
  const auto watcher = watchers_.find(client);
  if (watcher == watchers_.end()) {
    const auto first = read_join(message);
    return first ? join(client, *first, output) : output.send(client, first.error());
  }
  const auto refuse = [&](std::string cause) {
    disconnect(client, Refusal{ErrorCode::bad_message, std::move(cause)}, output);
  };
  const auto decoded = wire::decode_client_message(message);
  if (!decoded) return refuse(decoded.error().message);
  if (std::holds_alternative<wire::Join>(*decoded)) return refuse("only the first message may be a Join");
  if (std::holds_alternative<wire::Unknown>(*decoded) || std::holds_alternative<wire::Choose>(*decoded)) return;
  if (const auto* order = std::get_if<wire::PlaybackControl>(&*decoded)) return control(*order, output);
  const auto* inputs = std::get_if<wire::Inputs>(&*decoded);
  if (inputs == nullptr) return disconnect(client, wire::Goodbye{"left"}, output);
  ClientView& client_view = watcher->second.client_view;
  if (inputs->epoch != client_view.epoch()) return;
  if (const auto taken = client_view.acknowledge(*inputs, Transport::stream, now()); !taken)
    refuse(taken.error().message);
}

/// Any other match, and any token, means the recording: a game need change only its address.
void ReplayRoom::join(ClientId client, const wire::Join& join, Output& output) {
  replay::ReplayCursor* cursor = (join.match == "changed" ? loaded_.changed : loaded_.recorded).get();
  if (cursor == nullptr)
    return output.send(client, Refusal{ErrorCode::no_such_match, "no other tables were given with --content"});
  if (watchers_.size() >= max_spectators)
    return output.send(client, Refusal{ErrorCode::match_full, "the recording has too many spectators"});
  const replay::ContentMessages& content = feed_of(*cursor).content;
  if (join.content != content.hash) output.send_shared(client, content.content);
  welcome(client, *cursor, join.epoch + 1, output);
  output.send(client, loaded_.timeline);
  show(output);
}

ReplayRoom::Feed& ReplayRoom::feed_of(const replay::ReplayCursor& cursor) {
  const auto [feed, is_new] = feeds_.try_emplace(&cursor);
  if (is_new) feed->second.content = replay::content_messages(cursor.description_for_clients());
  return feed->second;
}

void ReplayRoom::welcome(ClientId client, replay::ReplayCursor& cursor, std::uint32_t epoch, Output& output) {
  const replay::Header& header = cursor.reader().header();
  const Ticks interval = cursor.has_every_tick() ? 1 : replay::snapshot_interval(header.tick_rate);
  output.send(client, wire::Welcome{.epoch = epoch,
                                    .match = &cursor == loaded_.changed.get() ? "changed" : "recorded",
                                    .tick_rate = static_cast<std::uint16_t>(header.tick_rate),
                                    .snapshot_interval = static_cast<std::uint16_t>(interval),
                                    .content = feed_of(cursor).content.hash,
                                    .arena = header.arena,
                                    .mode = header.mode,
                                    .token = "none needed",
                                    .waiting = !playback_.playing});
  output.send(client, playback_);
  watchers_.insert_or_assign(client, ReplayViewer{&cursor, ClientView(client, epoch, UnitId::none, 0)});
}

void ReplayRoom::control(const wire::PlaybackControl& control, Output& output) {
  const wire::Timeline& timeline = loaded_.timeline;
  const wire::Playback before = playback_;
  const Tick bound_for = wanted_.value_or(now());
  switch (control.action) {
    case wire::Action::play:
      playback_.playing = true;
      if (bound_for >= timeline.last_tick) wanted_ = timeline.first_tick;
      break;
    case wire::Action::pause: playback_.playing = false; break;
    case wire::Action::seek: wanted_ = std::clamp(Tick{control.value}, timeline.first_tick, timeline.last_tick); break;
    case wire::Action::speed: playback_.speed = std::clamp(control.value, 1U, wire::max_playback_speed); break;
    case wire::Action::inspect:
      playback_.inspected = UnitId{control.value};
      // A tick can be shown only once in an epoch.
      if (!playback_.playing) wanted_ = bound_for;
      break;
    default: break;
  }
  if (playback_ == before) return;
  for (const auto& entry : watchers_) output.send(entry.first, playback_);
}

void ReplayRoom::tick(Output& output) {
  if (watchers_.empty()) return;
  if (wanted_.has_value()) {
    jump(std::exchange(wanted_, std::nullopt).value_or(now()), output);
  } else if (playback_.playing) {
    for (progress_ += playback_.speed; progress_ >= wire::normal_speed; progress_ -= wire::normal_speed)
      advance(output);
    if (now() >= loaded_.timeline.last_tick) control({wire::Action::pause}, output);
  }
  show(output);
}

/// The very next tick is played, with its events. Any other starts a new epoch, just before it: so its events come too.
void ReplayRoom::jump(Tick tick, Output& output) {
  if (tick != now() + 1) {
    const Tick before = std::max(tick + -1, loaded_.timeline.first_tick);
    loaded_.recorded->seek(before);
    if (loaded_.changed) loaded_.changed->seek(before);
    for (auto& entry : feeds_) entry.second.views = {};
    for (const auto& entry : watchers_)
      welcome(entry.first, *entry.second.cursor, entry.second.client_view.epoch() + 1, output);
  }
  if (now() < tick) advance(output);
}

void ReplayRoom::advance(Output& output) {
  if (now() >= loaded_.timeline.last_tick) return;
  // A file that has been cut since it was opened ends here.
  if (!loaded_.recorded->advance()) loaded_.timeline.last_tick = now();
  if (loaded_.changed) loaded_.changed->advance();
  const sim::World unseen;  // Spectators get events wherever they happen.
  PackedEvents packed;
  for (auto next = watchers_.begin(); next != watchers_.end();) {
    auto& entry = *next++;
    packed.start(entry.second.cursor->events());
    if (const auto added = entry.second.client_view.add_events(packed, unseen, nullptr); !added)
      disconnect(entry.first, Refusal{ErrorCode::too_slow, added.error().message}, output);
  }
}

void ReplayRoom::show(Output& output) {
  for (const replay::ReplayCursor* cursor : {loaded_.recorded.get(), loaded_.changed.get()}) {
    const auto is_owed = [&](const auto& entry) {
      return entry.second.cursor == cursor && entry.second.client_view.is_owed(cursor->tick(), false);
    };
    if (cursor == nullptr || std::ranges::none_of(watchers_, is_owed)) continue;
    wire::VisibleWorld view = cursor->view();
    // Between recorded views there is nothing new to show, but one who has just come, or paused, must have the tick.
    const bool is_stale = std::exchange(view.tick, cursor->tick()) != cursor->tick();
    const auto is_shown = [&](const auto& entry) {
      return is_owed(entry) && (!is_stale || !playback_.playing || entry.second.client_view.is_owed(Tick{1}, false));
    };
    if (std::ranges::none_of(watchers_, is_shown)) continue;
    ViewRing& views = feed_of(*cursor).views;
    SnapshotCache cache;
    cache.start(views, view, cursor->names());
    const OwnPart part{.waiting = !playback_.playing, .own = cursor->own_view(playback_.inspected)};
    Tick oldest = cursor->tick();
    for (auto& entry : watchers_) {
      if (is_shown(entry)) entry.second.client_view.show(cache, part, tick_rate(), false, output);
      if (entry.second.cursor == cursor) oldest = std::min(oldest, entry.second.client_view.oldest_baseline());
    }
    views.forget_before(oldest);
  }
}

void ReplayRoom::disconnect(ClientId client, const wire::ServerMessage& last, Output& output) {
  output.send(client, last);
  drop(client);
}

}  // namespace riposte::match
