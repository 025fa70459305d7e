#include "client/session.hpp"

#include <algorithm>
#include <utility>

#include "wire/delta.hpp"

namespace riposte::client {

bool Session::receive(ByteView message) {
  if (is_over()) return false;
  auto decoded = wire::decode_server_message(message);
  if (!decoded) {
    fail(decoded.error().message);
  } else if (auto* welcome = std::get_if<wire::Welcome>(&*decoded)) {
    if (status_ == Status::joining || welcome->epoch > epoch_.welcome.epoch) epoch_ = {.welcome = std::move(*welcome)};
    status_ = Status::playing;
  } else if (auto* snapshot = std::get_if<wire::Snapshot>(&*decoded)) {
    // One that is late or repeated holds nothing that a newer one did not.
    if (status_ != Status::playing || snapshot->epoch != epoch_.welcome.epoch || snapshot->tick <= world().tick)
      return false;
    const Result<> taken = take_snapshot(std::move(*snapshot));
    if (taken) return true;
    fail(taken.error().message);
  } else if (const auto* refusal = std::get_if<wire::Refusal>(&*decoded)) {
    error_code_ = refusal->code;
    end(Status::refused, refusal->message);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&*decoded)) {
    end(Status::ended, goodbye->reason);
  }
  return false;
}

Result<> Session::take_snapshot(wire::Snapshot snapshot) {
  if (auto taken = take_world(snapshot); !taken) return taken;
  if (snapshot.own && !wire::covers(description(), *snapshot.own))
    return Error{"a snapshot names something that the pack does not have"};
  epoch_.own = std::move(snapshot.own);
  epoch_.names.merge(snapshot.names);
  // A name is sent again for as long as the baseline lacks its unit, so it is kept while any baseline has it.
  std::erase_if(epoch_.names, [&](const auto& entry) {
    return std::none_of(epoch_.worlds.rbegin(), epoch_.worlds.rend(),
                        [&](const wire::VisibleWorld& kept) { return kept.find(entry.first) != nullptr; });
  });

  std::uint32_t event_number = snapshot.first_event;
  for (const Event& event : snapshot.events) {
    if (event_number > epoch_.events_received + 1 || !description().covers(event))
      return Error{"an event is malformed"};
    if (event_number++ <= epoch_.events_received) continue;
    epoch_.events.push_back(event);
    ++epoch_.events_received;
  }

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
  auto decoded = wire::decode_delta(kept == worlds.end() ? nothing : *kept, snapshot.tick, snapshot.units);
  if (!decoded) return decoded.error();
  if (!description().covers(*decoded)) return Error{"a snapshot names something that the pack does not have"};
  worlds.push_back(*std::move(decoded));
  while (worlds.size() > wire::max_baselines || worlds.front().tick < snapshot.baseline) worlds.pop_front();
  return Done{};
}

Bytes Session::input_message(const wire::InputFrame& frame) {
  wire::InputFrame next = frame;
  next.pressed |= frame.held & ~std::exchange(epoch_.last_held, frame.held);
  if (const auto earlier = std::exchange(epoch_.held_back, std::nullopt)) next = wire::folded(*earlier, next);
  if (epoch_.unacknowledged.size() < wire::max_input_frames) {
    epoch_.unacknowledged.push_back(next);
  } else {
    epoch_.held_back = next;
  }
  return wire::encode(wire::Inputs{epoch_.welcome.epoch, epoch_.frames_acknowledged + 1, epoch_.unacknowledged,
                                   world().tick, epoch_.events_received});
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
