#pragma once

#include <functional>
#include <vector>

#include "bake/geometry.hpp"
#include "core/decimal.hpp"
#include "core/result.hpp"

namespace riposte::bake {

struct Key {
  Decimal time;
  Blade blade;  ///< Rounded to the four places that a table holds.
};

/// Where a blade is at each normalized time.
using Swing = std::function<Blade(double)>;

enum class Search : std::uint8_t {
  every_time,  ///< That a table can hold.
  quick,       ///< Only as many times as the swing's bends call for. It may take a few more keys.
};

/// The fewest keys, from time 0 to time 1, between which the simulation's blade stays within `tolerance` of the swing.
/// That is tested at the times that are searched, and at the `corners`, where the swing may turn sharply.
Result<std::vector<Key>> fit_keys(const Swing& swing, const std::vector<double>& corners,
                                  Search search = Search::every_time);

}  // namespace riposte::bake
