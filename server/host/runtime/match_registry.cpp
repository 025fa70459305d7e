#include "host/runtime/match_registry.hpp"

#include <fmt/core.h>

#include "host/auth/tokens.hpp"
#include "host/limits.hpp"

namespace riposte::host {
namespace {

std::string resuming_key(const std::string& id) { return is_practice_id(id) ? "practice" : id; }

}  // namespace

MatchRegistry::MatchRegistry(int workers, double cores, std::size_t most_matches, Services services)
    : workers_(static_cast<std::size_t>(workers)),
      cores_per_worker_(std::min(1.0, cores / workers)),
      most_matches_(most_matches),
      services_(services) {}

MatchRegistry::~MatchRegistry() {
  for (Worker& worker : workers_) worker.thread.stop();
  own_threads_.stop();
}

std::size_t MatchRegistry::idlest() const {
  return static_cast<std::size_t>(
      std::ranges::min_element(workers_, {}, [&](const Worker& worker) { return worker.load.total(); }) -
      workers_.begin());
}

double MatchRegistry::least_load() const { return workers_[idlest()].load.total() / cores_per_worker_; }

std::optional<std::string> MatchRegistry::capacity_error(double load) const {
  const Worker& worker = workers_[idlest()];
  const std::scoped_lock lock(mutex_);
  if (count() >= most_matches_) return fmt::format("it has its limit of {} matches", most_matches_);
  const bool is_empty =
      std::ranges::none_of(entries_, [&](const auto& entry) { return &entry.second.runner->worker() == &worker; });
  const double share = worker.load.total(load) / cores_per_worker_;
  if (is_empty || share <= max_worker_load) return std::nullopt;
  return fmt::format("its least busy worker would be {:.0f}% busy, and the limit is {:.0f}%", share * 100,
                     max_worker_load * 100);
}

bool MatchRegistry::has_capacity() const {
  std::unique_lock lock(mutex_);
  double mean = 0;
  for (const auto& entry : entries_) mean += entry.second.load / static_cast<double>(entries_.size());
  lock.unlock();
  return !capacity_error(mean);
}

void MatchRegistry::limit_matches(std::size_t most) {
  const std::scoped_lock lock(mutex_);
  most_matches_ = std::min(most_matches_, most);
}

std::shared_ptr<Runner> MatchRegistry::add(const std::string& id, std::unique_ptr<match::Room> room, double load,
                                           const std::string& token_key) {
  Worker& worker = workers_[idlest()];
  const bool is_heavy = crowd_of(*room->match()) > max_shared_units;
  auto runner = std::make_shared<Runner>(std::move(room), worker, own_threads_, services_,
                                         [this, id](const Runner& idle) { remove(id, idle); });
  const std::scoped_lock lock(mutex_);
  entries_.emplace(id, Entry{runner, load, token_key});
  services_.metrics.matches.Increment();
  runner->start(is_heavy, load);
  return runner;
}

/// A match that has moved away and back has a new runner, which the old one's last words must not take out.
void MatchRegistry::remove(const std::string& id, const Runner& idle) {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  if (found == entries_.end() || found->second.runner.get() != &idle) return;
  entries_.erase(found);
  ++ended_;
  services_.metrics.matches.Decrement();
}

void MatchRegistry::add_practice(std::unique_ptr<match::Room> room) {
  const std::scoped_lock lock(mutex_);
  practice_ = std::make_shared<Runner>(std::move(room), workers_.back(), own_threads_, services_, [](const Runner&) {});
  practice_->start(false);
}

std::shared_ptr<Runner> MatchRegistry::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  if (is_practice_id(id)) return practice_;
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : found->second.runner;
}

std::size_t MatchRegistry::worker_of(const std::string& id) const {
  const std::shared_ptr<Runner> runner = find(id);
  const auto is_its = [&](const Worker& worker) { return !runner || &worker == &runner->worker(); };
  return static_cast<std::size_t>(std::ranges::find_if(workers_, is_its) - workers_.begin());
}

