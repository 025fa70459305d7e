#include "host/failover/leave_store.hpp"

#include "host/limits.hpp"

namespace riposte::host {

std::vector<std::string> leave_store(FailoverThread& thread, ResultWriter& results, net::Loop& sockets) {
  using namespace std::chrono_literals;
  using Matches = std::vector<std::string>;
  const net::Clock::time_point deadline = net::Clock::now() + store_patience;
  results.wait_until_written(deadline);
  thread.post([](bucket::Failover& failover) { failover.release_all(); });
  const auto is_idle = [](const bucket::Failover& failover, const auto& answer) { answer(failover.is_idle()); };
  // Clients have their goodbyes meanwhile.
  while (net::Clock::now() < deadline && !thread.ask<bool>(store_patience, is_idle).value_or(true))
    sockets.run_for(10ms);
  const auto unsettled = [](const bucket::Failover& failover, const auto& answer) { answer(failover.unsettled()); };
  Matches unstored = thread.ask<Matches>(store_patience, unsettled).value_or(Matches{});
  thread.ask<bool>(1s,
                   [](bucket::Failover& failover, const auto& answer) { failover.leave([answer] { answer(true); }); });
  thread.stop();
  return unstored;
}

}  // namespace riposte::host
