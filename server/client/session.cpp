#include "client/session.hpp"

#include <algorithm>
#include <utility>

#include "wire/delta.hpp"

namespace riposte::client {

bool Session::receive(ByteView message, Time now) {
  if (is_over()) return false;
  auto decoded = wire::decode_server_message(message);
  if (!decoded) {
    fail(decoded.error().message);
    return false;
  }
  const auto is_current = [&](const auto* body) {
    return body != nullptr && status_ == Status::playing && body->epoch == epoch_.welcome.epoch;
  };
  if (auto* welcome = std::get_if<wire::Welcome>(&*decoded)) {
    take_welcome(std::move(*welcome));
  } else if (auto* snapshot = std::get_if<wire::Snapshot>(&*decoded); is_current(snapshot)) {
    // One that is late or repeated holds nothing that will not come again.
    if (snapshot->tick <= world().tick) return false;
    epoch_.clock.observe(*snapshot, now);
    const Result<> taken = take_snapshot(std::move(*snapshot));
    if (taken) return true;
    fail(taken.error().message);
  } else if (const auto* events = std::get_if<wire::Events>(&*decoded); is_current(events)) {
    if (const Result<> taken = take_events(events->first_event, events->events); !taken) fail(taken.error().message);
  } else if (const auto* roster = std::get_if<wire::Roster>(&*decoded); is_current(roster)) {
    for (const wire::Seat& seat : roster->seats) epoch_.seats[seat.seat] = seat;
  } else if (auto* timeline = std::get_if<wire::Timeline>(&*decoded)) {
    timeline_ = std::move(*timeline);
  } else if (const auto* playback = std::get_if<wire::Playback>(&*decoded)) {
    take_playback(*playback);
  } else {
    take_farewell(*decoded);
  }
  return false;
}

void Session::take_welcome(wire::Welcome welcome) {
  if (status_ == Status::playing && welcome.epoch <= epoch_.welcome.epoch) return;
  const ServerClock clock(welcome.tick_rate, welcome.snapshot_interval);
  const bool is_waiting = welcome.waiting;
  epoch_ = {.welcome = std::move(welcome), .clock = clock, .is_waiting = is_waiting};
  status_ = Status::playing;
  is_suspended_ = false;
  reason_.clear();
}

void Session::take_playback(const wire::Playback& playback) {
  playback_ = playback;
  epoch_.is_waiting = !playback.playing;
  epoch_.clock.restart(static_cast<double>(std::max(1U, playback.speed)) / wire::normal_speed);
}

void Session::take_farewell(const wire::ServerMessage& message) {
  if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
    if (refusal->code == wire::ErrorCode::unavailable && status_ == Status::reconnecting) return;
    error_code_ = refusal->code;
    end(Status::refused, refusal->message);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    is_suspended_ = goodbye->resumable && !epoch_.welcome.token.empty();
    if (is_suspended_) return interrupt(goodbye->reason);
    end(Status::ended, goodbye->reason);
  }
}

/// Any that overtook earlier ones are passed over, since they come again until they are acknowledged.
Result<> Session::take_events(std::uint32_t first, const std::vector<Event>& events) {
  if (first > epoch_.events_received + 1) return Done{};
  for (const Event& event : events) {
    if (!description().covers(event)) return Error{"an event is malformed"};
    if (first++ <= epoch_.events_received) continue;
    epoch_.events.push_back(event);
    ++epoch_.events_received;
  }
  return Done{};
}

Result<> Session::take_own(std::optional<wire::Own> own) {
  if (own && !wire::covers(description(), *own)) return Error{"a snapshot names something that the pack does not have"};
  if (own && epoch_.own) {
    if (own->same_skills) own->skills = std::move(epoch_.own->skills);
    if (own->same_items) own->items = std::move(epoch_.own->items);
  }
  epoch_.own = std::move(own);
  return Done{};
}

