#include "support/bucket/simulator.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bucket/keys.hpp"

namespace riposte::test {
namespace {

using namespace std::chrono_literals;
using bucket::Verb;

constexpr auto simulated_tick = 100ms;
constexpr std::string_view ending_line = "end\n";

void promise(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("broken: " + what);
}

int ticks_in(std::string_view recording) { return static_cast<int>(std::ranges::count(recording, '@')); }

std::string result_for(const std::string& recording) {
  return fmt::format(R"({{"hash":{}}})", std::hash<std::string>{}(recording));
}

}  // namespace

/// A recording here has a line for each tick, which names the server that played it, and one for each command.
class FailoverSimulator::Server : public bucket::ObjectStore, public bucket::MatchHost {
 public:
  explicit Server(FailoverSimulator& world) : world_(world) { start(); }

  bool is_up() const { return failover_ != nullptr; }
  bool is_awake() const { return is_up() && world_.now_ >= frozen_until; }
  bool runs(const std::string& match) const { return running_.contains(match); }
  bool is_idle() const { return is_up() && failover_->is_idle(); }

  void start() {
    name_ = fmt::format("s{}", world_.dice_.between(100, 999) * 1000 + ++world_.names_);
    failover_ = std::make_unique<bucket::Failover>(
        *this, *this, bucket::FailoverOptions{.self = {name_}, .is_match_id = [](std::string_view) { return true; }},
        world_.now_);
    for (auto& [match, file] : files_) {
      if (!results_.contains(match)) failover_->reclaim(match);
      if (results_.contains(match) && !file.ends_with(ending_line)) file += ending_line;
    }
    for (const std::string& match : owed_) post_later(match);
    tick();
  }

  void stop(Duration down, bool keeps_disk) {
    if (!is_up()) return;
    ++run_;
    failover_.reset();
    running_.clear();
    drain_until_.reset();
    frozen_until = {};
    if (!keeps_disk)
      std::tie(files_, results_, owed_) = std::tuple(decltype(files_)(), decltype(results_)(), decltype(owed_)());
    world_.at(down, [this] { start(); });
  }

  void create(const std::string& match) {
    if (!is_awake() || drain_until_ || !enter().begin(match, {})) return;
    files_[match] = "header\n";
    running_.insert(match);
    failover_->flush(match, [this, match](bool is_stored) { world_.matches_.at(match).is_promised |= is_stored; });
  }

  void command(const std::string& match) {
    if (!is_awake() || !runs(match)) return;
    const std::string line = fmt::format("command {}\n", ++world_.names_);
    files_.at(match) += line;
    enter().flush(match, [this, match, line](bool is_stored) {
      if (is_stored) world_.matches_.at(match).commands.insert(line);
    });
  }

  void adopt(const std::string& match) {
    if (is_awake() && !drain_until_) enter().adopt(match, [](const bucket::AdoptionOutcome&) {});
  }

  void locate(const std::string& match, std::function<void(bucket::Whereabouts)> done) {
    if (is_awake()) enter().locate(match, std::move(done));
  }

  void drain() {
    if (!is_awake() || drain_until_) return;
    enter().drain();
    drain_until_ = world_.now_ + 10s;
  }

