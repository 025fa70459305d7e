#pragma once

#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {

/// A fight in which `b` is too far off to matter.
class Solo : public testing::Test, public Fight {
 protected:
  Solo() { b.position = {0, 0, -100}; }
};

}  // namespace riposte::test
