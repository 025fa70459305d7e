#pragma once

#include <cstdint>

#include "core/ids.hpp"

namespace riposte {

/// The numbers are permanent: recordings and the protocol carry them.
enum class EventKind : std::uint8_t {
  state = 1,     ///< `unit` went from state `from` to state `subject`.
  cue = 2,       ///< `unit` fired the cue named `subject`.
  hit = 3,       ///< `unit` hit `other` for `amount` from state `subject`; `crit`.
  guard = 4,     ///< `other` guarded the attack that `unit` made from state `subject`.
  death = 5,     ///< `unit` was killed by `other`.
  respawn = 6,   ///< `unit` came back to life.
  overflow = 7,  ///< The Pool `subject` had no room for `amount` more.
};

enum class Pool : std::uint8_t { units = 0, touches = 1 };

/// Something that happened. The simulation emits it, and recordings and clients get it unchanged.
struct Event {
  Tick tick{};
  EventKind kind{};
  UnitId unit{};
  UnitId other{};
  std::uint32_t subject = 0;
  std::uint32_t from = 0;
  std::int64_t amount = 0;
  bool crit = false;

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace riposte
