#include <gmock/gmock.h>

#include "support/sim/fight.hpp"

namespace riposte::test {
namespace {

using testing::ElementsAre;

TEST(HeldDirections, AreEighthsOfATurnFromTheFacing) {
  Fight fight;
  fight.a.yaw = 90;
  fight.b.position = {0, 0, 10};
  fight.tables.add("transitions",
                   "state=idle, trigger=press:attack, target=thrust, direction=forward back_left, priority=1");
  const auto state_for = [&](double x, double z) {
    return fight.copy().move(1, "a", x, z).press(1, "a", "attack").play().states("a").front();
  };
  EXPECT_EQ(state_for(1, 0), "1 thrust");
  EXPECT_EQ(state_for(1, 0.41), "1 thrust");
  EXPECT_EQ(state_for(1, 0.42), "1 slash");
  EXPECT_EQ(state_for(-1, 1), "1 thrust");
  EXPECT_EQ(state_for(-1, -1), "1 slash");
  EXPECT_EQ(state_for(0, 0), "1 slash");
}

TEST(HeldDirections, MayBeFromTheLock) {
  Fight fight;
  fight.a.yaw = 90;
  fight.tables.set("movesets", "id=sword", "lock_button=lock");
  fight.tables.add("transitions",
                   "state=idle, trigger=press:attack, target=thrust, direction=forward, relative_to=lock, priority=1");
  fight.move(5, "a", 0, 1).press(5, "a", "attack");
  EXPECT_EQ(fight.play().states("a").front(), "5 slash");
  EXPECT_EQ(fight.press(1, "a", "lock").play().states("a").front(), "5 thrust");
}

TEST(OwnBuffers, KeepAJustFrameToTwoTicksOrKeepAPressLonger) {
  const auto ticks_that_work = [](const std::string& buffer) {
    Fight fight;
    fight.b.position = {0, 0, 10};
    fight.seconds = 0.7;
    fight.tables.add("transitions",
                     "state=slash, trigger=press:skill, target=burst, opens=0.5, closes=0.5333, buffer=" + buffer);
    // This row's longer buffer must lengthen no other's.
    fight.tables.add("transitions", "state=recoil, trigger=press:skill, target=burst, buffer=0.4");
    fight.press(1, "a", "attack");
    std::vector<int> ticks;
    for (int tick = 15; tick < 36; ++tick) {
      if (fight.copy().press(tick, "a", "skill").play().states("a").size() > 1) ticks.push_back(tick);
    }
    return ticks;
  };
  EXPECT_THAT(ticks_that_work("0"), ElementsAre(31, 32));
  EXPECT_EQ(ticks_that_work("0.1").front(), 25);
  EXPECT_EQ(ticks_that_work("0.2").front(), 19);
}

}  // namespace

}  // namespace riposte::test
