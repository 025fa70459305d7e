#include "host/runtime/resume.hpp"

#include <cmath>
#include <fstream>

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/failover/failover_thread.hpp"
#include "io/parallel.hpp"
#include "match/rooms/practice_room.hpp"

namespace riposte::host {
namespace {

namespace fs = std::filesystem;

/// A signature and a version, which are written before the header.
constexpr std::uintmax_t bare_file_bytes = 12;

/// Beyond one for each core, so that a few recordings that are slow to read keep no other waiting.
constexpr int spare_readers = 4;

/// Their ids, the smallest first.
std::vector<std::string> open_recordings(const fs::path& folder) {
  std::set<std::pair<std::uintmax_t, std::string>> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code gone;
    if (path.extension() == ".rpl" && is_match_id(path.stem().string()) &&
        fs::is_regular_file(entry->symlink_status(gone)) && !replay::is_closed(path))
      found.emplace(entry->file_size(gone), path.stem().string());
  }
  std::vector<std::string> ids;
  ids.reserve(found.size());
  for (const auto& each : found) ids.push_back(each.second);
  return ids;
}

/// What is cut off a recording may be all that is left of later play, as when the damage is in the middle.
Result<> keep_tail(const fs::path& recording, std::uint64_t from, const fs::path& folder) {
  std::error_code error;
  if (fs::file_size(recording, error) == from) return Done{};
  fs::create_directories(folder, error);
  const fs::path kept = folder / fmt::format("{}.{}", recording.stem().string(), from);
  std::ifstream in(recording, std::ios::binary);
  std::ofstream out(kept, std::ios::binary);
  if (!in.seekg(static_cast<std::streamoff>(from)) || !(out << in.rdbuf()).flush() || !sync_paths({kept, folder}))
    return Error{printable(kept.string()) + " cannot be written"};
  spdlog::warn("what followed byte {} of {} is kept as {}", from, printable(recording.string()),
               printable(kept.string()));
  return Done{};
}

class Resumer {
 public:
  /// For one match, while the server runs.
  Resumer(const ServerContext& context, const std::string& id, OnReopen on_reopen)
      : context_(context), has_practice_(false), on_reopen_(std::move(on_reopen)) {
    if (context.results.is_booked(id) && !context.results.result_of(id)) unfinished_.insert(id);
    resume_one(id);
  }

  Resumer(const ServerContext& context, bool has_practice) : context_(context), has_practice_(has_practice) {
    for (const std::string& id : open_recordings(context.recordings.folder())) {
      context.registry.begin_resuming(id);
      if (context.failover != nullptr && !is_practice_id(id) && !context.results.result_of(id)) {
        // Another server may have gone on with it since.
        context.recordings.exempt_from_pruning(id);
        context.failover->post([id](bucket::Failover& failover) { failover.reclaim(id); });
        continue;
      }
      if (is_practice_id(id)) {
        practice_ids_.insert(id);
      } else {
        ids_.push_back(id);
      }
    }
    for (const std::string& id : context.results.unfinished()) {
      unfinished_.insert(id);
      if (std::error_code error; !fs::exists(context.recordings.path_of(id), error)) forget(id);
    }
    if (practice_ids_.empty()) open_practice();
  }

  bool has_work() const { return !ids_.empty() || !practice_ids_.empty(); }

  void run(std::stop_token stop) {
    stop_ = std::move(stop);
    io::in_parallel(ids_.size() + 1, static_cast<int>(std::ceil(cores_available())) + spare_readers,
                    [&](std::size_t i) {
                      // The matches that already play come first.
                      lower_thread_priority();
                      if (i == 0) return resume_practice();
                      if (resume_one(ids_[i - 1])) context_.registry.end_resuming(ids_[i - 1]);
                    });
    if (stop_.stop_requested()) context_.registry.abandon_resuming();
  }

 private:
  void resume_practice() {
    if (practice_ids_.empty() ||
        !std::ranges::all_of(practice_ids_, [&](const std::string& id) { return resume_one(id); }))
      return;
    open_practice();
    context_.registry.end_resuming("practice");
  }

  /// False if the server has begun to stop, and leaves it for the next.
  bool resume_one(const std::string& id) {
    std::string fault;
    try {
      fault = recover_one(id).error().message;
    } catch (const std::exception& failure) {
      // Otherwise one match would keep the server from ever starting again.
      fault = fmt::format("failed: {}", failure.what());
    }
    if (fault.empty()) return true;
    leave(id, fault);
    return !stop_.stop_requested();
  }

  /// Any other file there is not the server's to speak of.
  void leave(const std::string& id, const std::string& cause) const {
    const bool is_owed = unfinished_.contains(id);
    if (is_owed || (stop_.stop_requested() && is_practice_id(id))) context_.recordings.exempt_from_pruning(id);
    if ((is_owed || is_practice_id(id)) && !stop_.stop_requested())
      spdlog::error("match {} cannot be resumed, and its recording is left as it is: it {}", id, cause);
  }

