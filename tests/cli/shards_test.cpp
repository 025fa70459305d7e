#include <regex>
#include <sstream>

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "support/host/process.hpp"

namespace riposte::test {
namespace {

using testing::HasSubstr;

class Shards : public testing::Test {
 protected:
  static Finished with(std::vector<std::string> command, const std::vector<std::string>& more) {
    command.insert(command.end(), more.begin(), more.end());
    return riposte(command);
  }
  void run_all(const std::vector<std::string>& command) const {
    for (const char* shard : {"2/3", "0/3", "1/3"})
      ASSERT_EQ(with(command, {"--shard", shard, "--out", reports}).exit, 0);
  }

  TempFolder folder;
  std::string reports = folder / "reports";
  const std::vector<std::string> balance{
      "balance", "knight", "raider", "--count", "7", "--seconds", "20", "--sweep", "attributes[knight].hp=30,60",
      "--json"};
};

TEST_F(Shards, OfABalanceRunMergeIntoTheVeryReportOfOneProcess) {
  run_all(balance);
  const Finished merged = with(balance, {"--merge", reports});
  EXPECT_THAT(merged.out, HasSubstr("win_rate"));
  EXPECT_EQ(merged.out, riposte(balance).out);
  EXPECT_THAT(with(balance, {"--merge", reports, "--seed", "2"}).err, HasSubstr("has the shards of another run"));
  EXPECT_THAT(riposte({"replay", "verify", "--merge", reports}).err, HasSubstr("is not of `replay verify`"));
}

TEST_F(Shards, OfACorpusSucceedWhateverTheyFindAndLeaveTheVerdictToTheMerge) {
  std::filesystem::create_directory(folder / "corpus");
  for (const char* name : {"a.rpl", "b.rpl", "c.rpl", "d.rpl"})
    std::filesystem::copy(source_path("tests/golden/brawl.rpl"), folder / "corpus" / name);
  write_text(folder / "corpus/e.rpl", "damaged");
  const std::vector<std::string> verify{"replay", "verify", folder / "corpus", "--json"};
  run_all(verify);
  const Finished merged = riposte({"replay", "verify", "--merge", reports, "--json", "--junit", folder / "all.xml"});
  EXPECT_EQ(merged.exit, 2);
  EXPECT_EQ(merged.out, riposte(verify).out);
  EXPECT_THAT(read_text(folder / "all.xml"), HasSubstr(R"(tests="5")"));
}

TEST_F(Shards, OfTheJobsManifestMergeOnceEachIndexHasRun) {
  const std::string job = read_text(source_path("docker/jobs/verify.yaml"));
  std::smatch found;
  ASSERT_TRUE(std::regex_search(job, found, std::regex(R"(completions: (\d+)[^]*args:([^]*)envFrom)")));
  std::filesystem::create_directories(folder / "live/replays");
  std::filesystem::copy(source_path("tests/golden/brawl.rpl"), folder / "live/replays/a.rpl");
  const std::string words_in_job = replaced(replaced(found.str(2), "- ", ""), "s3://matches", folder.path().string());
  for (int index = 0; index < std::stoi(found[1]); ++index) {
    std::istringstream line(replaced(words_in_job, "$(JOB_COMPLETION_INDEX)", std::to_string(index)));
    ASSERT_EQ(riposte({std::istream_iterator<std::string>(line), {}}).exit, 0);
  }
  const Finished merged = riposte({"replay", "verify", "--merge", folder / "reports/nightly", "--json"});
  EXPECT_EQ(merged.exit, 0) << merged.err;
  EXPECT_THAT(merged.out, HasSubstr("a.rpl"));
}

TEST_F(Shards, AreNotMergedIfOneIsMissingChangedOrOfAnotherRun) {
  const std::vector<std::string> verify{"replay", "verify", source_path("tests/golden/brawl.rpl")};
  const auto fault = [&] { return riposte({"replay", "verify", "--merge", reports}).err; };
  run_all(verify);
  EXPECT_EQ(fault(), "");
  ASSERT_EQ(with(verify, {"--shard", "0/1", "--out", reports}).exit, 0);
  EXPECT_THAT(fault(), HasSubstr("is not of the same run"));
  const std::string whole = reports + "/shard-0-of-1.json";
  write_text(whole, replaced(read_text(whole), R"("same")", R"("differs")"));
  EXPECT_THAT(fault(), HasSubstr("has been changed"));
  std::filesystem::remove(whole);
  std::filesystem::remove(reports + "/shard-1-of-3.json");
  EXPECT_THAT(fault(), HasSubstr("lacks shard-1-of-3.json"));
  EXPECT_THAT(with(verify, {"--shard", "3/3"}).err, HasSubstr("an index from 0"));
}

}  // namespace
}  // namespace riposte::test
