#pragma once

#include <algorithm>
#include <vector>

#include "sim/defs/time.hpp"

namespace riposte::study {

/// Whole numbers, as spans that are in order and neither overlap nor touch.
using Ranges = std::vector<sim::Span>;

/// From spans in any order.
inline Ranges joined(Ranges spans) {
  std::ranges::sort(spans, {}, &sim::Span::first);
  Ranges ranges;
  for (const sim::Span& span : spans) {
    if (ranges.empty() || span.first > ranges.back().last + 1) ranges.push_back(span);
    ranges.back().last = std::max(ranges.back().last, span.last);
  }
  return ranges;
}

inline Ranges without(const Ranges& ranges, const Ranges& cuts) {
  Ranges left;
  auto cut = cuts.begin();
  for (sim::Span span : ranges) {
    while (cut != cuts.end() && cut->last < span.first) ++cut;
    for (auto each = cut; each != cuts.end() && each->first <= span.last; ++each) {
      if (each->first > span.first) left.push_back({span.first, each->first - 1});
      span.first = each->last + 1;
    }
    if (span.first <= span.last) left.push_back(span);
  }
  return left;
}

}  // namespace riposte::study
