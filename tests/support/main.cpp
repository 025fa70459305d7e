#include <cstdlib>

#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

int main(int argc, char** argv) {
  // Property tests are seeded. Set RC_PARAMS to explore with other seeds.
  setenv("RC_PARAMS", "seed=1 max_success=3000", 0);
  // As in `serve`, the logger is made before any thread. TSan cannot see spdlog's own guard on its first use.
  spdlog::default_logger();
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
