#include "client/session.hpp"

#include <algorithm>
#include <utility>

#include "predict/client_core.hpp"
#include "wire/packed/kinds.hpp"

namespace riposte::client {

struct Session::Internals {
  /// The last that the server sent.
  struct HeldContent {
    std::uint64_t hash = 0;
    std::shared_ptr<const wire::Description> description;
    predict::ClientContent tables;
  };

  wire::PartJoiner parts;
  HeldContent content;
  predict::ClientCore core;
};

Session::Session() : internals_(std::make_unique<Internals>()) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

bool Session::is_predicting() const { return internals_->core.is_predicting(); }
void Session::stop_predicting() { internals_->core.stop_predicting(); }
const std::string& Session::prediction_fault() const { return internals_->core.fault(); }
const wire::VisibleWorld& Session::world() const { return internals_->core.snapshots().world(); }
const wire::Names& Session::names() const { return internals_->core.snapshots().names(); }
const std::optional<wire::Own>& Session::own() const { return internals_->core.snapshots().own(); }

bool Session::receive(ByteView message, Time now) {
  if (is_over()) return false;
  const auto whole = internals_->parts.take(message);
  if (!whole) fail(whole.error().message);
  if (!whole || !whole->has_value()) return false;
  const Result<bool> is_newer = take_whole(whole->value_or(ByteView{}), now);
  if (!is_newer) fail(is_newer.error().message);
  return is_newer && *is_newer;
}

Result<bool> Session::take_whole(ByteView message, Time now) {
  if (wire::packed_kind(message)) return take_packed(message, now);
  auto decoded = wire::decode_server_message(message);
  if (!decoded) return decoded.error();
  Result<> taken = Done{};
  if (auto* content = std::get_if<wire::Content>(&*decoded)) {
    taken = take_content(std::move(*content));
  } else if (auto* welcome = std::get_if<wire::Welcome>(&*decoded)) {
    taken = take_welcome(std::move(*welcome));
  } else if (const auto* roster = std::get_if<wire::Roster>(&*decoded)) {
    if (status_ != Status::playing || roster->epoch != epoch_.welcome.epoch) return false;
    for (const wire::Seat& seat : roster->seats) epoch_.seats[seat.seat] = seat;
  } else if (auto* custom = std::get_if<wire::CustomMessage>(&*decoded)) {
    constexpr std::size_t most_kept = 1024;
    if (messages_.size() == most_kept) messages_.pop_front();
    messages_.push_back(std::move(*custom));
  } else if (auto* timeline = std::get_if<wire::Timeline>(&*decoded)) {
    timeline_ = std::move(*timeline);
  } else if (const auto* playback = std::get_if<wire::Playback>(&*decoded)) {
    take_playback(*playback);
  } else {
    take_farewell(*decoded);
  }
  return taken ? Result<bool>(false) : taken.error();
}

Result<bool> Session::take_packed(ByteView message, Time now) {
  if (wire::packed_kind(message) == wire::PackedKind::tables) {
    auto tables = predict::content_of_tables(message);
    if (!tables) return tables.error();
    internals_->content.tables = *std::move(tables);
  }
  if (status_ != Status::playing) return false;
  const std::size_t had = epoch_.events.size();
  Result<bool> is_newer = internals_->core.receive(message, seconds_of(now), epoch_.events);
  if (!is_newer) return is_newer;
  const auto covers = [&](const auto& record) { return description().covers(record); };
  const std::optional<wire::Own>& self = own();
  if (!std::ranges::all_of(std::span(epoch_.events).subspan(had), covers) ||
      (*is_newer && (!covers(world()) || (self && !covers(*self))))) {
    // Nothing with an index that is out of range may reach the game.
    epoch_.events.resize(had);
    internals_->core.start_epoch(0, {});
    return Error{"a snapshot or an event names something that the pack does not have"};
  }
  if (*is_newer) {
    epoch_.clock.observe(internals_->core.snapshots().header(), now);
    epoch_.is_waiting = internals_->core.snapshots().header().waiting;
  }
  return is_newer;
}

Result<> Session::take_content(wire::Content content) {
  auto fields = wire::unpack_fields(content.fields);
  if (!fields) return fields.error();
  internals_->content = {content.hash,
                         std::make_shared<const wire::Description>(std::move(content.description)),
                         {std::make_shared<const wire::RecordReader>(*std::move(fields))}};
  return Done{};
}

Result<> Session::take_welcome(wire::Welcome welcome) {
  if (status_ == Status::playing && welcome.epoch <= epoch_.welcome.epoch) return Done{};
  if (!internals_->content.description || welcome.content != internals_->content.hash)
    return Error{"the welcome names content that was not sent"};
  predict::ClientContent tables = internals_->content.tables;
  tables.tick_rate = welcome.tick_rate;
  internals_->core.start_epoch(welcome.epoch, std::move(tables));
  const ServerClock clock(welcome.tick_rate, welcome.snapshot_interval);
  const bool is_waiting = welcome.waiting;
  epoch_ = {.welcome = std::move(welcome),
            .description = internals_->content.description,
            .clock = clock,
            .is_waiting = is_waiting};
  status_ = Status::playing;
  is_suspended_ = false;
  reason_.clear();
  return Done{};
}

void Session::take_playback(const wire::Playback& playback) {
  playback_ = playback;
  epoch_.is_waiting = !playback.playing;
  epoch_.clock.restart(static_cast<double>(std::max(1U, playback.speed)) / wire::normal_speed);
}

void Session::take_farewell(const wire::ServerMessage& message) {
  if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
    if (refusal->code == wire::ErrorCode::unavailable && (status_ == Status::reconnecting || has_token_))
      return come_back(refusal->message);
    error_code_ = refusal->code;
    end(Status::refused, refusal->message);
  } else if (const auto* goodbye = std::get_if<wire::Goodbye>(&message)) {
    is_suspended_ = goodbye->resumable && (has_token_ || !epoch_.welcome.token.empty());
    if (!is_suspended_) return end(Status::ended, goodbye->reason);
    new_address_ = goodbye->address;
    come_back(goodbye->reason);
  }
}