  Result<> recover_one(const std::string& id) {
    const fs::path path = context_.recordings.path_of(id);
    auto reader = replay::Reader::open(path);
    std::error_code error;
    if (!reader && fs::file_size(path, error) <= bare_file_bytes &&
        (is_practice_id(id) || context_.results.is_booked(id)))
      return remove(id);
    if (!reader) return reader.error();
    const replay::Hosting hosting = reader->header().hosting.value_or(replay::Hosting{});
    if (hosting.match != id || hosting.is_practice != is_practice_id(id)) return Error{"is of another match"};
    auto recovered = replay::recover(
        *reader, [&](const replay::Header& header) { return context_.packs.content_of(header); },
        [&] { return stop_.stop_requested(); });
    if (!recovered && !reader->last_tick() && !reader->damage()) return remove(id);
    if (!recovered) return recovered.error();
    if (const Result<> kept = keep_tail(path, recovered->good_bytes, context_.options.data / "cut"); !kept)
      spdlog::error("{}", kept.error().message);
    context_.recordings.reopen(*recovered);
    if (on_reopen_) on_reopen_(recovered->good_bytes);
    go_on_from(*std::move(recovered));
    return Done{};
  }

  /// Its server died before its first tick was written.
  Result<> remove(const std::string& id) const {
    std::error_code error;
    if (fs::remove(context_.recordings.path_of(id), error) && !context_.results.result_of(id)) forget(id);
    return Done{};
  }

  /// It was never answered for, so the same request may make it anew.
  void forget(const std::string& id) const { static_cast<void>(context_.results.unbook(id)); }

  void go_on_from(replay::Recovered recovered) {
    const replay::Hosting& hosting = recovered.checkpoint.hosting;
    if (context_.results.result_of(hosting.match) ||
        (hosting.is_practice && !is_todays_practice(recovered.checkpoint))) {
      close(recovered.checkpoint);
    } else if (hosting.is_practice) {
      if (practice_) close(practice_->checkpoint);
      practice_ = std::make_unique<replay::Recovered>(std::move(recovered));
    } else {
      if (!context_.results.is_booked(hosting.match))
        static_cast<void>(context_.results.register_match({hosting.match}));
      context_.start_match(resume(std::move(recovered)));
    }
  }

  /// A designer who restarts with other tables, or other flags, expects to play on those.
  bool is_todays_practice(const replay::Checkpoint& old) const {
    const auto fresh = new_practice(context_.options, context_.packs.current());
    const auto essence = [](const replay::Checkpoint& c) {
      return std::tuple{c.content, c.world.arena, c.world.mode, c.hosting.snapshot_interval, c.hosting.interest_radius};
    };
    return has_practice_ && fresh && essence(*fresh) == essence(old);
  }

  void close(const replay::Checkpoint& last) const {
    context_.recordings.submit(
        {last.hosting.match, replay::to_block(replay::ending_of(last.world, last.content->definitions))});
  }

  std::unique_ptr<match::Match> resume(replay::Recovered recovered) const {
    const std::string account = "from its journal" + recovered.caveat;
    spdlog::info("resumed match {} at tick {} {}", recovered.checkpoint.hosting.match,
                 number(recovered.checkpoint.world.tick), account);
    context_.metrics.resumed.Increment();
    return std::make_unique<match::Match>(std::move(recovered.checkpoint), account);
  }

  void open_practice() {
    if (!has_practice_) return;
    // A pack is taken only once it has been found fit for practice.
    const auto found = [&options = context_.options, &packs = context_.packs] {
      return *new_practice(options, packs.current());
    };
    context_.registry.add_practice(std::make_unique<match::PracticeRoom>(
        found, context_.token_issuer(), practice_ ? resume(std::move(*practice_)) : nullptr));
  }

  const ServerContext& context_;
  bool has_practice_;
  OnReopen on_reopen_;
  std::vector<std::string> ids_;
  std::set<std::string> practice_ids_;  ///< By age.
  std::set<std::string> unfinished_;    ///< Those that the database has no result for.
  std::stop_token stop_;
  std::unique_ptr<replay::Recovered> practice_;
};

}  // namespace

void resume_match(const ServerContext& context, const std::string& id, OnReopen on_reopen) {
  const Resumer resumer(context, id, std::move(on_reopen));
}

std::jthread resume_matches(const ServerContext& context, bool has_practice, std::function<void()> on_done) {
  Resumer resumer(context, has_practice);
  if (!resumer.has_work()) {
    on_done();
    return {};
  }
  return std::jthread([resumer = std::move(resumer), on_done = std::move(on_done)](std::stop_token stop) mutable {
    resumer.run(std::move(stop));
    on_done();
  });
}

}  // namespace riposte::host
