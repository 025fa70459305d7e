#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "host/runtime/match_registry.hpp"
#include "replay/compare/verify.hpp"
#include "support/host/admin.hpp"
#include "support/host/fake_match.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(CpuQuotas, AreTheLeastOfAGroupAndThoseAboveItInEitherVersion) {
  const TempFolder root;
  const auto put = [&](const std::string& file, const char* text) {
    std::filesystem::create_directories((root / file).parent_path());
    write_text(root / file, text);
  };
  EXPECT_EQ(host::cpu_quota("0::/\n", root.path()), 0);
  put("pods/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(host::cpu_quota("0::/pods/mine\n", root.path()), 0);
  put("cpu.max", "400000 100000\n");
  put("pods/cpu.max", "150000 100000\n");
  EXPECT_EQ(host::cpu_quota("0::/pods/mine\n", root.path()), 1.5);
  EXPECT_EQ(host::cpu_quota("0::/\n", root.path()), 4);

  put("cpu/cpu.cfs_period_us", "100000\n");
  put("cpu/cpu.cfs_quota_us", "-1\n");
  const std::string version_1 = "5:cpuset:/docker/1\n4:cpu,cpuacct:/docker/1\n";
  EXPECT_EQ(host::cpu_quota(version_1, root.path()), 0);
  put("cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(host::cpu_quota(version_1, root.path()), 0.5);
}

TEST(Loads, AreWhatIsPlannedOrWhatWasLatelyMeasuredWhicheverIsMore) {
  host::Load load;
  net::Clock::time_point now{1h};
  load.plan(0.25);
  EXPECT_EQ(load.at(now), 0.25);
  for (int tick = 0; tick < 300; ++tick) load.add_work(8ms, now += 10ms);
  EXPECT_DOUBLE_EQ(load.at(now), 0.8);
  EXPECT_EQ(load.at(now + 5s), 0.25);
}

std::unique_ptr<match::Match> match_called(const std::string& id) {
  const lab::Scenario scenario = Fight().scenario();
  return std::make_unique<match::Match>(replay::Checkpoint{.content = scenario.content, .hosting = {id}},
                                        scenario.commands.at(Tick{}).spawns);
}

class Doomed : public match::HostedRoom {
 public:
  using HostedRoom::HostedRoom;
  void tick(match::Output& output) override {
    HostedRoom::tick(output);
    ensure(match() == nullptr || match()->world().tick < Tick{20}, "a planted fault is not reached");
  }
};

TEST(Workers, EndOnlyTheMatchThatFailsAndKeepItsRecordingAndAResult) {
  const TempFolder folder;
  host::Metrics metrics;
  const auto results = *store::Results::open(folder / "results.db");
  host::RecordingStore recordings(folder.path(), metrics);
  host::ResultWriter result_writer(*results, recordings, metrics, std::nullopt);
  host::MatchRegistry registry(1, 1, 10, {recordings, result_writer, metrics});
  const auto healthy =
      registry.add("healthy", std::make_unique<match::HostedRoom>(match_called("healthy"), nullptr), 0);
  registry.add("doomed", std::make_unique<Doomed>(match_called("doomed"), nullptr), 0);

  ASSERT_TRUE(eventually([&] { return results->result_of("doomed").has_value(); }));
  EXPECT_THAT(results->result_of("doomed").value_or(""), HasSubstr(R"("cause":"failed")"));
  EXPECT_EQ(replay::verify(folder / "doomed.rpl").last_good_tick, Tick{20});
  EXPECT_TRUE(eventually([&] {
    return healthy->ask([](const match::Room& room, match::Output&) { return room.match()->world().tick; }).get() >
           Tick{40};
  }));
  EXPECT_EQ(registry.size(), 1U);
  registry.suspend_all();
  result_writer.finish();
  recordings.finish();
}

TEST(ResultWriters, OweAResultFromWhenItIsHandedInThoughTheDiskIsSlow) {
  const TempFolder folder;
  host::Metrics metrics;
  const auto results = *store::Results::open(folder / "results.db");
  host::RecordingStore recordings(folder.path(), metrics);
  host::ResultWriter result_writer(*results, recordings, metrics, std::nullopt);
  std::promise<void> disk;
  recordings.then([slow = disk.get_future().share()] { slow.wait(); });
  EXPECT_FALSE(result_writer.has_waiting());
  result_writer.write_result({{.hosting = {"m"}}, match::Cause::failed}, [] {});
  EXPECT_TRUE(result_writer.has_waiting());
  EXPECT_FALSE(results->result_of("m").has_value());
  disk.set_value();
  EXPECT_TRUE(eventually([&] { return !result_writer.has_waiting(); }));
  EXPECT_TRUE(results->result_of("m").has_value());
  result_writer.finish();
  recordings.finish();
}

/// A journal that is given a match's blocks, on a disk that can be made full.
class RecordingWriters : public testing::Test {
 protected:
  RecordingWriters() { static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); }
  void TearDown() override { limit_to(RLIM_INFINITY); }

  static void limit_to(rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  /// Part of the next block still fits.
  void fill_disk() const { limit_to(std::filesystem::file_size(writer.path()) + 5); }
  bool play(int ticks) {
    bool is_written = true;
    for (int i = 0; i < ticks; ++i) {
      fake.run();
      for (replay::Block& block : std::exchange(fake.blocks, {})) {
        writer.add(std::move(block));
        is_written = static_cast<bool>(writer.write(compressor));
      }
    }
    return is_written;
  }
  std::string verdict() const { return replay::verify(writer.path()).message; }

  TempFolder folder;
  FakeMatch fake{Fight().scenario(), {}};
  replay::Compressor compressor;
  host::RecordingWriter writer{folder / "m.rpl"};
};

TEST_F(RecordingWriters, LoseNothingToAFailureThatEndsBeforeTheNextKeyframe) {
  ASSERT_TRUE(play(120));
  fill_disk();
  EXPECT_FALSE(play(240));
  EXPECT_THAT(verdict(), HasSubstr("verifies to tick 120"));
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(120));
  EXPECT_THAT(verdict(), testing::AllOf(HasSubstr("verifies to tick 480"), testing::Not(HasSubstr("lacks"))));
}

TEST_F(RecordingWriters, MarkOneGapForALongFailureAndGoOnFromAKeyframe) {
  ASSERT_TRUE(play(120));
  fill_disk();
  EXPECT_FALSE(play(1200));
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(120));
  EXPECT_THAT(verdict(), testing::AllOf(HasSubstr("verifies to tick 1440"),
                                        HasSubstr("lacks 1079 ticks from tick 121 (the disk failed)")));
  EXPECT_EQ(writer.gaps(), 1);
}

TEST_F(RecordingWriters, BeginLateOnADiskThatWasFullFromTheStart) {
  limit_to(0);
  EXPECT_FALSE(play(720));
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(12));
  EXPECT_THAT(verdict(), HasSubstr("lacks 600 ticks from tick 0"));
}

TEST_F(RecordingWriters, WaitForAKeyframeAfterABlockIsLost) {
  ASSERT_TRUE(play(120));
  writer.lose("too slow");
  EXPECT_TRUE(play(600));
  EXPECT_THAT(verdict(), HasSubstr("lacks 479 ticks from tick 121 (too slow)"));
}

}  // namespace
}  // namespace riposte::test
