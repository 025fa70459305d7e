#pragma once

#include <gtest/gtest.h>

#include "support/sim/fight.hpp"

namespace riposte::test {

/// A fight in an arena that starts as an empty floor.
class InArena : public testing::Test, public Fight {
 protected:
  InArena() {
    tables.add("arenas", "id=test");
    more = R"("arena": "test")";
  }
  void build(const std::string& cells) { tables.add("solids", "arena=test, " + cells); }
};

}  // namespace riposte::test
