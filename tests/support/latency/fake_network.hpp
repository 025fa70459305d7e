#pragma once

#include "client/interpolation.hpp"
#include "support/host/fake_match.hpp"
#include "support/latency/trial.hpp"

namespace riposte::test {

/// A round trip of `round_trip_ms` on average, give or take 20 ms, with 2% of packets lost if it is `udp`. One of 0 ms
/// can only be longer, and so is from 0 to 20 ms.
Weather rough_weather(int round_trip_ms, bool udp);

/// A trial on the seeded fake network. Every player predicts, but for that of `thin_seat`.
class FakeTrial {
 public:
  FakeTrial(Trial& trial, Weather weather, bool udp, std::uint64_t seed = 1, std::optional<std::size_t> thin_seat = {});
  FakeTrial(const FakeTrial&) = delete;
  FakeTrial& operator=(const FakeTrial&) = delete;
  ~FakeTrial() = default;

  void run(double seconds) { fake.run(static_cast<int>(seconds * 60)); }

  FakeMatch fake;
  std::vector<FakeClient*> clients;

 private:
  std::deque<client::History> histories_;
};

}  // namespace riposte::test
