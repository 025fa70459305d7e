#include "bake/fit.hpp"

#include <numbers>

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

class Fitter {
 public:
  Fitter(const Swing& swing, const std::vector<double>& corners) {
    for (const double time : corners) corners_.push_back(static_cast<std::size_t>(std::lround(time * steps)));
    auto corner = corners.begin();
    for (std::size_t step = 0; step <= last_step; ++step) {
      const double time = static_cast<double>(step) / steps;
      // One between two steps is enough, however dense a clip's keyframes are.
      if (corner != corners.end() && *corner < time) samples_.push_back({*corner * steps, swing(*corner)});
      corner = std::upper_bound(corner, corners.end(), time);
      places_.push_back(samples_.size());
      const Blade& blade = samples_.emplace_back(Sample{static_cast<double>(step), swing(time)}).blade;
      keys_.push_back({rounded(blade.base), rounded(blade.tip)});
    }
    // A blade that flips at once is given a step in which to get half way round.
    for (std::size_t step = 1; step <= last_step; ++step) {
      const Arc flip(keys_[step - 1], keys_[step]);
      if (!flip.turns_too_far()) continue;
      const Blade half = flip.at(0.5);
      keys_[step - 1] = samples_[places_[step - 1]].blade = {rounded(half.base), rounded(half.tip)};
    }
  }

  bool is_finite() const {
    return std::ranges::all_of(keys_, [](const Blade& key) { return length(key.base) + length(key.tip) < 1e9; });
  }

  /// A search by breadth: each round finds every time that one more key can reach.
  std::vector<Key> fit() {
    std::vector<std::size_t> came_from(last_step + 1, unreached);
    came_from[0] = 0;
    for (std::vector<std::size_t> reached{0}; came_from[last_step] == unreached;) reached = extend(reached, came_from);
    std::vector<std::size_t> chosen{last_step};
    while (chosen.back() > 0) chosen.push_back(came_from[chosen.back()]);
    std::ranges::reverse(chosen);
    for (std::size_t i = chosen.size() - 2; i > 0; --i) chosen[i] = on_corner(chosen[i - 1], chosen[i], chosen[i + 1]);
    std::vector<Key> keys;
    keys.reserve(chosen.size());
    for (const std::size_t step : chosen) keys.push_back({Decimal{static_cast<std::int64_t>(step)}, keys_[step]});
    return keys;
  }

 private:
  static constexpr std::size_t unreached = last_step + 1;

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
    if (reach(last_step)) return reached;
    for (std::size_t end = starts.front() + 1, missed = 0; end < last_step && missed < patience; ++end)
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

  /// Neighbouring steps always do: nothing can be put between them.
  bool holds(std::size_t start, std::size_t end) {
    if (end == start + 1) return true;
    const Arc arc(keys_[start], keys_[end]);
    const auto strays = [&](std::size_t place) {
      const Sample& sample = samples_[place];
      const Blade blade = arc.at((sample.step - static_cast<double>(start)) / static_cast<double>(end - start));
      return std::max(length(blade.base - sample.blade.base), length(blade.tip - sample.blade.tip)) > tolerance;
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

  std::vector<Sample> samples_;
  std::vector<std::size_t> places_;   ///< Of each step, among the samples.
  std::vector<Blade> keys_;           ///< What a key at each step would be.
  std::vector<std::size_t> corners_;  ///< The nearest step to each.
  std::size_t witness_ = 0;
};

}  // namespace

Result<std::vector<Key>> fit_keys(const Swing& swing, const std::vector<double>& corners) {
  Fitter fitter(swing, corners);
  if (!fitter.is_finite()) return Error{"is damaged: the clip puts the node nowhere, as a rotation of all zeros does"};
  return fitter.fit();
}

}  // namespace riposte::bake
