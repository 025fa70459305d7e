#include <gmock/gmock.h>

#include "support/fbx.hpp"
#include "support/host/ulimit.hpp"
#include "support/paths.hpp"

// A command that runs out of memory says so, and does not blame the file.

namespace riposte::test {
namespace {

using testing::HasSubstr;

class OutOfMemory : public testing::Test {
 protected:
  void SetUp() override {
#if defined(RIPOSTE_ASAN) || defined(RIPOSTE_TSAN)
    GTEST_SKIP() << "A sanitizer cannot start under a cap on memory.";
#endif
  }

  static Finished in_32_mib(const Lines& arguments) { return riposte_under("ulimit -d 32768", arguments); }

  TempFolder folder;
};

TEST_F(OutOfMemory, IsSaidOfAScenario) {
  const std::string scenario = folder / "large.json";
  write_text(scenario, "{}" + std::string(40'000'000, ' '));
  const Finished run = in_32_mib({"run", scenario, "--content", source_path("tests/packs/duel")});
  EXPECT_EQ(run.exit, 2);
  EXPECT_THAT(run.err, HasSubstr("needs more memory"));
}

TEST_F(OutOfMemory, IsSaidOfAnFbxFile) {
  std::string text = fbx_header() + "Objects:  {\n";
  for (int line = 0; line < 500'000; ++line) text += "A: 1,2,3\n";
  const std::string model = folder / "large.fbx";
  write_text(model, text + "}\n");
  const Finished level = in_32_mib({"content", "level", model, "--arena", "keep"});
  EXPECT_EQ(level.exit, 2);
  EXPECT_THAT(level.err, HasSubstr("needs more memory to read"));
}

}  // namespace
}  // namespace riposte::test
