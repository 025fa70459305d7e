#pragma once

#include <mutex>
#include <optional>

#include "match/match.hpp"
#include "net/loop.hpp"

// How much of a worker is spoken for. A load is a share of one core.

namespace riposte::host {

/// What a match of that size takes on the machine of docs/reference/performance.md, while all of its players fight.
double estimated_load(std::size_t units, std::size_t clients, int tick_rate, int snapshot_interval);

/// Its units, with its mode's largest wave.
std::size_t crowd_of(const match::Match& match);

/// The estimate for a match with that crowd, and a client in every seat.
double planned_load(const match::Match& match);

/// What one match adds to its worker's load, or the sum of several.
struct MatchLoad {
  double measured = 0;
  /// The estimate for what is still to come: the whole match until it is under way, and then its absent players and its
  /// later waves.
  double to_come = 0;
  /// The estimate for what was measured.
  double estimated = 0;
};

/// One worker's load. Any thread may use it.
class Load {
 public:
  void replace(const MatchLoad& before, const MatchLoad& now);

  /// What is measured, and what is still to come. `more` is the estimate for a further match. If the worker's matches
  /// have taken more than their estimates, as on a slower machine, then so will what is to come.
  double total(double more = 0) const;

 private:
  mutable std::mutex mutex_;
  MatchLoad sum_;
};

/// Measures one match's load, over a second at a time.
class LoadMeter {
 public:
  /// Gives a reading if this tick completes one. It follows a rise at once, and a fall over some seconds, since a
  /// fight that has flared up once will do so again.
  std::optional<double> add_tick(net::Clock::duration work, net::Clock::time_point now);

 private:
  std::optional<net::Clock::time_point> since_;
  net::Clock::duration work_{};
  std::optional<double> reading_;
};

}  // namespace riposte::host
