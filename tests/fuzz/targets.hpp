#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pack/pack.hpp"

// What `./dev fuzz` runs. The tests run the same functions on their seeds, and on each input that ever broke one.

namespace riposte::test::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  const char* name;
  /// Says whether the input was taken as valid. It throws, or trips a sanitizer, if it finds a fault.
  bool (*run)(std::string_view input);
  /// Valid inputs to start from.
  Inputs (*seeds)();

  friend std::ostream& operator<<(std::ostream& out, const Target& target);
};

extern const Target client_messages, server_messages, frames, packets, recordings, saves, csv, xlsx, packs, formulas,
    levels, scenarios, admin, journals;

std::vector<Target> all_targets();

// Several messages or parts go in one input with a mark between them, which a mutation upsets less than it does
// lengths.

/// There is at least one.
Inputs pieces_of(std::string_view input);
std::string joined(const Inputs& pieces);

inline Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }
inline std::string text_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

/// A small pack that has most of the rules in it.
pack::Pack corners_pack();

/// Takes the first byte off `piece`, or gives 0.
std::uint8_t take_byte(std::string& piece);

}  // namespace riposte::test::fuzz
