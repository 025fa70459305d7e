#include "match/rooms/replay_room.hpp"

#include <utility>

#include <fmt/core.h>

#include "match/limits.hpp"
#include "match/rooms/room.hpp"
#include "replay/names.hpp"

namespace riposte::match {

using wire::ErrorCode;
using wire::Refusal;

namespace {

void pass_to_take_over(TakeOverRoom& room, ClientId client, ByteView message, Output& output) {
  const auto decoded = wire::decode_client_message(message);
  const auto* order = decoded ? std::get_if<wire::PlaybackControl>(&*decoded) : nullptr;
  if (order == nullptr) return room.receive(client, message, Transport::stream, output);
  if (order->action == wire::Action::play) room.start();
}

}  // namespace

ReplayRoom::ReplayRoom(replay::LoadedReplay loaded) : loaded_(std::move(loaded)) {}

void ReplayRoom::receive(ClientId client, ByteView message, Output& output) {
  if (TakeOverRoom* room = take_over_of(client)) return pass_to_take_over(*room, client, message, output);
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
  if (std::holds_alternative<wire::Unknown>(*decoded) || std::holds_alternative<wire::Choose>(*decoded) ||
      std::holds_alternative<wire::CustomMessage>(*decoded))
    return;
  if (const auto* order = std::get_if<wire::PlaybackControl>(&*decoded)) {
    if (order->action != wire::Action::inspect) return control(*order, output);
    watcher->second.inspected = UnitId{order->value};
    return send_playback(client, watcher->second, output);
  }
  const auto* inputs = std::get_if<wire::Inputs>(&*decoded);
  if (inputs == nullptr) return disconnect(client, wire::Goodbye{"left"}, output);
  ClientView& client_view = watcher->second.client_view;
  if (inputs->epoch != client_view.epoch()) return;
  if (const auto taken = client_view.acknowledge(*inputs, Transport::stream, now()); !taken)
    refuse(taken.error().message);
}

void ReplayRoom::drop(ClientId client) {
  watchers_.erase(client);
  if (TakeOverRoom* room = take_over_of(client)) room->drop(client);
}

/// Any other match, and any token, means the recording: a game need change only its address.
void ReplayRoom::join(ClientId client, const wire::Join& join, Output& output) {
  if (join.match == take_over_match) {
    const auto found = take_overs_.find(join.token);
    if (found != take_overs_.end() && found->second->is_open()) return found->second->join({client, join}, output);
    return output.send(client, Refusal{ErrorCode::bad_join, "that take-over has ended"});
  }
  replay::ReplayCursor* cursor = (join.match == "changed" ? loaded_.changed : loaded_.recorded).get();
  if (cursor == nullptr)
    return output.send(client, Refusal{ErrorCode::no_such_match, "no other tables were given with --content"});
  if (watchers_.size() + take_overs_.size() >= max_spectators)
    return output.send(client, Refusal{ErrorCode::match_full, "the recording has too many spectators"});
  if (join.take_over != UnitId::none) return take_over(client, join, *cursor, output);
  const replay::ContentMessages& content = feed_of(*cursor).content;
  if (join.content != content.hash) output.send_shared(client, content.content);
  const auto added = watchers_.emplace(client, ReplayViewer{cursor, ClientView(client, 0, UnitId::none, 0)});
  welcome(client, added.first->second, join.epoch + 1, output);
  wire::Timeline timeline = loaded_.timeline;
  timeline.simulated = cursor->has_every_tick();
  if (cursor == loaded_.changed.get()) timeline.marks = loaded_.changed_marks;
  // A long log would overfill a connection's mailbox, where a shared message takes no room.
  output.send_shared(client, std::make_shared<const std::vector<Bytes>>(
                                 wire::in_parts(wire::encode(wire::ServerMessage(std::move(timeline))))));
  show(output);
}

void ReplayRoom::take_over(ClientId client, const wire::Join& join, replay::ReplayCursor& cursor, Output& output) {
  // It says what it is for, so that a client from before a restart does not come back to another's.
  const std::string token = fmt::format("{}-{}-{}", ++take_overs_begun_, number(join.take_over), number(join.at_tick));
  auto branch = cursor.branch(join.at_tick);
  auto room = branch ? TakeOverRoom::open(*std::move(branch), join, token) : branch.error();
  if (!room) return output.send(client, Refusal{ErrorCode::bad_join, room.error().message});
  take_overs_.emplace(token, *std::move(room)).first->second->join({client, join}, output);
}

TakeOverRoom* ReplayRoom::take_over_of(ClientId client) const {
  for (const auto& entry : take_overs_) {
    if (entry.second->is_open() && entry.second->match()->seat_of(client)) return entry.second.get();
  }
  return nullptr;
}

ReplayRoom::Feed& ReplayRoom::feed_of(const replay::ReplayCursor& cursor) {
  const auto [feed, is_new] = feeds_.try_emplace(&cursor);
  if (is_new) feed->second.content = replay::content_messages(cursor.description_for_clients());
  return feed->second;
}

void ReplayRoom::welcome(ClientId client, ReplayViewer& watcher, std::uint32_t epoch, Output& output) {
  const replay::ReplayCursor& cursor = *watcher.cursor;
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
  send_playback(client, watcher, output);
  watcher.client_view = ClientView(client, epoch, UnitId::none, 0);
}

void ReplayRoom::send_playback(ClientId client, const ReplayViewer& watcher, Output& output) const {
  output.send(client, wire::Playback{playback_.playing, playback_.speed, watcher.inspected});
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
    default: break;
  }
  if (playback_ == before) return;
  for (const auto& entry : watchers_) send_playback(entry.first, entry.second, output);
}