  void send(bucket::Request request, bucket::OnAnswer on_answer) override {
    Dice& dice = world_.dice_;
    const bool is_troubled = dice.between(1, 100) <= world_.troubled_percent;
    const bool fails = world_.now_ < cut_off_until || (is_troubled && dice.one_in(2));
    const Duration way(is_troubled && !fails ? dice.between(100, 2400) : dice.between(2, 25));
    if (fails) {
      // It may never arrive, or have only its answer lost, or arrive long after it was given up.
      if (dice.one_in(2)) {
        const auto held = std::chrono::ceil<Duration>(std::max(cut_off_until, world_.now_) - world_.now_);
        world_.at(held + Duration(dice.one_in(2) ? 5 : dice.between(0, 12'000)),
                  [this, request] { world_.apply(request); });
      }
      return later(dice.one_in(2) ? way : bucket::request_patience, [on_answer] {
        on_answer({bucket::Status::failed, "cut off"});
      });
    }
    world_.at(way, [this, run = run_, way, request = std::move(request), on_answer = std::move(on_answer)] {
      const bucket::Answer answer = world_.apply(request);
      if (run == run_) later(way, [on_answer, answer] { on_answer(answer); });
    });
  }

  bool has_room() override { return true; }
  std::uint64_t recording_size(const std::string& match) override {
    return files_.contains(match) ? files_.at(match).size() : 0;
  }
  Result<std::string> read_recording(const std::string& match, std::uint64_t from, std::size_t count) override {
    return files_.contains(match) ? Result<std::string>(files_.at(match).substr(from, count)) : Error{"is gone"};
  }
  Result<bucket::Level> level_of(const std::string& /*match*/) override { return bucket::Level{"mesh-1", "walls"}; }
  bool has_level(const std::string& /*name*/) override { return world_.dice_.one_in(2); }
  bucket::Closing closing_of(const std::string& match) override {
    if (!results_.contains(match)) return bucket::Closing::recording;
    return owed_.contains(match) ? bucket::Closing::announcing : bucket::Closing::done;
  }
  void expect(const std::string& /*match*/) override {}
  void stop_expecting(const std::string& /*match*/) override {}
  void warn(const std::string& /*text*/) override {}

  void take_up(const std::string& match, bucket::Journal journal, bool keeps_file, bucket::Level /*level*/) override {
    ++world_.adoptions;
    later(20ms, [this, match, journal = std::move(journal), keeps_file] {
      if (!keeps_file) files_[match] = journal.recording;
      if (journal.entries == 0) promise(failover_->begin(match, {}), "a match with no journal can begin one");
      failover_->resume(match, files_.at(match).size());
      journal.last.result.empty() ? static_cast<void>(running_.insert(match)) : announce(match, journal.last.result);
    });
  }

  void hand_over(const std::string& match, const bucket::ServerAddress& /*taker*/) override {
    later(30ms, [this, match] {
      if (running_.erase(match) > 0) failover_->release(match);
    });
  }

  void give_up(const std::string& match, const bucket::ServerAddress& /*successor*/, bool was_released) override {
    if (!was_released) ++world_.losses;
    later(30ms, [this, match] {
      running_.erase(match);
      files_.erase(match);
      failover_->forget(match);
    });
  }

  bucket::Time frozen_until;
  bucket::Time cut_off_until;

 private:
  bucket::Failover& enter() {
    failover_->set_time(world_.now_);
    return *failover_;
  }

  /// It waits for the server to thaw, and is dropped if that has stopped since.
  void later(Duration delay, const std::function<void()>& work) {
    world_.at(delay, [this, run = run_, work] {
      if (run != run_) return;
      if (!is_awake()) return later(std::chrono::ceil<Duration>(frozen_until - world_.now_), work);
      enter();
      work();
      if (run == run_) failover_->advance();
    });
  }

  void tick() {
    for (const std::string& match : std::set(running_)) play(match);
    if (drain_until_ && (running_.empty() || world_.now_ > *drain_until_)) {
      running_.clear();
      failover_->release_all();
      if (failover_->is_idle() || world_.now_ > *drain_until_ + 5s) return leave();
    }
    later(simulated_tick, [this] { tick(); });
  }

  void leave() {
    failover_->leave(
        [this] { later({}, [this] { stop(Duration(world_.dice_.between(200, 3000)), world_.dice_.one_in(2)); }); });
  }

  void play(const std::string& id) {
    Match& match = world_.matches_.at(id);
    std::string& file = files_.at(id);
    const std::string_view stored = std::string_view(file).substr(0, failover_->stored_bytes(id).value_or(0));
    promise(stored.starts_with(match.streamed) || match.streamed.starts_with(stored), "what is stored is never undone");
    if (stored.size() > match.streamed.size()) match.streamed = stored;
    const int tick = ticks_in(file) + 1;
    if (tick > match.ticks) return finish(id);
    file += fmt::format("{}@{}\n", tick, name_);
    world_.most_ticks_undone = std::max(world_.most_ticks_undone, std::exchange(match.last_tick, tick) + 1 - tick);
    if (tick > 1)
      world_.longest_pause =
          std::max(world_.longest_pause, std::chrono::ceil<Duration>(world_.now_ - match.last_ticked));
    match.last_ticked = world_.now_;
  }

  void finish(const std::string& match) {
    running_.erase(match);
    const std::string result = result_for(files_.at(match));
    failover_->finish(match, result, [this, match, result](bool is_stored) {
      if (is_stored) later(10ms, [this, match, result] { announce(match, result); });
    });
  }

  void announce(const std::string& id, const std::string& result) {
    Match& match = world_.matches_.at(id);
    match.results.insert(result);
    promise(match.results.size() == 1, "a match has one result");
    if (!files_.at(id).ends_with(ending_line)) files_.at(id) += ending_line;
    if (results_.emplace(id, result).second && owed_.insert(id).second) post_later(id);
  }

  void post_later(const std::string& match) {
    later(Duration(world_.dice_.between(10, 3000)), [this, match] {
      world_.matches_.at(match).is_posted = true;
      owed_.erase(match);
    });
  }

  FailoverSimulator& world_;
  std::string name_;
  int run_ = 0;
  std::unique_ptr<bucket::Failover> failover_;
  std::set<std::string> running_;
  std::optional<bucket::Time> drain_until_;
  // Its disk.
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> results_;
  std::set<std::string> owed_;
};

FailoverSimulator::FailoverSimulator(std::uint64_t seed, std::size_t servers) : dice_(seed) {
  while (servers_.size() < servers) servers_.push_back(std::make_unique<Server>(*this));
}

FailoverSimulator::~FailoverSimulator() = default;

bucket::Answer FailoverSimulator::apply(const bucket::Request& request) {
  const auto found = objects_.find(request.key);
  if (request.verb == Verb::get)
    return found == objects_.end() ? bucket::Answer{bucket::Status::absent}
                                   : bucket::Answer{bucket::Status::ok, found->second};
  if (request.verb == Verb::create && found != objects_.end() && !ignores_conditions) return {bucket::Status::exists};
  if (request.verb == Verb::create || request.verb == Verb::put) objects_[request.key] = request.body;
  if (request.verb == Verb::remove) objects_.erase(request.key);
  bucket::Answer answer;
  if (request.verb != Verb::list) return answer;
  // Small pages, so that every list takes several.
  const std::size_t most = std::min<std::size_t>(request.most, 4);
  for (auto object = objects_.upper_bound(std::max(request.key, request.after));
       object != objects_.end() && object->first.starts_with(request.key) && !answer.has_more; ++object) {
    answer.has_more = answer.listed.size() == most;
    if (!answer.has_more)
      answer.listed.push_back({object->first, std::to_string(std::hash<std::string>{}(object->second))});
  }
  return answer;
}

void FailoverSimulator::run(Duration time) {
  const bucket::Time end = now_ + time;
  while (!events_.empty() && events_.begin()->first <= end) {
    auto event = events_.extract(events_.begin());
    now_ = event.key();
    event.mapped()();
  }
  now_ = end;
}

void FailoverSimulator::create(std::size_t server, const std::string& match, int ticks) {
  matches_[match].ticks = ticks;
  servers_.at(server)->create(match);
}

void FailoverSimulator::crash(std::size_t server, Duration down, bool keeps_disk) {
  servers_.at(server)->stop(down, keeps_disk);
}
void FailoverSimulator::freeze(std::size_t server, Duration time) { servers_.at(server)->frozen_until = now_ + time; }
void FailoverSimulator::cut_off(std::size_t server, Duration time) { servers_.at(server)->cut_off_until = now_ + time; }
void FailoverSimulator::drain(std::size_t server) { servers_.at(server)->drain(); }
void FailoverSimulator::adopt(std::size_t server, const std::string& match) { servers_.at(server)->adopt(match); }

void FailoverSimulator::locate(std::size_t server, const std::string& match,
                               std::function<void(bucket::Whereabouts)> done) {
  servers_.at(server)->locate(match, std::move(done));
}

std::vector<std::size_t> FailoverSimulator::runners_of(const std::string& match) const {
  std::vector<std::size_t> runners;
  for (std::size_t i = 0; i < servers_.size(); ++i) {
    if (servers_[i]->runs(match)) runners.push_back(i);
  }
  return runners;
}

void FailoverSimulator::one_fault() {
  const std::size_t server = dice_.index(servers_.size());
  const std::string match = fmt::format("m{}", dice_.index(matches_.size() + 1));
  const Duration time(dice_.between(100, 14'000));
  switch (dice_.between(0, 15)) {
    case 0: return crash(server, time, dice_.one_in(2));
    case 1: return freeze(server, time);
    case 2: return cut_off(server, time);
    case 3:
      for (std::size_t each = 0; each < servers_.size(); ++each)
        cut_off(each, time / 2 + Duration(dice_.between(0, 2000)));
      return;
    case 4: return drain(server);
    case 5:
    case 6: return adopt(server, match);
    case 7: troubled_percent = dice_.one_in(2) ? 0 : dice_.between<int>(1, 30); return;
    case 8:
    case 9: return create(server, fmt::format("m{}", matches_.size()), dice_.between<int>(5, 200));
    default:
      for (const std::unique_ptr<Server>& each : servers_) each->command(match);
  }
}

void FailoverSimulator::run_with_faults(Duration time) {
  for (const bucket::Time end = now_ + time; now_ < end; run(Duration(dice_.between(0, 2000)))) one_fault();
}

void FailoverSimulator::settle() {
  troubled_percent = 0;
  const auto is_settled = [&] {
    const auto is_over = [&](const auto& entry) {
      const bool has_begun = entry.second.is_promised || objects_.contains(bucket::entry_key(entry.first, 0));
      return !has_begun || (entry.second.is_posted && objects_.contains(bucket::replay_key(entry.first)) &&
                            !objects_.contains(bucket::live_key(entry.first)));
    };
    return std::ranges::all_of(matches_, is_over) && std::ranges::all_of(servers_, &Server::is_idle);
  };
  for (int seconds = 0; !is_settled(); ++seconds) {
    promise(seconds < 180, "every match comes to its end");
    run(1s);
  }
  for (const auto& [id, match] : matches_) {
    if (!match.results.empty()) check_store_of(id, match);
  }
}

void FailoverSimulator::check_store_of(const std::string& id, const Match& match) {
  bucket::Journal journal;
  while (objects_.contains(bucket::entry_key(id, journal.entries)))
    promise(static_cast<bool>(journal.add(objects_.at(bucket::entry_key(id, journal.entries)))),
            "a journal can be read");
  const std::string& recording = journal.recording;
  const std::string& result = *match.results.begin();
  promise(journal.last.result == result && objects_.at(bucket::result_key(id)) == result + '\n',
          "the result that is told is the one stored");
  promise(result_for(recording) == result, "the result is that of the stored recording");
  promise(objects_.at(bucket::replay_key(id)) == recording + std::string(ending_line),
          "the closed recording is the journal's");
  promise(ticks_in(recording) == match.ticks && recording.starts_with(match.streamed),
          "a recording has each tick once");
  for (const std::string& command : match.commands)
    promise(recording.find(command) != std::string::npos, "a command that was answered for is kept");
}

}  // namespace riposte::test
