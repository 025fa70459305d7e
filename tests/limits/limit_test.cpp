#include "limits/limit.hpp"

#include <gmock/gmock.h>

namespace riposte::test {

TEST_P(Limits, AreTakenAtTheirValueAndNotAtOneMore) {
  const Limit& limit = GetParam();
  EXPECT_EQ(limit.outcome(limit.most).substr(0, 500), "");
  EXPECT_THAT(limit.outcome(limit.most + 1).substr(0, 500), testing::HasSubstr(limit.says));
}

}  // namespace riposte::test
