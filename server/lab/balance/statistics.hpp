#pragma once

#include <cstdint>
#include <map>

#include "report/json.hpp"

namespace riposte::lab {

/// At 95% confidence.
struct Interval {
  double low = 0;
  double high = 0;
};

/// Wilson's, which holds up at rates near 0 and 1. `trials` must be above 0.
Interval rate_interval(std::int64_t successes, std::int64_t trials);
/// The same, from the rate itself.
Interval share_interval(double rate, double trials);

/// For the change in a rate between two runs on the same seeds, of which `gained` went from failure to success and
/// `lost` the other way. It is Agresti and Min's.
Interval change_interval(std::int64_t gained, std::int64_t lost, std::int64_t trials);

/// To four places.
double rounded(double value);

/// Lengths of time, in ticks.
class Times {
 public:
  void add(std::int64_t ticks) { ++counts_[ticks]; }

  /// `count`, and in seconds or null: `mean`, `p10`, `median` and `p90`, each the least time that so many are within.
  report::Json to_json(int tick_rate) const;

 private:
  std::map<std::int64_t, std::int64_t> counts_;
};

}  // namespace riposte::lab