void ReplayRoom::tick(Output& output) {
  for (const auto& entry : take_overs_) entry.second->tick(output);
  std::erase_if(take_overs_, [](const auto& entry) { return entry.second->is_idle(); });
  if (watchers_.empty()) return;
  move_playhead(output);
  for (auto& entry : watchers_) {
    ReplayViewer& watcher = entry.second;
    // A tick can be shown only once in an epoch.
    const bool has_seen_tick = !watcher.client_view.is_owed(watcher.cursor->tick(), false);
    if (!playback_.playing && has_seen_tick && watcher.inspected != watcher.told_of)
      welcome(entry.first, watcher, watcher.client_view.epoch() + 1, output);
  }
  show(output);
}

void ReplayRoom::move_playhead(Output& output) {
  if (wanted_.has_value()) {
    jump(std::exchange(wanted_, std::nullopt).value_or(now()), output);
  } else if (playback_.playing) {
    for (progress_ += playback_.speed; progress_ >= wire::normal_speed; progress_ -= wire::normal_speed)
      advance(output);
    if (now() >= loaded_.timeline.last_tick) control({wire::Action::pause}, output);
  }
}

/// The very next tick is played, with its events. Any other starts a new epoch, just before it: so its events come too.
void ReplayRoom::jump(Tick tick, Output& output) {
  if (tick != now() + 1) {
    const Tick before = std::max(tick + -1, loaded_.timeline.first_tick);
    loaded_.recorded->seek(before);
    if (loaded_.changed) loaded_.changed->seek(before);
    for (auto& entry : feeds_) entry.second.views = {};
    for (auto& entry : watchers_) welcome(entry.first, entry.second, entry.second.client_view.epoch() + 1, output);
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
  show(*loaded_.recorded, output);
  if (loaded_.changed) show(*loaded_.changed, output);
}

void ReplayRoom::show(const replay::ReplayCursor& cursor, Output& output) {
  const auto is_owed = [&](const auto& entry) {
    return entry.second.cursor == &cursor && entry.second.client_view.is_owed(cursor.tick(), false);
  };
  if (std::ranges::none_of(watchers_, is_owed)) return;
  wire::VisibleWorld view = cursor.view();
  // Between recorded views there is nothing new to show, but one who has just come, or paused, must have the tick.
  const bool is_stale = std::exchange(view.tick, cursor.tick()) != cursor.tick();
  const auto is_shown = [&](const auto& entry) {
    return is_owed(entry) && (!is_stale || !playback_.playing || entry.second.client_view.is_owed(Tick{1}, false));
  };
  if (std::ranges::none_of(watchers_, is_shown)) return;
  ViewRing& views = feed_of(cursor).views;
  SnapshotCache cache;
  cache.start(views, view, cursor.names());
  Tick oldest = cursor.tick();
  for (auto& entry : watchers_) {
    ReplayViewer& watcher = entry.second;
    if (is_shown(entry)) {
      watcher.told_of = watcher.inspected;
      const std::optional<wire::Own> own = cursor.own_view(watcher.inspected);
      const OwnPart part{.waiting = !playback_.playing, .own = own ? &*own : nullptr};
      watcher.client_view.show(cache, part, tick_rate(), false, output);
    }
    if (watcher.cursor == &cursor) oldest = std::min(oldest, watcher.client_view.oldest_baseline());
  }
  views.forget_before(oldest);
}

void ReplayRoom::disconnect(ClientId client, const wire::ServerMessage& last, Output& output) {
  output.send(client, last);
  drop(client);
}

}  // namespace riposte::match
