#include "bake/clips/fit.hpp"

#include <numbers>
#include <numeric>
#include <set>

#include "bake/limits.hpp"
#include "pack/limits.hpp"

namespace riposte::bake {
namespace {

constexpr auto last_step = static_cast<std::size_t>(Decimal::scale);
constexpr auto steps = static_cast<double>(Decimal::scale);
/// After this many times in a row that no key so far can reach, the search takes it that none can reach further.
constexpr std::size_t patience = 64;

Point rounded(const Point& point) {
  const auto round = [](double value) { return std::round(value * steps) / steps; };
  return {round(point.x), round(point.y), round(point.z)};
}

Point unit_or(const Point& vector, const Point& otherwise) {
  return length(vector) > 1e-9 ? vector * (1 / length(vector)) : otherwise;
}

/// What sim::Arc does, in floating point: it is tried many millions of times.
class Arc {
 public:
  Arc(const Blade& from, const Blade& to)
      : from_(from),
        to_(to),
        from_length_(length(from.tip - from.base)),
        to_length_(length(to.tip - to.base)),
        direction_(unit_or(from.tip - from.base, unit_or(to.tip - to.base, {0, 0, 1}))) {
    const Point end = unit_or(to.tip - to.base, direction_);
    const Point across = end - direction_ * dot(direction_, end);
    turn_ = std::atan2(length(across), dot(direction_, end));
    sideways_ = unit_or(across, unit_or(cross(direction_, {0, 1, 0}), {1, 0, 0}));
  }

  bool turns_too_far() const {
    static const double most = static_cast<double>(pack::max_turn_between_keys.to_decimal().raw) / steps;
    return turn_ * 180 / std::numbers::pi > most - 0.01;
  }

  Blade at(double share) const {
    const Point base = from_.base + (to_.base - from_.base) * share;
    const Point direction = direction_ * std::cos(turn_ * share) + sideways_ * std::sin(turn_ * share);
    return {base, base + direction * (from_length_ + (to_length_ - from_length_) * share)};
  }

 private:
  Blade from_;
  Blade to_;
  double from_length_;
  double to_length_;
  Point direction_;
  Point sideways_;
  double turn_ = 0;
};

struct Sample {
  double step = 0;  ///< Its time, in ten-thousandths.
  Blade blade;
};

double distance_between(const Blade& a, const Blade& b) {
  return std::max(length(a.base - b.base), length(a.tip - b.tip));
}

/// A candidate is a step that may have a key. They are named by their places in a list that runs from 0 to `last_step`.
class Fitter {
 public:
  Fitter(const Swing& swing, const std::vector<double>& corners, std::vector<std::size_t> candidates)
      : steps_(std::move(candidates)), last_(steps_.size() - 1) {
    for (const double time : corners) {
      const auto nearest = std::ranges::lower_bound(steps_, static_cast<std::size_t>(std::lround(time * steps)));
      corners_.push_back(static_cast<std::size_t>(nearest - steps_.begin()));
    }
    auto corner = corners.begin();
    for (const std::size_t step : steps_) {
      const double time = static_cast<double>(step) / steps;
      // One between two steps is enough, however dense a clip's keyframes are.
      if (corner != corners.end() && *corner < time) samples_.push_back({*corner * steps, swing(*corner)});
      corner = std::upper_bound(corner, corners.end(), time);
      places_.push_back(samples_.size());
      const Blade& blade = samples_.emplace_back(Sample{static_cast<double>(step), swing(time)}).blade;
      keys_.push_back({rounded(blade.base), rounded(blade.tip)});
    }
    // A blade that flips at once is given a step in which to get half way round.
    for (std::size_t each = 1; each <= last_; ++each) {
      const Arc flip(keys_[each - 1], keys_[each]);
      if (!flip.turns_too_far()) continue;
      const Blade half = flip.at(0.5);
      keys_[each - 1] = samples_[places_[each - 1]].blade = {rounded(half.base), rounded(half.tip)};
    }
  }

  bool is_finite() const {
    return std::ranges::all_of(keys_, [](const Blade& key) { return length(key.base) + length(key.tip) < 1e9; });
  }

  /// A search by breadth: each round finds every time that one more key can reach.
  std::vector<Key> fit() {
    const std::size_t unreached = last_ + 1;
    std::vector<std::size_t> came_from(last_ + 1, unreached);
    came_from[0] = 0;
    for (std::vector<std::size_t> reached{0}; came_from[last_] == unreached;) reached = extend(reached, came_from);
    std::vector<std::size_t> chosen{last_};
    while (chosen.back() > 0) chosen.push_back(came_from[chosen.back()]);
    std::ranges::reverse(chosen);
    for (std::size_t i = chosen.size() - 2; i > 0; --i) chosen[i] = on_corner(chosen[i - 1], chosen[i], chosen[i + 1]);
    std::vector<Key> keys;
    keys.reserve(chosen.size());
    for (const std::size_t each : chosen)
      keys.push_back({Decimal{static_cast<std::int64_t>(steps_[each])}, keys_[each]});
    return keys;
  }

