#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "host/limits.hpp"
#include "replay/compare/verify.hpp"
#include "support/host/admin.hpp"
#include "support/host/backstage.hpp"
#include "support/host/fake_match.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(ContainerLimits, AreTheLeastOfAGroupAndThoseAboveItInEitherVersion) {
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

  put("pods/mine/memory.max", "max\n");
  EXPECT_EQ(host::memory_limit("0::/pods/mine\n", root.path()), 0);
  put("pods/memory.max", "268435456\n");
  EXPECT_EQ(host::memory_limit("0::/pods/mine\n", root.path()), 268'435'456);
  put("memory/docker/memory.limit_in_bytes", "1000\n");
  EXPECT_EQ(host::memory_limit("3:memory:/docker/1\n", root.path()), 1000);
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
  Backstage stage;
  const auto healthy = stage.add("healthy");
  stage.registry.add("doomed", std::make_unique<Doomed>(Backstage::match_called("doomed"), nullptr), 0);

  ASSERT_TRUE(eventually([&] { return stage.results->result_of("doomed").has_value(); }));
  EXPECT_THAT(stage.results->result_of("doomed").value_or(""), HasSubstr(R"("cause":"failed")"));
  EXPECT_EQ(replay::verify(stage.folder / "doomed.rpl").last_good_tick, Tick{20});
  EXPECT_TRUE(eventually([&] { return healthy->describe().get()["tick"] > 40; }));
  EXPECT_EQ(stage.registry.size(), 1U);
}

TEST(ResultWriters, OweAResultFromWhenItIsHandedInThoughTheDiskIsSlow) {
  Backstage stage;
  std::promise<void> disk;
  stage.recordings.then([slow = disk.get_future().share()] { slow.wait(); });
  EXPECT_FALSE(stage.result_writer.has_waiting());
  stage.result_writer.write_result({{.hosting = {"m"}}, match::Cause::failed}, [] {});
  EXPECT_TRUE(stage.result_writer.has_waiting());
  EXPECT_FALSE(stage.results->result_of("m").has_value());
  disk.set_value();
  EXPECT_TRUE(eventually([&] { return !stage.result_writer.has_waiting(); }));
  EXPECT_TRUE(stage.results->result_of("m").has_value());
}

/// A disk that keeps, in a power cut, only as much of a file as was synced, and only if its folder was too.
class PowerCuts : public testing::Test {
 protected:
  Result<> sync(const host::Paths& paths) {
    const std::scoped_lock lock(mutex);
    if (is_broken) return Error{"the disk is broken"};
    const std::filesystem::path file = stage.folder / "m.rpl";
    if (paths.contains(file)) synced = read_text(file);
    is_named |= !synced.empty() && paths.contains(stage.folder.path());
    return Done{};
  }
  std::optional<Tick> last_tick_left() {
    const std::scoped_lock lock(mutex);
    write_text(after / "m.rpl", is_named ? synced : "");
    return replay::verify(after / "m.rpl").last_good_tick;
  }

  std::mutex mutex;
  std::string synced;
  bool is_named = false;
  std::atomic<bool> is_broken = false;
  TempFolder after;
  Backstage stage{[this](const host::Paths& paths) { return sync(paths); }};
};

TEST_F(PowerCuts, LeaveAMatchThatWasAnsweredForAndThenItsLaterTicksUnasked) {
  stage.add("m");
  ASSERT_TRUE(stage.recordings.has_stored("m", patience()));
  EXPECT_TRUE(last_tick_left());
  EXPECT_TRUE(eventually([&] { return last_tick_left() > Tick{45}; }));
}

TEST_F(PowerCuts, LeaveEveryTickOfAMatchThatHasAResult) {
  const auto end = [](match::Room& room, match::Output& output) {
    room.end(match::Cause::ended, output);
    return room.match()->world().tick;
  };
  const Tick last = stage.add("m")->ask(end).get();
  ASSERT_TRUE(eventually([&] { return stage.results->result_of("m").has_value(); }));
  EXPECT_EQ(last_tick_left(), last);
}

TEST_F(PowerCuts, ThatASyncCannotGuardAgainstCountAsAFailingDisk) {
  is_broken = true;
  stage.add("m");
  EXPECT_FALSE(stage.recordings.has_stored("m", patience()));
  EXPECT_TRUE(stage.recordings.is_failing());
  is_broken = false;
  EXPECT_TRUE(eventually([&] { return !stage.recordings.is_failing(); }));
  EXPECT_TRUE(last_tick_left());
}

TEST(RecordingStores, MarkAGapOnlyOnceAFailingDiskHasLeftThemTooMuchToHold) {
  Backstage stage;
  // No recording can be made in its place.
  std::filesystem::create_directory(stage.folder / "m.rpl");
  const auto gaps_after_keyframe = [&](std::size_t bytes) {
    stage.recordings.submit({"m", {replay::BlockKind::ticks, Bytes(bytes), Tick{}}});
    stage.recordings.wait_until_written(patience());
    return stage.metrics.gaps.Value();
  };
  stage.recordings.submit({"m", {replay::BlockKind::header}});
  EXPECT_EQ(gaps_after_keyframe(host::max_archive_backlog_bytes), 0);
  EXPECT_EQ(gaps_after_keyframe(1), 0);
  EXPECT_EQ(gaps_after_keyframe(1), 1);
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

TEST_F(RecordingWriters, LoseNothingToAFailureThatOutlastsSeveralKeyframes) {
  ASSERT_TRUE(play(120));
  fill_disk();
  EXPECT_FALSE(play(1200));
  EXPECT_THAT(verdict(), HasSubstr("verifies to tick 120"));
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(120));
  EXPECT_THAT(verdict(), testing::AllOf(HasSubstr("verifies to tick 1440"), testing::Not(HasSubstr("lacks"))));
}

TEST_F(RecordingWriters, MarkOneGapHoweverOftenTheyMustLetGoAndGoOnFromAKeyframe) {
  ASSERT_TRUE(play(120));
  fill_disk();
  for (const int ticks : {240, 600}) {
    EXPECT_FALSE(play(ticks));
    writer.lose("the disk failed");
  }
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(480));
  EXPECT_THAT(verdict(), testing::AllOf(HasSubstr("verifies to tick 1440"),
                                        HasSubstr("lacks 1079 ticks from tick 121 (the disk failed)")));
  EXPECT_EQ(writer.gaps(), 1);
}

TEST_F(RecordingWriters, BeginLateOnADiskThatWasFullFromTheStart) {
  limit_to(0);
  EXPECT_FALSE(play(720));
  limit_to(RLIM_INFINITY);
  EXPECT_TRUE(play(12));
  EXPECT_THAT(verdict(), testing::AllOf(HasSubstr("verifies to tick 732"), testing::Not(HasSubstr("lacks"))));
}

TEST_F(RecordingWriters, WaitForAKeyframeAfterABlockIsLost) {
  ASSERT_TRUE(play(120));
  writer.lose("too slow");
  EXPECT_TRUE(play(600));
  EXPECT_THAT(verdict(), HasSubstr("lacks 479 ticks from tick 121 (too slow)"));
}

}  // namespace
}  // namespace riposte::test
