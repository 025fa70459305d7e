#include <gtest/gtest.h>

#include "fuzz/targets.hpp"
#include "support/bulk.hpp"
#include "support/dice.hpp"
#include "support/paths.hpp"
#include "support/recordings.hpp"

namespace riposte::test {
namespace {

class FuzzTargets : public testing::TestWithParam<fuzz::Target> {};

/// From a seed that is refused, fuzzing would get no further than the first check.
TEST_P(FuzzTargets, TakeTheirSeedsRefuseNonsenseAndSurviveWhatOnceBrokeThem) {
  const fuzz::Inputs seeds = GetParam().seeds();
  ASSERT_FALSE(seeds.empty());
  for (std::size_t i = 0; i < seeds.size(); ++i) EXPECT_TRUE(GetParam().run(seeds[i])) << "seed " << i;
  EXPECT_FALSE(GetParam().run("\2?\""));
  for (const std::filesystem::path& file : files_in(source_path("tests/fuzz/findings"))) {
    if (!file.filename().string().starts_with(GetParam().name + std::string("-"))) continue;
    EXPECT_NO_THROW(GetParam().run(read_text(file))) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTargets, testing::ValuesIn(fuzz::all_targets()));

/// By how many edits each has.
class ExtremePacks : public testing::TestWithParam<int> {};

TEST_P(ExtremePacks, ThatTheChecksAcceptPlayWithNoOverflowHangOrAssertion) {
  int accepted = 0;
  // The checks refuse about half, so a short run goes on until enough have been played.
  for (std::uint64_t seed = 1; seed <= bulk(60) || (seed <= 60 && std::cmp_less(accepted, bulk(20))); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed * 1000 + static_cast<std::uint64_t>(GetParam()));
    std::string input;
    for (int i = 0; i < 4 + 4 * GetParam(); ++i) input += dice.between<char>(0, 255);
    EXPECT_NO_THROW(accepted += fuzz::packs.run(input) ? 1 : 0);
  }
  EXPECT_GE(accepted, bulk(20));
}

INSTANTIATE_TEST_SUITE_P(Edits, ExtremePacks, testing::Values(10, 40, 120));

}  // namespace
}  // namespace riposte::test
