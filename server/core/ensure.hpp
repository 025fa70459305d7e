#pragma once

#include <stdexcept>

namespace riposte {

/// A broken invariant: our fault, never the user's. Thrown, so that it ends one match and not the server.
class Bug : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Asserts in every build type.
constexpr void ensure(bool holds, const char* invariant) {
  if (!holds) throw Bug(invariant);
}

}  // namespace riposte
