#include "predict/client_core.hpp"

#include "predict/limits.hpp"
#include "predict/predictor.hpp"
#include "replicate/tables.hpp"

namespace riposte::predict {

Result<ClientContent> content_of_tables(ByteView message) {
  auto tables = replicate::read_tables(message);
  if (!tables) return tables.error();
  ClientContent content{std::make_shared<const wire::RecordReader>(std::move(tables->fields)), tables->tick_rate};
  if (tables->definitions) {
    content.definitions = std::make_shared<const sim::Definitions>(*std::move(tables->definitions));
  } else {
    content.fault = tables->definitions.error().message;
  }
  return content;
}

ClientCore::ClientCore() : matcher_(std::make_unique<EventMatcher>()) {}
ClientCore::ClientCore(ClientCore&&) noexcept = default;
ClientCore& ClientCore::operator=(ClientCore&&) noexcept = default;
ClientCore::~ClientCore() = default;

/// A fault in prediction ends prediction, and not the game. Where there are no exceptions it traps.
template <class Call>
void ClientCore::guarded(Call call) {
  if (!predictor_) return;
#ifdef __cpp_exceptions
  try {
    call();
  } catch (const std::logic_error& bug) {
    content_.fault = std::string("prediction has stopped, since this did not hold: ") + bug.what();
    stop_predicting();
  }
#else
  call();
#endif
}

void ClientCore::start_epoch(std::uint32_t epoch, ClientContent content) {
  predictor_.reset();
  epoch_ = epoch;
  content_ = std::move(content);
  snapshots_ = wire::SnapshotReader(content_.records, epoch, content_.definitions != nullptr);
  sender_ = wire::InputSender(std::max(1, content_.tick_rate));
  matcher_->start_epoch(content_.tick_rate);
  if (content_.definitions) predictor_ = std::make_unique<Predictor>(*content_.definitions, *matcher_);
}

void ClientCore::stop_predicting() {
  predictor_.reset();
  matcher_->start_epoch(content_.tick_rate);
}

Result<bool> ClientCore::receive(ByteView message, double now, std::vector<Event>& events) {
  auto is_newer = snapshots_.take(message);
  if (!is_newer) return is_newer;
  for (const Event& event : snapshots_.take_events()) {
    if (is_predictable(event.kind)) matcher_->add_confirmed(event);
    events.push_back(event);
  }
  if (*is_newer) {
    sender_.observe(snapshots_.header(), now);
    guarded([&] {
      auto correction = predictor_->correct(snapshots_);
      content_.fault = correction.error().message;
      if (!correction || !correction->has_value()) return;
      if (corrections_.size() == max_untaken) corrections_.pop_front();
      corrections_.push_back(std::move(*correction).value_or(Correction{}));
    });
  }
  matcher_->settle_through(snapshots_.events_through());
  return is_newer;
}

std::size_t ClientCore::update(const wire::InputFrame& controls, double now) {
  const std::span<const wire::TickFrame> frames = sender_.update(controls, now);
  guarded([&] { predictor_->add_frames(frames, snapshots_); });
  return frames.size();
}

Bytes ClientCore::inputs(double now, bool by_stream) {
  return sender_.message(
      {.epoch = epoch_, .snapshot_ack = snapshots_.world().tick, .event_ack = snapshots_.events_received()}, now,
      by_stream);
}

bool ClientCore::is_predicting() const { return predictor_ && predictor_->has_unit(); }

bool ClientCore::draw(double now, Picture& picture) {
  bool is_drawn = false;
  guarded([&] { is_drawn = predictor_->draw(sender_.tick_at(now), snapshots_, picture); });
  return is_drawn;
}

std::optional<Correction> ClientCore::take_correction() {
  if (corrections_.empty()) return std::nullopt;
  Correction first = std::move(corrections_.front());
  corrections_.pop_front();
  return first;
}

}  // namespace riposte::predict
