#include "predict/predictor.hpp"

#include <cmath>

#include "predict/limits.hpp"
#include "wire/limits.hpp"

namespace riposte::predict {

Result<std::optional<Correction>> Predictor::correct(const wire::SnapshotReader& snapshot) {
  const Tick tick = snapshot.world().tick;
  const Tick reached =
      std::max(own_ == UnitId::none ? tick : world_.tick, frames_.empty() ? tick : frames_.back().tick);
  const bool was_predicted = own_ != UnitId::none && tick <= world_.tick;
  if (was_predicted) std::swap(guess_, guesses_.at(static_cast<std::size_t>(tick - base_ - 1)));
  if (auto restarted = restart(snapshot); !restarted) return restarted.error();
  if (own_ == UnitId::none) return std::optional<Correction>();

  const std::optional<wire::Own>& own = snapshot.own();
  const bool was_late = own && (std::exchange(frames_late_, own->frames_late) != own->frames_late || !had_frame_);
  had_frame_ = own && own->frame_applied == tick;
  Correction correction{
      .tick = tick,
      .field = was_predicted ? first_difference(guess_, *world_.find(own_), world_.units.size() > 1) : "",
      .was_input_late = was_late};
  correction.distance = run_again_to(reached);
  if (was_predicted && correction.field.empty() && correction.distance * Fixed::unit >= rounding_metres.raw)
    correction.field = "others";
  return correction.field.empty() ? std::nullopt : std::optional(std::move(correction));
}

Result<> Predictor::restart(const wire::SnapshotReader& snapshot) {
  own_ = UnitId::none;
  const std::optional<wire::Own>& own = snapshot.own();
  while (frames_.size() > 1 && (!own || frames_[1].tick <= own->frame_applied)) frames_.pop_front();
  if (!own || snapshot.owner_state() == nullptr || snapshot.header().waiting) return Done{};
  // The server may have used a frame from an earlier connection, or from before this predictor.
  const bool has_applied = !frames_.empty() && frames_.front().tick == own->frame_applied;
  last_entity_ = std::max(last_entity_, world_.last_entity);
  if (auto made = start_.make(snapshot, has_applied ? &frames_.front() : nullptr, definitions_, world_); !made)
    return made;
  world_.last_entity = last_entity_;
  own_ = own->unit;
  base_ = world_.tick;
  const sim::Input& current = world_.find(own_)->input;
  inputs_ = has_applied ? replicate::InputQueue(definitions_.tick_rate, current, frames_.front(), base_)
                        : replicate::InputQueue(definitions_.tick_rate, current);
  for (const wire::TickFrame& entry : frames_) {
    if (entry.tick > own->frame_applied) inputs_.push(entry);
  }
  return Done{};
}

/// After a restart. Returns how far that has moved the own unit.
double Predictor::run_again_to(Tick tick) {
  events_.start_rerun();
  painter_.start_correction();
  if (tick <= world_.tick) {
    painter_.note_before(world_);
    painter_.note_after(world_);
  }
  run_to(tick);
  const double moved = painter_.end_correction(own_);
  tell_events();
  return moved;
}

void Predictor::add_frames(std::span<const wire::TickFrame> frames, const wire::SnapshotReader& snapshot) {
  if (frames.empty()) return;
  frames_.insert(frames_.end(), frames.begin(), frames.end());
  while (frames_.size() > wire::max_waiting_frames) frames_.pop_front();
  if (own_ == UnitId::none) return;
  if (frames.front().tick <= world_.tick) {
    // Its tick has been run without it.
    const Tick reached = world_.tick;
    if (!restart(snapshot)) return;
    run_again_to(reached);
  } else {
    for (const wire::TickFrame& entry : frames) inputs_.push(entry);
  }
  run_to(frames.back().tick);
  tell_events();
}

bool Predictor::draw(double tick, const wire::SnapshotReader& snapshot, Picture& picture) {
  if (own_ == UnitId::none) return false;
  // The tick after the newest frame waits for its own, unless the game has stopped making them.
  const auto due = Tick{static_cast<std::uint32_t>(std::ceil(tick))};
  if (due - world_.tick > 1) run_to(due);
  tell_events();
  painter_.draw(world_, snapshot.world(), own_, tick, picture);
  picture.refused_buttons = refused_buttons_;
  if (const std::optional<wire::Own>& told = snapshot.own(); told && picture.own) {
    picture.own->frame_applied = told->frame_applied;
    picture.own->frames_late = told->frames_late;
  }
  return true;
}

void Predictor::run_to(Tick tick) {
  const Ticks most_rewind = world_.most_rewind(definitions_);
  // A snapshot can be far behind the frames only if the server's ticks have gone back.
  tick = std::min(tick, base_ + 2 * wire::max_lead_seconds * definitions_.tick_rate);
  while (world_.tick < tick) {
    const bool is_last = world_.tick + 1 == tick;
    if (is_last) painter_.note_before(world_);
    commands_.inputs.clear();
    if (const auto input = inputs_.next(world_.tick + 1, most_rewind)) commands_.inputs.push_back({own_, *input});
    for (const Event& event : stepper_.predict(world_, definitions_, commands_, own_)) {
      if (is_predictable(event.kind)) untold_.push_back(event);
    }
    const auto place = static_cast<std::size_t>(world_.tick - base_ - 1);
    guesses_.resize(std::max(guesses_.size(), place + 1));
    guesses_[place] = *world_.find(own_);
    if (!is_last) continue;
    painter_.note_after(world_);
    refused_buttons_ = stepper_.refused_buttons(world_, definitions_, *world_.find(own_));
  }
}

void Predictor::tell_events() {
  for (Event& event : untold_) {
    event.thing = painter_.shown_id(event.thing);
    if (is_contact(event.kind)) event.amount = 0;
    events_.add_predicted(event);
  }
  untold_.clear();
}

}  // namespace riposte::predict
