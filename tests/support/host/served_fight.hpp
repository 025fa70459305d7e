#pragma once

#include "lab/bot.hpp"
#include "support/host/fake_match.hpp"

namespace riposte::test {

/// A bot that never stands still: while it has nowhere to go, it circles its enemy.
wire::InputFrame restless(lab::Bot& bot, const client::Session& session);

/// Bots fight in every seat of a scenario, once, on a fake network. All that the server was sent is kept, so that its
/// side alone can be run again and measured.
class ServedFight {
 public:
  ServedFight(lab::Scenario scenario, match::Transport transport, Weather weather, int ticks);

  /// The server's side, from its start: no sockets, no cipher and no clients.
  class Run {
   public:
    explicit Run(const ServedFight& fight);

    /// Takes the next tick's messages, and runs it.
    void tick();
    const sim::World& world() const { return fake_.world(); }

   private:
    const ServedFight& fight_;
    FakeMatch fake_;
    std::size_t next_ = 0;
  };

  const lab::Scenario& scenario() const { return scenario_; }
  std::size_t ticks() const { return arrivals_.size(); }
  /// From tick 0.
  const std::vector<replay::TickRecord>& records() const { return records_; }
  /// The share of the living players that moved on a tick, on average.
  double moving() const { return moving_; }

 private:
  struct Arrival {
    match::ClientId client{};
    match::Transport transport{};
    std::size_t first_byte = 0;
    std::size_t size = 0;
  };

  std::vector<FakeClient*> join_all(FakeMatch& fake) const;

  lab::Scenario scenario_;
  match::Transport transport_;
  std::vector<std::vector<Arrival>> arrivals_;  ///< Before each tick.
  Bytes messages_;                              ///< Theirs, end to end.
  std::vector<replay::TickRecord> records_;
  double moving_ = 0;
};

}  // namespace riposte::test
