#include "predict/event_matcher.hpp"

#include <cmath>
#include <tuple>

#include "predict/limits.hpp"

namespace riposte::predict {
namespace {

/// What makes two events the same to a player, whatever their ticks, places and damage. A shot makes one impact,
/// whatever it turns out to have met.
auto identity_of(const Event& e) {
  return std::tuple(e.kind, e.unit, e.kind == EventKind::impact ? UnitId::none : e.other, e.subject, e.projectile);
}

}  // namespace

void EventMatcher::start_epoch(int tick_rate) {
  for (const Outstanding& each : std::exchange(outstanding_, {})) tell(each.id, Verdict::withdrawn, each.event);
  tolerance_ = static_cast<Ticks>(std::lround(match_seconds * tick_rate));
}

void EventMatcher::start_rerun() {
  for (Outstanding& each : outstanding_) each.is_in_this_run = false;
}

void EventMatcher::add_predicted(const Event& event) {
  if (const auto known = nearest(event, true); known != outstanding_.end()) {
    known->event.tick = event.tick;
    known->is_in_this_run = true;
  } else if (outstanding_.size() < max_untaken) {
    outstanding_.push_back({++last_id_, event});
    tell(last_id_, Verdict::predicted, event);
  }
}

void EventMatcher::add_confirmed(const Event& event) {
  const auto known = nearest(event, false);
  if (known == outstanding_.end()) return tell(++last_id_, Verdict::unforeseen, event);
  tell(known->id, Verdict::confirmed, event);
  outstanding_.erase(known);
}

void EventMatcher::settle_through(Tick tick) {
  const auto is_overdue = [&](const Outstanding& each) { return tick - each.event.tick >= tolerance_; };
  for (const Outstanding& each : outstanding_) {
    if (is_overdue(each)) tell(each.id, Verdict::withdrawn, each.event);
  }
  std::erase_if(outstanding_, is_overdue);
}

std::optional<PredictedEvent> EventMatcher::take() {
  if (untaken_.empty()) return std::nullopt;
  const PredictedEvent first = untaken_.front();
  untaken_.pop_front();
  return first;
}

std::vector<EventMatcher::Outstanding>::iterator EventMatcher::nearest(const Event& event, bool only_earlier_runs) {
  auto best = outstanding_.end();
  std::int64_t least = std::int64_t{tolerance_} + 1;
  for (auto each = outstanding_.begin(); each != outstanding_.end(); ++each) {
    const std::int64_t apart = std::abs(each->event.tick - event.tick);
    if (apart >= least || (only_earlier_runs && each->is_in_this_run) || identity_of(each->event) != identity_of(event))
      continue;
    best = each;
    least = apart;
  }
  return best;
}

void EventMatcher::tell(std::uint32_t id, Verdict verdict, const Event& event) {
  if (untaken_.size() == max_untaken) untaken_.pop_front();
  untaken_.push_back({id, verdict, event});
}

}  // namespace riposte::predict