 private:
  /// `starts` are the times that the last round reached, latest first. So is the result.
  std::vector<std::size_t> extend(const std::vector<std::size_t>& starts, std::vector<std::size_t>& came_from) {
    std::vector<std::size_t> reached;
    const auto reach = [&](std::size_t end) {
      const auto start = std::ranges::find_if(starts, [&](std::size_t each) { return holds(each, end); });
      if (start == starts.end()) return false;
      came_from[end] = *start;
      reached.push_back(end);
      return true;
    };
    if (reach(last_)) return reached;
    for (std::size_t end = starts.front() + 1, missed = 0; end < last_ && missed < patience; ++end)
      missed = reach(end) ? 0 : missed + 1;
    std::ranges::reverse(reached);
    return reached;
  }

  /// The search overshoots a corner by as much as it may. A key that can go back onto it is then exact.
  std::size_t on_corner(std::size_t before, std::size_t step, std::size_t after) {
    const auto next = std::ranges::upper_bound(corners_, step);
    const std::size_t corner = next == corners_.begin() ? 0 : next[-1];
    return corner > before && holds(before, corner) && holds(corner, after) ? corner : step;
  }

  /// Neighbours always do: nothing can be put between them.
  bool holds(std::size_t start, std::size_t end) {
    if (end == start + 1) return true;
    const Arc arc(keys_[start], keys_[end]);
    const auto strays = [&](std::size_t place) {
      const Sample& sample = samples_[place];
      const double share =
          (sample.step - static_cast<double>(steps_[start])) / static_cast<double>(steps_[end] - steps_[start]);
      return distance_between(arc.at(share), sample.blade) > tolerance;
    };
    const std::size_t first = places_[start];
    const std::size_t last = places_[end];
    // Most tries fail where the one before did, and the rest mostly fail on a coarse look.
    if (arc.turns_too_far() || (first < witness_ && witness_ < last && strays(witness_))) return false;
    for (const std::size_t stride : {(last - first) / 8 + 1, std::size_t{1}}) {
      for (std::size_t place = first + stride; place < last; place += stride) {
        if (!strays(place)) continue;
        witness_ = place;
        return false;
      }
    }
    return true;
  }

  std::vector<std::size_t> steps_;  ///< Of each candidate.
  std::size_t last_;
  std::vector<Sample> samples_;
  std::vector<std::size_t> places_;   ///< Of each candidate, among the samples.
  std::vector<Blade> keys_;           ///< What a key at each candidate would be.
  std::vector<std::size_t> corners_;  ///< The nearest candidate to each.
  std::size_t witness_ = 0;
};

/// Adds the steps after `from`, up to `to`, by halving until the swing is all but an arc between each and the next.
void add_halves(const Swing& swing, const Sample& from, const Sample& to, std::vector<std::size_t>& candidates) {
  // Each half strays a quarter as far as the whole, which is within the margin that `tolerance` leaves.
  constexpr double smooth = 0.0002;
  if (to.step - from.step > 1) {
    const double step = std::floor((from.step + to.step) / 2);
    const Sample middle{step, swing(step / steps)};
    const Arc arc(from.blade, to.blade);
    if (arc.turns_too_far() ||
        distance_between(arc.at((step - from.step) / (to.step - from.step)), middle.blade) > smooth) {
      add_halves(swing, from, middle, candidates);
      add_halves(swing, middle, to, candidates);
      return;
    }
    candidates.push_back(static_cast<std::size_t>(step));
  }
  candidates.push_back(static_cast<std::size_t>(to.step));
}

std::vector<std::size_t> candidates_for(const Swing& swing, const std::vector<double>& corners, Search search) {
  std::vector<std::size_t> candidates(search == Search::every_time ? last_step + 1 : 1);
  std::iota(candidates.begin(), candidates.end(), std::size_t{0});
  if (search == Search::every_time) return candidates;
  std::set<double> ends;
  for (int hundredth = 1; hundredth <= 100; ++hundredth) ends.insert(hundredth * steps / 100);
  for (const double time : corners) ends.insert({std::floor(time * steps), std::ceil(time * steps)});
  ends.erase(0.0);
  Sample from{0, swing(0)};
  for (const double step : ends) {
    const Sample to{step, swing(step / steps)};
    add_halves(swing, from, to, candidates);
    from = to;
  }
  return candidates;
}

}  // namespace

Result<std::vector<Key>> fit_keys(const Swing& swing, const std::vector<double>& corners, Search search) {
  Fitter fitter(swing, corners, candidates_for(swing, corners, search));
  if (!fitter.is_finite()) return Error{"is damaged: the clip puts the node nowhere, as a rotation of all zeros does"};
  return fitter.fit();
}

}  // namespace riposte::bake
