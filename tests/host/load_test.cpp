#include "host/runtime/load.hpp"

#include <gmock/gmock.h>

#include "support/host/admin.hpp"
#include "support/host/backstage.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;

TEST(Loads, AreWhatWasMeasuredAndWhatIsStillToCome) {
  host::Load load;
  const host::MatchLoad waiting{.to_come = 0.25};
  load.replace({}, waiting);
  EXPECT_DOUBLE_EQ(load.total(), 0.25);
  EXPECT_DOUBLE_EQ(load.total(0.25), 0.5);
  // Under way, it takes less than was planned, which leaves room for more.
  const host::MatchLoad playing{.measured = 0.125, .estimated = 0.25};
  load.replace(waiting, playing);
  EXPECT_DOUBLE_EQ(load.total(0.25), 0.375);
  load.replace(playing, {});
  EXPECT_DOUBLE_EQ(load.total(), 0);
}

TEST(Loads, ExpectMoreOfNewMatchesWhereTheOthersTakeMoreThanTheirEstimates) {
  host::Load load;
  load.replace({}, {.measured = 0.5, .estimated = 0.1});
  EXPECT_DOUBLE_EQ(load.total(0.1), 0.5 + 3 * 0.1);
}

TEST(LoadMeters, ReadOnceASecondAndFallMoreSlowlyThanTheyRise) {
  host::LoadMeter meter;
  net::Clock::time_point now{1h};
  EXPECT_FALSE(meter.add_tick(1s, now));
  const auto after_a_second_of = [&](net::Clock::duration work) {
    for (int tick = 1; tick < 100; ++tick) EXPECT_FALSE(meter.add_tick(work, now += 10ms));
    return meter.add_tick(work, now += 10ms).value_or(-1);
  };
  EXPECT_DOUBLE_EQ(after_a_second_of(2ms), 0.2);
  EXPECT_DOUBLE_EQ(after_a_second_of(6ms), 0.4);
  EXPECT_DOUBLE_EQ(after_a_second_of(2ms), 0.38);
}

/// Each tick keeps its thread busy for a fifth of the time, whatever its size would suggest.
class Costly : public match::HostedRoom {
 public:
  using HostedRoom::HostedRoom;
  void tick(match::Output& output) override {
    HostedRoom::tick(output);
    for (const auto until = host::thread_time() + std::chrono::nanoseconds(200ms) / 60; host::thread_time() < until;)
      continue;
  }
};

TEST(Admission, FollowsWhatAMatchTakesAndForgetsItOnceItIsOver) {
  Backstage stage;
  const auto runner = stage.registry.add("m", std::make_unique<Costly>(Backstage::match_called("m"), nullptr), 0.01);
  EXPECT_TRUE(eventually([&] { return stage.registry.capacity_error(0.55).has_value(); }));
  runner->suspend().get();
  EXPECT_NEAR(stage.registry.least_load(), 0, 1e-9);
}

}  // namespace
}  // namespace riposte::test
