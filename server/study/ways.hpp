#pragma once

#include "pack/pack.hpp"
#include "sim/defs/moveset.hpp"
#include "study/ranges.hpp"

// Which rows of `transitions` can be taken from which state, at any tick rate and speed.

namespace riposte::study {

/// A row of `transitions`, as it stands in one state.
struct Way {
  const pack::Row* row = nullptr;
  sim::TriggerKind kind{};
  sim::Scope scope{};
  std::int32_t priority = 0;
  const pack::Row* target = nullptr;  ///< Null for `stay`.
  sim::Span window;                   ///< In ten-thousandths of the state.
  Ranges wins;                        ///< The part of that in which no other row is sure to come first.
  const pack::Row* beaten_by = nullptr;
};

/// Those that reach a row of `states`.
std::vector<Way> ways_from(const pack::Pack& pack, const pack::Row& state);

/// The row of `states` that `row` names in `column`, or null for a reserved word.
const pack::Row* state_in(const pack::Pack& pack, const pack::Row& row, std::string_view column);

}  // namespace riposte::study
