#pragma once

#include <stdexcept>

namespace riposte {

/// A broken invariant: our fault, never the user's. Thrown, so that it ends one match and not the server.
class Bug : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Out of line, so that a check adds only a branch to its caller. It traps where there are no exceptions, as in
/// WebAssembly.
[[noreturn, gnu::cold, gnu::noinline]] inline void throw_bug([[maybe_unused]] const char* invariant) {
#ifdef __cpp_exceptions
  throw Bug(invariant);
#else
  __builtin_trap();
#endif
}

/// Asserts in every build type.
constexpr void ensure(bool holds, const char* invariant) {
  if (!holds) throw_bug(invariant);
}

}  // namespace riposte