Result<> Session::take_snapshot(wire::Snapshot snapshot) {
  if (auto taken = take_world(snapshot); !taken) return taken;
  if (auto taken = take_own(std::move(snapshot.own)); !taken) return taken;
  epoch_.is_waiting = snapshot.waiting;
  epoch_.names.merge(snapshot.names);
  // A name is sent again for as long as the baseline lacks its unit, so it is kept while any baseline has it.
  std::erase_if(epoch_.names, [&](const auto& entry) {
    return std::none_of(epoch_.worlds.rbegin(), epoch_.worlds.rend(),
                        [&](const wire::VisibleWorld& kept) { return kept.find(entry.first) != nullptr; });
  });

  if (auto taken = take_events(snapshot.first_event, snapshot.events); !taken) return taken;

  const std::uint32_t newly_acknowledged = snapshot.frame_ack - epoch_.frames_acknowledged;
  if (newly_acknowledged > epoch_.unacknowledged.size())
    return Error{"a snapshot acknowledges input that was not sent"};
  epoch_.unacknowledged.erase(epoch_.unacknowledged.begin(), epoch_.unacknowledged.begin() + newly_acknowledged);
  epoch_.frames_acknowledged = snapshot.frame_ack;
  return Done{};
}

Result<> Session::take_world(const wire::Snapshot& snapshot) {
  std::deque<wire::VisibleWorld>& worlds = epoch_.worlds;
  const wire::VisibleWorld nothing;
  const auto kept = std::ranges::find(worlds, snapshot.baseline, &wire::VisibleWorld::tick);
  if (kept == worlds.end() && snapshot.baseline != Tick{}) return Error{"a snapshot's baseline was never acknowledged"};
  auto decoded = wire::decode_delta(kept == worlds.end() ? nothing : *kept, snapshot.tick, snapshot.delta);
  if (!decoded) return decoded.error();
  if (!description().covers(*decoded)) return Error{"a snapshot names something that the pack does not have"};
  worlds.push_back(*std::move(decoded));
  while (worlds.front().tick < snapshot.baseline) worlds.pop_front();
  // The baseline stays, however old, since the server keeps to it until it hears of a newer one.
  if (worlds.size() > wire::max_baselines + 1) worlds.erase(worlds.begin() + 1);
  return Done{};
}

void Session::tap(std::uint32_t buttons) {
  for (std::uint32_t& frame : epoch_.taps) buttons &= std::exchange(frame, frame | buttons);
  if (buttons != 0 && epoch_.taps.size() < wire::max_waiting_frames) epoch_.taps.push_back(buttons);
}

void Session::add_frame(wire::InputFrame frame) {
  if (epoch_.is_waiting || welcome().seat == 0) return epoch_.taps.clear();
  tap(std::exchange(frame.pressed, 0));
  if (!epoch_.taps.empty()) {
    frame.pressed = epoch_.taps.front();
    epoch_.taps.pop_front();
  }
  if (frame.view_tick == Tick{}) frame.view_tick = world().tick;
  epoch_.held_back.push(frame);
  epoch_.held_back.thin_to(1);
  while (epoch_.held_back.size() > 0 && epoch_.unacknowledged.size() < wire::max_input_frames)
    epoch_.unacknowledged.push_back(epoch_.held_back.pop().frame);
}

wire::Inputs Session::inputs(Time now) const {
  return {epoch_.welcome.epoch, epoch_.frames_acknowledged + 1, epoch_.unacknowledged,
          world().tick,         epoch_.events_received,         ServerClock::stamp(now)};
}

Bytes Session::input_message(const wire::InputFrame& frame, Time now) {
  add_frame(frame);
  return wire::encode(inputs(now));
}

void Session::interrupt(std::string reason) {
  if (epoch_.welcome.token.empty()) return fail(std::move(reason));
  if (status_ != Status::playing) return;
  status_ = Status::reconnecting;
  reason_ = std::move(reason);
}

wire::Join Session::rejoin(wire::Join first) const {
  first.match = epoch_.welcome.match;
  first.token = epoch_.welcome.token;
  first.epoch = epoch_.welcome.epoch;
  return first;
}

void Session::fail(std::string reason) { end(Status::failed, std::move(reason)); }

void Session::end(Status status, std::string reason) {
  if (is_over()) return;
  status_ = status;
  reason_ = std::move(reason);
}

std::vector<Event> Session::take_events() { return std::exchange(epoch_.events, {}); }

double Session::normalized_time(const wire::VisibleMachine& machine) const {
  return static_cast<double>(machine.time) / wire::time_per_tick / description().states.at(machine.state).ticks;
}

double Session::rate(const wire::VisibleMachine& machine) const {
  return static_cast<double>(machine.speed) / wire::time_per_tick * welcome().tick_rate /
         description().states.at(machine.state).ticks;
}

}  // namespace riposte::client
