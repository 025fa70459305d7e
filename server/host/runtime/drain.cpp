#include "host/runtime/drain.hpp"

#include <spdlog/spdlog.h>

#include "host/failover/failover_thread.hpp"
#include "host/limits.hpp"

namespace riposte::host {

/// A Fleet's server is not started again, so what it leaves unfinished or has not posted is lost, unless a store has
/// it.
bool Drain::is_for_good() const { return context_.options.agones_port != 0 && context_.failover == nullptr; }

/// Whether other servers are taking its matches, or soon will be.
bool Drain::awaits_takers(net::Clock::time_point now) {
  const std::size_t matches = context_.registry.size();
  if (std::exchange(matches_left_, matches) != matches) takers_due_ = now + hand_over_patience;
  return context_.failover != nullptr && context_.failover->has_takers() && !is_cut_short_ && now < takers_due_;
}

void Drain::begin() {
  if (context_.failover != nullptr) context_.failover->post([](bucket::Failover& failover) { failover.drain(); });
  const int seconds = context_.options.drain_seconds;
  if (seconds > 0) spdlog::info("{} matches have {} s to finish", context_.registry.size(), seconds);
  deadline_ = net::Clock::now() + std::chrono::seconds(seconds);
  look();
}

void Drain::cut_short() {
  if (context_.registry.size() == 0) return loop_.stop();
  deadline_ = {};
  is_cut_short_ = true;
  look();
}

void Drain::end_matches() {
  has_ended_matches_ = true;
  deadline_ = net::Clock::now() + last_results_time;
  context_.result_writer.hurry();
  for (const std::shared_ptr<Runner>& runner : context_.registry.all()) {
    runner->ask([](match::Room& room, match::Output& output) {
      if (room.is_open()) room.end(match::Cause::shutdown, output);
      return true;
    });
  }
}

void Drain::look() {
  const net::Clock::time_point now = net::Clock::now();
  if (context_.registry.size() == 0 && !(is_for_good() && context_.result_writer.owes_results())) return loop_.stop();
  if (!awaits_takers(now) && now >= deadline_) {
    if (!is_for_good() || has_ended_matches_) return loop_.stop();
    end_matches();
  }
  const net::Clock::time_point next = now + std::chrono::milliseconds(100);
  timer_.at(deadline_ > now ? std::min(deadline_, next) : next, [this] { look(); });
}

}  // namespace riposte::host
