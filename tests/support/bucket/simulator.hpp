#pragma once

#include <map>
#include <memory>
#include <set>

#include "bucket/failover.hpp"
#include "support/dice.hpp"

// The real failover protocol on several servers, with a fake store, fake matches and a fake clock. It throws as soon as
// one of the protocol's promises is broken.

namespace riposte::test {

class FailoverSimulator {
 public:
  using Duration = bucket::Milliseconds;

  FailoverSimulator(std::uint64_t seed, std::size_t servers);
  FailoverSimulator(const FailoverSimulator&) = delete;
  FailoverSimulator& operator=(const FailoverSimulator&) = delete;
  ~FailoverSimulator();

  void run(Duration time);
  /// Likewise, with a fault or a backend's request about once a second.
  void run_with_faults(Duration time);
  /// Mends every fault, and runs until all matches are over. It then checks what the store is left with.
  void settle();

  /// It has a tick every 100 ms, and ends after so many.
  void create(std::size_t server, const std::string& match, int ticks);
  /// It starts again after `down`, on its own disk or on an empty one.
  void crash(std::size_t server, Duration down, bool keeps_disk);
  void freeze(std::size_t server, Duration time);
  void cut_off(std::size_t server, Duration time);
  /// It starts again once it has handed its matches over.
  void drain(std::size_t server);
  void adopt(std::size_t server, const std::string& match);
  /// A server that is not awake never answers.
  void locate(std::size_t server, const std::string& match, std::function<void(bucket::Whereabouts)> done);

  /// As a lifecycle rule does.
  void delete_journals() {
    std::erase_if(objects_, [](const auto& object) { return object.first.starts_with("journals/"); });
  }

  /// The servers that are running it.
  std::vector<std::size_t> runners_of(const std::string& match) const;

  /// A planted fault: the store takes every create.
  bool ignores_conditions = false;
  /// Of every hundred requests, how many fail or are slow.
  int troubled_percent = 0;

  int adoptions = 0;
  int losses = 0;
  int most_ticks_undone = 0;
  Duration longest_pause{};  ///< Between two ticks of a match.

 private:
  class Server;
  friend Server;

  struct Match {
    int ticks = 0;
    bool is_promised = false;        ///< Its creation was answered for.
    std::string streamed;            ///< The longest start of its recording that a server has called stored.
    std::set<std::string> commands;  ///< Likewise answered for.
    std::set<std::string> results;   ///< That anyone has been told.
    bool is_posted = false;
    int last_tick = 0;
    bucket::Time last_ticked;
  };

  void at(Duration delay, std::function<void()> work) { events_.emplace(now_ + delay, std::move(work)); }
  bucket::Answer apply(const bucket::Request& request);
  void one_fault();
  void check_store_of(const std::string& id, const Match& match);

  Dice dice_;
  bucket::Time now_{std::chrono::hours(1)};
  std::multimap<bucket::Time, std::function<void()>> events_;
  std::map<std::string, std::string> objects_;
  std::map<std::string, Match> matches_;
  std::vector<std::unique_ptr<Server>> servers_;
  int names_ = 0;
};

}  // namespace riposte::test
