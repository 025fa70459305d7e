#include "host/runtime/match_registry.hpp"

#include <fmt/core.h>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"

namespace riposte::host {

double planned_load(const match::Match& match) {
  const sim::Definitions& definitions = match.content().definitions;
  std::size_t largest_wave = 0;
  for (const std::vector<sim::Squad>& wave : definitions.modes[match.world().mode].waves) {
    std::size_t size = 0;
    for (const sim::Squad& squad : wave) size += static_cast<std::size_t>(squad.count);
    largest_wave = std::max(largest_wave, size);
  }
  return planned_load(std::min(sim::max_units, match.world().units.size() + largest_wave), match.seats().size(),
                      definitions.tick_rate, match.hosting().snapshot_interval);
}

MatchRegistry::MatchRegistry(int workers, double cores, std::size_t most_matches, Services services)
    : workers_(static_cast<std::size_t>(workers)),
      cores_per_worker_(std::min(1.0, cores / workers)),
      most_matches_(most_matches),
      services_(services) {}

MatchRegistry::~MatchRegistry() {
  for (Worker& worker : workers_) worker.thread.stop();
}

std::size_t MatchRegistry::idlest() const {
  const net::Clock::time_point now = net::Clock::now();
  return static_cast<std::size_t>(
      std::ranges::min_element(workers_, {}, [&](const Worker& worker) { return worker.load.at(now); }) -
      workers_.begin());
}

double MatchRegistry::least_load() const { return workers_[idlest()].load.at(net::Clock::now()) / cores_per_worker_; }

std::optional<std::string> MatchRegistry::capacity_error(double load) const {
  const Worker& worker = workers_[idlest()];
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= most_matches_) return fmt::format("it has its limit of {} matches", most_matches_);
  const bool is_empty =
      std::ranges::none_of(entries_, [&](const auto& entry) { return entry.second.worker == &worker; });
  const double share = (worker.load.at(net::Clock::now()) + load) / cores_per_worker_;
  if (is_empty || share <= max_worker_load) return std::nullopt;
  return fmt::format("its least busy worker would be {:.0f}% busy, and the limit is {:.0f}%", share * 100,
                     max_worker_load * 100);
}

bool MatchRegistry::has_capacity() const {
  double total = 0;
  for (const Worker& worker : workers_) total += worker.load.planned();
  return !capacity_error(total / static_cast<double>(std::max<std::size_t>(1, size())));
}

std::shared_ptr<Runner> MatchRegistry::add(const std::string& id, std::unique_ptr<match::Room> room, double load) {
  Worker& worker = workers_[idlest()];
  worker.load.plan(load);
  auto runner = std::make_shared<Runner>(std::move(room), worker, services_, [this, id] { remove(id); });
  const std::scoped_lock lock(mutex_);
  entries_.emplace(id, Entry{runner, &worker, load});
  services_.metrics.matches.Increment();
  runner->start();
  return runner;
}

void MatchRegistry::remove(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  found->second.worker->load.plan(-found->second.load);
  entries_.erase(found);
  services_.metrics.matches.Decrement();
}

void MatchRegistry::add_practice(std::unique_ptr<match::Room> room) {
  const std::scoped_lock lock(mutex_);
  practice_ = std::make_shared<Runner>(std::move(room), workers_.back(), services_, [] {});
  practice_->start();
}

std::shared_ptr<Runner> MatchRegistry::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (is_practice_id(id)) return practice_;
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : found->second.runner;
}

std::vector<std::shared_ptr<Runner>> MatchRegistry::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Runner>> runners;
  runners.reserve(entries_.size() + 1);
  if (practice_) runners.push_back(practice_);
  for (const auto& entry : entries_) runners.push_back(entry.second.runner);
  return runners;
}

std::size_t MatchRegistry::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

void MatchRegistry::suspend_all() const {
  const std::vector<std::shared_ptr<Runner>> runners = all();
  std::vector<std::future<void>> suspensions;
  suspensions.reserve(runners.size());
  for (const std::shared_ptr<Runner>& runner : runners) suspensions.push_back(runner->suspend());
  for (const std::future<void>& suspension : suspensions) suspension.wait();
}

}  // namespace riposte::host