std::string MatchRegistry::token_key(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(id);
  return found == entries_.end() ? "" : found->second.token_key;
}

std::shared_ptr<Runner> MatchRegistry::add_delayed_view(const std::string& id, int delay,
                                                        std::unique_ptr<match::Room> room) {
  const auto remove_view = [this, key = std::pair{id, delay}](const Runner& idle) {
    const std::scoped_lock lock(mutex_);
    const auto found = delayed_views_.find(key);
    if (found != delayed_views_.end() && found->second.get() == &idle) delayed_views_.erase(found);
  };
  auto runner = std::make_shared<Runner>(std::move(room), workers_.front(), own_threads_, services_, remove_view);
  const std::scoped_lock lock(mutex_);
  delayed_views_[{id, delay}] = runner;
  // It reads a file, which no worker may wait for.
  runner->start(true);
  return runner;
}

std::shared_ptr<Runner> MatchRegistry::find_delayed_view(const std::string& id, int delay) const {
  const std::scoped_lock lock(mutex_);
  const auto found = delayed_views_.find({id, delay});
  return found == delayed_views_.end() ? nullptr : found->second;
}

std::vector<std::shared_ptr<Runner>> MatchRegistry::delayed_views_of(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Runner>> views;
  for (auto view = delayed_views_.lower_bound({id, 0}); view != delayed_views_.end() && view->first.first == id; ++view)
    views.push_back(view->second);
  return views;
}

void MatchRegistry::set_leaving(const std::string& id, bool is_leaving) {
  const std::scoped_lock lock(mutex_);
  if (is_leaving) {
    leaving_.insert(id);
  } else {
    leaving_.erase(id);
  }
}

bool MatchRegistry::is_leaving(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  return leaving_.contains(id);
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
  return count();
}

std::size_t MatchRegistry::count() const {
  const auto is_to_come = [&](const auto& entry) {
    return entry.first != "practice" && !entries_.contains(entry.first);
  };
  return entries_.size() + static_cast<std::size_t>(std::ranges::count_if(resuming_, is_to_come));
}

void MatchRegistry::begin_resuming(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  resuming_.try_emplace(resuming_key(id));
}

void MatchRegistry::end_resuming(const std::string& id) {
  std::unique_lock lock(mutex_);
  const auto waiting = resuming_.extract(resuming_key(id));
  lock.unlock();
  if (!waiting) return;
  for (const std::function<void()>& work : waiting.mapped()) work();
}

void MatchRegistry::abandon_resuming() {
  const std::scoped_lock lock(mutex_);
  has_abandoned_resuming_ = true;
  for (auto& entry : resuming_) entry.second.clear();
}

std::set<std::string> MatchRegistry::resuming() const {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> ids;
  for (const auto& entry : resuming_) ids.insert(entry.first);
  ids.erase("practice");
  return ids;
}

void MatchRegistry::when_resumed(const std::string& id, std::function<void()> work) {
  std::unique_lock lock(mutex_);
  if (const auto found = resuming_.find(resuming_key(id)); found != resuming_.end()) {
    if (!has_abandoned_resuming_) found->second.push_back(std::move(work));
    return;
  }
  lock.unlock();
  work();
}

bool MatchRegistry::wait_until_resumed(const std::string& id) {
  auto resumed = std::make_shared<std::promise<void>>();
  std::future<void> future = resumed->get_future();
  when_resumed(id, [resumed = std::move(resumed)] { resumed->set_value(); });
  try {
    future.get();
    return true;
  } catch (const std::future_error&) {
    return false;
  }
}

void MatchRegistry::suspend_all() const {
  std::vector<std::shared_ptr<Runner>> runners = all();
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : delayed_views_) runners.push_back(entry.second);
  }
  std::vector<std::future<void>> suspensions;
  suspensions.reserve(runners.size());
  for (const std::shared_ptr<Runner>& runner : runners) suspensions.push_back(runner->suspend());
  for (const std::future<void>& suspension : suspensions) suspension.wait();
}

}  // namespace riposte::host
