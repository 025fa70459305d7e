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

Directory::Directory(int workers, double cores, std::size_t most_matches, Services services)
    : lanes_(static_cast<std::size_t>(workers)),
      cores_per_lane_(std::min(1.0, cores / workers)),
      most_matches_(most_matches),
      services_(services) {}

Directory::~Directory() {
  for (Lane& lane : lanes_) lane.worker.stop();
}

std::size_t Directory::idlest() const {
  const net::Clock::time_point now = net::Clock::now();
  return static_cast<std::size_t>(
      std::ranges::min_element(lanes_, {}, [&](const Lane& lane) { return lane.load.at(now); }) - lanes_.begin());
}

double Directory::least_load() const { return lanes_[idlest()].load.at(net::Clock::now()) / cores_per_lane_; }

std::optional<std::string> Directory::lack_of_room(double load) const {
  const Lane& lane = lanes_[idlest()];
  const std::scoped_lock lock(mutex_);
  if (entries_.size() >= most_matches_) return fmt::format("it has its limit of {} matches", most_matches_);
  const bool is_empty = std::ranges::none_of(entries_, [&](const auto& entry) { return entry.second.lane == &lane; });
  const double share = (lane.load.at(net::Clock::now()) + load) / cores_per_lane_;
  if (is_empty || share <= max_worker_load) return std::nullopt;
  return fmt::format("its least busy worker would be {:.0f}% busy, and the limit is {:.0f}%", share * 100,
                     max_worker_load * 100);
}

bool Directory::has_room() const {
  double total = 0;
  for (const Lane& lane : lanes_) total += lane.load.planned();
  return !lack_of_room(total / static_cast<double>(std::max<std::size_t>(1, size())));
}

std::shared_ptr<Runner> Directory::add(const std::string& id, std::unique_ptr<match::Room> room, double load) {
  Lane& lane = lanes_[idlest()];
  lane.load.plan(load);
  auto runner = std::make_shared<Runner>(std::move(room), lane, services_, [this, id] { remove(id); });
  const std::scoped_lock lock(mutex_);
  entries_.emplace(id, Entry{runner, &lane, load});
  services_.metrics.matches.Increment();
  runner->start();
  return runner;
}

void Directory::remove(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end()) return;
  found->second.lane->load.plan(-found->second.load);
  entries_.erase(found);
  services_.metrics.matches.Decrement();
}

void Directory::add_practice(std::unique_ptr<match::Room> room) {
  const std::scoped_lock lock(mutex_);
  practice_ = std::make_shared<Runner>(std::move(room), lanes_.back(), services_, [] {});
  practice_->start();
}

std::shared_ptr<Runner> Directory::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (is_practice_id(id)) return practice_;
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : found->second.runner;
}

std::vector<std::shared_ptr<Runner>> Directory::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Runner>> runners;
  runners.reserve(entries_.size() + 1);
  if (practice_) runners.push_back(practice_);
  for (const auto& entry : entries_) runners.push_back(entry.second.runner);
  return runners;
}

std::size_t Directory::size() const {
  const std::scoped_lock lock(mutex_);
  return entries_.size();
}

void Directory::suspend_all() const {
  const std::vector<std::shared_ptr<Runner>> runners = all();
  std::vector<std::future<void>> suspensions;
  suspensions.reserve(runners.size());
  for (const std::shared_ptr<Runner>& runner : runners) suspensions.push_back(runner->suspend());
  for (const std::future<void>& suspension : suspensions) suspension.wait();
}

}  // namespace riposte::host
