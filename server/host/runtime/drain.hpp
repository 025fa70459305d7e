#pragma once

#include "host/runtime/server_context.hpp"

namespace riposte::host {

/// Gives a server's matches their time to finish or to be handed over, and then stops its loop, on which all of this
/// runs.
class Drain {
 public:
  Drain(const ServerContext& context, net::Loop& loop) : context_(context), loop_(loop), timer_(loop) {}

  void begin();
  /// As if the time were up.
  void cut_short();
  void cancel() { timer_.cancel(); }

 private:
  bool is_for_good() const;
  bool awaits_takers(net::Clock::time_point now);
  void end_matches();
  void look();

  const ServerContext& context_;
  net::Loop& loop_;
  net::Timer timer_;
  net::Clock::time_point deadline_;
  net::Clock::time_point takers_due_;  ///< To take one more match.
  std::size_t matches_left_ = 0;
  bool is_cut_short_ = false;
  bool has_ended_matches_ = false;
};

}  // namespace riposte::host
