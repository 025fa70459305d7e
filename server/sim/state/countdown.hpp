#pragma once

namespace riposte::sim {

/// Takes a tick off a timer that is running, and says whether that was its last.
template <class Timer>
constexpr bool runs_out(Timer& left) {
  if (left <= 0) return false;
  --left;
  return left == 0;
}

}  // namespace riposte::sim
