#pragma once

#include <deque>

#include "predict/picture.hpp"

namespace riposte::predict {

/// Pairs predicted events with the server's, so that the game hears of each once however often its tick is run again.
class EventMatcher {
 public:
  /// Withdraws all that is outstanding, since ids and ticks start afresh.
  void start_epoch(int tick_rate);

  /// The ticks after a snapshot are about to be run again.
  void start_rerun();
  void add_predicted(const Event& event);

  void add_confirmed(const Event& event);
  /// The server has told of every event up to and of `tick`.
  void settle_through(Tick tick);

  std::optional<PredictedEvent> take();

 private:
  struct Outstanding {
    std::uint32_t id = 0;
    Event event;
    bool is_in_this_run = true;
  };

  std::vector<Outstanding>::iterator nearest(const Event& event, bool only_earlier_runs);
  void tell(std::uint32_t id, Verdict verdict, const Event& event);

  Ticks tolerance_ = 0;
  std::uint32_t last_id_ = 0;
  std::vector<Outstanding> outstanding_;
  std::deque<PredictedEvent> untaken_;
};

}  // namespace riposte::predict
