#pragma once

#include <deque>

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

  /// Starts it on the least loaded worker, room or not. It is forgotten once it is over.
  std::shared_ptr<Runner> add(const std::string& id, std::unique_ptr<match::Room> room, double load);
  /// It stays for good, and answers to every practice match's id.
  void add_practice(std::unique_ptr<match::Room> room);

  /// Null if there is none.
  std::shared_ptr<Runner> find(const std::string& id) const;
  /// By id, with any practice first.
  std::vector<std::shared_ptr<Runner>> all() const;
  /// Without practice.
  std::size_t size() const;

  /// Returns once each has been.
  void suspend_all() const;

 private:
  struct Entry {
    std::shared_ptr<Runner> runner;
    Worker* worker = nullptr;
    double load = 0;
  };

  std::size_t idlest() const;
  void remove(const std::string& id);

  std::deque<Worker> workers_;
  double cores_per_worker_;
  std::size_t most_matches_;
  Services services_;
  mutable std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::shared_ptr<Runner> practice_;
};

/// Of a match as it stands, with its mode's largest wave.
double planned_load(const match::Match& match);

}  // namespace riposte::host
