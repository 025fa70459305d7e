#pragma once

#include <array>
#include <cstdint>

#include "core/ids.hpp"

namespace riposte {

/// The numbers are permanent: recordings and the protocol carry them.
enum class EventKind : std::uint8_t {
  state = 1,     ///< `unit` went from state `from` to state `subject`.
  cue = 2,       ///< `unit` fired the cue named `subject`. `amount` is 1 if it set a switch, and -1 if it cleared one.
  hit = 3,       ///< `unit` hit `other` for `amount` from state `subject`; `crit`.
  guard = 4,     ///< Likewise, but `other` guarded it, and `amount` is the chip damage.
  death = 5,     ///< `unit` was killed by `other`, or by no one.
  respawn = 6,   ///< `unit` came back to life.
  overflow = 7,  ///< The Pool `subject` had no room for `amount` more.
  parry = 8,     ///< As `guard`, but `other` parried it.
  guard_break = 9,  ///< The guard of `unit` broke.
  start = 10,       ///< The countdown is over.
  wave = 11,        ///< Wave `amount` begins.
  spawn = 12,       ///< A wave brought `unit`, of the type `subject`.
  result = 13,      ///< The match is over. Team `amount` won, or with -1 it is a draw.
};

constexpr bool is_contact(EventKind kind) {
  return kind == EventKind::hit || kind == EventKind::guard || kind == EventKind::parry;
}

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
  // For a contact:
  std::uint32_t effect = 0;              ///< One more than the index of the hitbox's effect, or 0 for none.
  std::array<std::int32_t, 3> point{};   ///< In millimetres.
  std::array<std::int16_t, 3> normal{};  ///< Out of the victim's body, in thousandths.

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace riposte
