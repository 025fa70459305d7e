#include "host/runtime/load.hpp"

#include <cmath>

namespace riposte::host {
namespace {

using namespace std::chrono_literals;

/// A lone match pays for every wake-up of its worker, and so says little of what the next will cost. Measurements count
/// against the estimates only once they come to much more than this load.
constexpr double benefit_of_doubt = 0.1;

/// The shares of each new second that a reading takes on.
constexpr double rise_share = 0.5;
constexpr double fall_share = 0.1;

}  // namespace

double estimated_load(std::size_t units, std::size_t clients, int tick_rate, int snapshot_interval) {
  // In seconds. `./dev bench admission` holds these against what matches take.
  constexpr double per_tick = 10e-6;
  constexpr double per_unit = 6e-6;
  constexpr double per_input = 2e-6;
  constexpr double per_snapshot = 13e-6;
  constexpr double per_unit_shown = 0.12e-6;
  const auto crowd = static_cast<double>(units);
  return tick_rate *
         (per_tick + per_unit * crowd +
          static_cast<double>(clients) * (per_input + (per_snapshot + per_unit_shown * crowd) / snapshot_interval));
}

std::size_t crowd_of(const match::Match& match) {
  const sim::Definitions& definitions = match.content().definitions;
  std::size_t largest_wave = 0;
  for (const std::vector<sim::Squad>& wave : definitions.modes[match.world().mode].waves) {
    std::size_t size = 0;
    for (const sim::Squad& squad : wave) size += static_cast<std::size_t>(squad.count);
    largest_wave = std::max(largest_wave, size);
  }
  return std::min(sim::max_units, match.world().units.size() + largest_wave);
}

double planned_load(const match::Match& match) {
  return estimated_load(crowd_of(match), match.seats().size(), match.content().definitions.tick_rate,
                        match.hosting().snapshot_interval);
}

void Load::replace(const MatchLoad& before, const MatchLoad& now) {
  const std::scoped_lock lock(mutex_);
  sum_ = {sum_.measured + now.measured - before.measured, sum_.to_come + now.to_come - before.to_come,
          sum_.estimated + now.estimated - before.estimated};
}

double Load::total(double more) const {
  const std::scoped_lock lock(mutex_);
  const double slowness = std::max(1.0, (sum_.measured + benefit_of_doubt) / (sum_.estimated + benefit_of_doubt));
  return std::max(0.0, sum_.measured + (sum_.to_come + more) * slowness);
}

std::optional<double> LoadMeter::add_tick(net::Clock::duration work, net::Clock::time_point now) {
  // The first tick's time only marks the start.
  if (!since_) {
    since_ = now;
    return std::nullopt;
  }
  work_ += work;
  if (now - *since_ < 1s) return std::nullopt;
  const double share = std::chrono::duration<double>(std::exchange(work_, {})) / (now - *since_);
  since_ = now;
  const double last = reading_.value_or(share);
  return reading_ = std::lerp(last, share, share > last ? rise_share : fall_share);
}

}  // namespace riposte::host
