#pragma once

#include "support/sim/casting.hpp"

namespace riposte::test {

/// A fight on a level that starts as a floor 40 m wide.
class OnLevel : public CastingTest {
 protected:
  OnLevel() { mesh.floor(20); }
};

}  // namespace riposte::test
