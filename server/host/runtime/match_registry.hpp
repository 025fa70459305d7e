#pragma once

#include <deque>
#include <set>

#include "host/runtime/runner.hpp"

namespace riposte::host {

/// The worker threads, and the matches that run on them. Any thread may use it.
class MatchRegistry {
 public:
  /// `cores` is the processor time that the `workers` have among them.
  MatchRegistry(int workers, double cores, std::size_t most_matches, Services services);
  MatchRegistry(const MatchRegistry&) = delete;
  MatchRegistry& operator=(const MatchRegistry&) = delete;
  ~MatchRegistry();

  /// Why it cannot take on a match of this planned load, or nothing if it can. A worker with no match takes any.
  std::optional<std::string> capacity_error(double load) const;
  /// Whether it could take on one more match of the mean load of those that it has.
  bool has_capacity() const;
  /// The least of its workers' loads, as a share of what each has.
  double least_load() const;

  /// Lowers the number of matches that it takes on.
  void limit_matches(std::size_t most);

  /// Starts it on the least loaded worker, room or not; or if it is a crowd, on a thread of its own, with its load
  /// still counted on that worker. It is forgotten once it is over.
  std::shared_ptr<Runner> add(const std::string& id, std::unique_ptr<match::Room> room, double load,
                              const std::string& token_key = "");
  /// It stays for good, and answers to every practice match's id.
  void add_practice(std::unique_ptr<match::Room> room);

  /// Null if there is none.
  std::shared_ptr<Runner> find(const std::string& id) const;
  /// Its place among the workers, or 0 if there is no such match.
  std::size_t worker_of(const std::string& id) const;
  /// Empty if it has no such match, or that has no key.
  std::string token_key(const std::string& id) const;
  /// By id, with any practice first.
  std::vector<std::shared_ptr<Runner>> all() const;
  /// Without practice, and with those that are being resumed.
  std::size_t size() const;
  /// How many have left it so far.
  std::size_t ended() const { return ended_; }

  // A match is shown late by a room of its own for each delay. Those are not counted as matches.

  /// It is forgotten once it is idle.
  std::shared_ptr<Runner> add_delayed_view(const std::string& id, int delay, std::unique_ptr<match::Room> room);
  std::shared_ptr<Runner> find_delayed_view(const std::string& id, int delay) const;
  std::vector<std::shared_ptr<Runner>> delayed_views_of(const std::string& id) const;

  /// From when a match is suspended for another server, or lost to one, until nothing of it is left here.
  void set_leaving(const std::string& id, bool is_leaving);
  bool is_leaving(const std::string& id) const;

  // At the start, each match is read from its recording while the others already play. So is one that is adopted.

  void begin_resuming(const std::string& id);
  /// It has been added, or never will be.
  void end_resuming(const std::string& id);
  /// The server is stopping, so the rest are left for the next one.
  void abandon_resuming();
  /// Without practice.
  std::set<std::string> resuming() const;
  /// Calls `work` once that match is not being resumed, which is mostly at once; or never, if it is abandoned.
  void when_resumed(const std::string& id, std::function<void()> work);
  /// Waits for that. False if it is abandoned.
  bool wait_until_resumed(const std::string& id);

  /// Returns once each has been.
  void suspend_all() const;

 private:
  struct Entry {
    std::shared_ptr<Runner> runner;
    double load = 0;  ///< As planned.
    std::string token_key;
  };

  std::size_t idlest() const;
  void remove(const std::string& id, const Runner& idle);

  /// With the lock held.
  std::size_t count() const;

  OwnThreads own_threads_;  ///< What is left in a worker's loop may have a timer on one of these.
  std::deque<Worker> workers_;
  double cores_per_worker_;
  std::size_t most_matches_;
  Services services_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::shared_ptr<Runner> practice_;
  std::map<std::pair<std::string, int>, std::shared_ptr<Runner>> delayed_views_;
  std::set<std::string> leaving_;
  std::atomic<std::size_t> ended_ = 0;
  std::map<std::string, std::vector<std::function<void()>>> resuming_;  ///< With what waits for each.
  bool has_abandoned_resuming_ = false;
};

}  // namespace riposte::host
