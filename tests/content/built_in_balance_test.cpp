#include <gtest/gtest.h>

#include "support/bulk.hpp"
#include "support/host/admin.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

TEST(TheBuiltInHeroes, AreEvenlyMatchedOnTheOpenFloorAndInTheCourtyard) {
  if (bulk_step > 1) GTEST_SKIP() << "fewer matches would say nothing";
  for (std::vector<std::string> arguments : {std::vector<std::string>{}, {"--arena", "courtyard"}}) {
    arguments.insert(arguments.begin(), {"balance", "--count", "400", "--json"});
    const Json report = Json::parse(riposte(arguments).out)["variants"][0];
    ASSERT_EQ(report["standings"].size(), 5U);
    for (const Json& hero : report["standings"]) EXPECT_NEAR(hero["win_rate"].get<double>(), 0.5, 0.1) << hero;
    for (const Json& duel : report["matchups"]) EXPECT_NEAR(duel["sides"][0]["win_rate"].get<double>(), 0.5, 0.25);
  }
}

}  // namespace
}  // namespace riposte::test
