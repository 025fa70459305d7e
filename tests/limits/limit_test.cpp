#include "limits/limit.hpp"

#include <map>
#include <regex>
#include <set>

#include <gmock/gmock.h>

#include "support/paths.hpp"

namespace riposte::test {

TEST_P(Limits, AreTakenAtTheirValueAndNotAtOneMore) {
  const Limit& limit = GetParam();
  EXPECT_EQ(limit.outcome(limit.most).substr(0, 500), "");
  EXPECT_THAT(limit.outcome(limit.most + 1).substr(0, 500), testing::HasSubstr(limit.says));
}

namespace {

/// Those that take more than a row of `Limits` to try, each with its test.
const std::map<std::string, std::string> tried_elsewhere{
    {"max_connections", "Ports.KeepOneConnectionTooManyWaitingUntilAnotherCloses"},
    {"max_mailbox_messages", "Mailboxes.AreBoundedInMessagesAndInBytes"},
    {"max_mailbox_bytes", "Mailboxes.AreBoundedInMessagesAndInBytes"},
    {"max_statuses", "Chains.AUnitWithNoRoomForAnotherEffectKeepsThoseItHasAndItIsReported"},
    {"max_attachment_depth", "Holds.AndRidesMakeNoChainLongerThanTheLimit"},
    {"max_round_effects", "Chains.ThatBranchStopAtTheBoundOfARound"},
    {"max_projectiles", "Bullets.ThatFindThePoolFullAreNotMadeAndAreReported"},
    {"max_touches", "Crowds.ContactsPastThePoolAreCountedAndNotLostInSilence"},
    {"max_search_polygons", "Searches.ForAWayThatIsNotThereStopAtTheirLimit"},
    {"max_tick_polygons", "Searches.WaitForALaterTickOnlyOnceThisOnesAllowanceIsSpentAndNoOneIsStarved"},
    {"max_nav_squares", "NavMeshes.GrowCoarserRatherThanHaveTooManySquares"},
    {"max_sight_tests", "LineOfSight.ShowsWhatATickHasNoTimeToTestAndCountsIt"},
    {"max_bookmarks", "ReplayCursors.WindToAnyTickWithAllTheirBookmarksAndOnceTheyHaveThinnedThem"},
    {"max_spectators", "HostedRooms.AdmitOnlyToSeatsThatTheyHaveAndAtMost64Spectators"},
    {"max_stream_snapshot_bytes", "Snapshots.AreWholeUpToTheirTransportsSizeAndNeverOverIt"},
    {"max_datagram_message_bytes", "Messages.FitADatagramWithAsManyFramesAsOneIsGiven"},
    {"max_part_bytes", "Messages.GoInPartsOnlyWhenTheyAreLongAndComeTogetherAgain"},
    {"max_input_frames", "Messages.CarryAsManyInputFramesAsTheLimitAndNoMore"},
    {"max_webhook_attempts", "WebhookPauses.DoubleUpToFiveMinutesAndThenEnd"},
    {"max_answered_bytes", "AgonesReconcilers.RetireBeforeTheirAnnotationsOutgrowKubernetes"},
    {"max_watch_line_bytes", "UnderAgones.TheWatchOutlastsNonsenseAndABrokenConnection"},
    {"max_rule_work", "RuleWork.StopsRulesThatBranchOnceATicksAllowanceIsSpent"},
    {"max_table_rows", "Csv.TakesRowsUpToTheLimit"}};

/// Those of the `max_` constants in `source` that this program has no test to run for.
std::vector<std::string> untried_in(const std::string& source) {
  std::set<std::string> tests;
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      // A test with parameters is called Instance/Suite.Name/0.
      const std::string_view group =
          std::string_view(suite.name()).substr(std::string_view(suite.name()).find('/') + 1);
      const std::string_view name = std::string_view(test.name()).substr(0, std::string_view(test.name()).find('/'));
      tests.insert(group == "Limits" ? test.value_param() : fmt::format("{}.{}", group, name));
    }
  }
  std::vector<std::string> untried;
  static const std::regex constant(R"(inline constexpr \S+ (max_\w+))");
  for (std::sregex_token_iterator name(source.begin(), source.end(), constant, 1), end; name != end; ++name) {
    const auto elsewhere = tried_elsewhere.find(*name);
    if (!tests.contains(elsewhere == tried_elsewhere.end() ? name->str() : elsewhere->second)) untried.push_back(*name);
  }
  return untried;
}

TEST(EachLimit, HasATestThatRuns) {
  std::string headers;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("server"))) {
    if (entry.path().extension() == ".hpp") headers += read_text(entry.path());
  }
  EXPECT_THAT(headers, testing::HasSubstr("inline constexpr std::size_t max_units"));
  EXPECT_THAT(untried_in(headers + "inline constexpr int max_planted = 1;"), testing::ElementsAre("max_planted"));
}

}  // namespace
}  // namespace riposte::test
