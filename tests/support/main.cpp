#include <cstdlib>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
  // Property tests are seeded. Set RC_PARAMS to explore with other seeds.
  setenv("RC_PARAMS", "seed=1 max_success=3000", 0);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
