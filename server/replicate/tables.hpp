#pragma once

#include "sim/defs/definitions.hpp"
#include "wire/packed/records.hpp"

// The Tables message: all that a predictor needs of a match's content.

namespace riposte::replicate {

Bytes tables_message(const sim::Definitions& definitions, sim::ArenaIndex arena);

struct Tables {
  int tick_rate = 0;
  wire::FieldTable fields;
  /// The match's arena is the last. A predictor of another release than the server can still read snapshots and make
  /// inputs, but has only an error here.
  Result<sim::Definitions> definitions = Error{};
};

/// Any bytes are safe.
Result<Tables> read_tables(ByteView message);

}  // namespace riposte::replicate