void Session::come_back(std::string reason) {
  internals_->parts.clear();
  if (status_ == Status::reconnecting) return;
  status_ = Status::reconnecting;
  reason_ = std::move(reason);
}

std::vector<wire::CustomMessage> Session::take_messages() {
  std::vector<wire::CustomMessage> taken(std::make_move_iterator(messages_.begin()),
                                         std::make_move_iterator(messages_.end()));
  messages_.clear();
  return taken;
}

void Session::tap(std::uint32_t buttons) {
  if (!epoch_.is_waiting && welcome().seat != 0) internals_->core.tap(buttons);
}

std::size_t Session::add_frame(wire::InputFrame frame, Time now) {
  if (epoch_.is_waiting || welcome().seat == 0) return 0;
  if (frame.view_tick == Tick{} && !is_predicting()) frame.view_tick = world().tick;
  return internals_->core.update(frame, seconds_of(now));
}

Bytes Session::inputs(Time now, bool by_stream) { return internals_->core.inputs(seconds_of(now), by_stream); }

Bytes Session::input_message(const wire::InputFrame& frame, Time now) {
  add_frame(frame, now);
  return inputs(now, true);
}

std::optional<Picture> Session::predicted_picture(Time now) {
  Picture picture;
  if (!internals_->core.draw(seconds_of(now), picture)) return std::nullopt;
  return picture;
}

std::vector<PredictedEvent> Session::take_predicted(Time now) {
  while (const std::optional<PredictedEvent> next = internals_->core.take_event()) epoch_.undrawn.push_back(*next);
  const auto is_drawn = [&](const PredictedEvent& next) {
    return is_predicting() || is_over() || next.verdict != Verdict::unforeseen ||
           number(next.event.tick) <= epoch_.clock.draw_tick(now);
  };
  const auto end = std::ranges::find_if_not(epoch_.undrawn, is_drawn);
  std::vector<PredictedEvent> taken(epoch_.undrawn.begin(), end);
  epoch_.undrawn.erase(epoch_.undrawn.begin(), end);
  return taken;
}

std::vector<Correction> Session::take_corrections() {
  std::vector<Correction> taken;
  while (std::optional<Correction> next = internals_->core.take_correction()) taken.push_back(*std::move(next));
  return taken;
}

void Session::interrupt(std::string reason) {
  if (epoch_.welcome.token.empty() && status_ != Status::reconnecting) return fail(std::move(reason));
  if (!is_over()) come_back(std::move(reason));
}

wire::Join Session::rejoin(wire::Join first) const {
  if (epoch_.welcome.token.empty()) return first;
  first.match = epoch_.welcome.match;
  first.token = epoch_.welcome.token;
  first.epoch = epoch_.welcome.epoch;
  // Content that no Welcome has named yet may lack its tables.
  first.content = internals_->content.hash == epoch_.welcome.content ? internals_->content.hash : 0;
  return first;
}

void Session::fail(std::string reason) { end(Status::failed, std::move(reason)); }

void Session::end(Status status, std::string reason) {
  if (is_over()) return;
  internals_->core.stop_predicting();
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
