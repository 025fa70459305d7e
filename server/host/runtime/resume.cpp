#include <fstream>

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/runtime/server_context.hpp"
#include "match/practice_room.hpp"
#include "net/parallel.hpp"

namespace riposte::host {
namespace {

namespace fs = std::filesystem;

/// A signature and a version, which are written before the header.
constexpr std::uintmax_t bare_file_bytes = 12;

/// By id, which for practice matches is by age.
std::set<std::string> open_recordings(const fs::path& folder) {
  std::set<std::string> ids;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code gone;
    if (path.extension() == ".rpl" && is_match_id(path.stem().string()) &&
        fs::is_regular_file(entry->symlink_status(gone)) && !replay::is_closed(path))
      ids.insert(path.stem().string());
  }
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
  if (!in.seekg(static_cast<std::streamoff>(from)) || !(out << in.rdbuf()).flush())
    return Error{printable(kept.string()) + " cannot be written"};
  spdlog::warn("what followed byte {} of {} is kept as {}", from, printable(recording.string()),
               printable(kept.string()));
  return Done{};
}

class Resumer {
 public:
  Resumer(const ServerContext& context, bool has_practice) : context_(context), has_practice_(has_practice) {}

  /// No match starts until all are ready, so that none uses up its wait for players who cannot connect yet.
  void run(int threads) {
    const std::set<std::string> open = open_recordings(context_.recordings.folder());
    const std::vector<std::string> ids(open.begin(), open.end());
    std::vector<std::unique_ptr<replay::Recovered>> recovered(ids.size());
    net::in_parallel(ids.size(), threads, [&](std::size_t i) {
      try {
        const Result<> taken = recover_one(ids[i], recovered[i]);
        if (!taken) leave(ids[i], taken.error().message);
      } catch (const std::exception& fault) {
        // Otherwise one match would keep the server from ever starting again.
        leave(ids[i], fmt::format("failed: {}", fault.what()));
      }
    });
    for (const std::unique_ptr<replay::Recovered>& each : recovered) {
      if (each) resume_match(std::move(*each));
    }
    // These were never answered for, so the same request may make them anew.
    for (const std::string& id : context_.results.unfinished()) {
      if (std::error_code error; !fs::exists(context_.recordings.path_of(id), error))
        static_cast<void>(context_.results.unbook(id));
    }
    if (has_practice_) open_practice();
  }

 private:
  /// Any other file there is not the server's to speak of.
  void leave(const std::string& id, const std::string& cause) const {
    const bool is_owed = context_.results.is_booked(id) && !context_.results.result_of(id);
    if (is_owed) context_.recordings.exempt_from_pruning(id);
    if (is_owed || is_practice_id(id))
      spdlog::error("match {} cannot be resumed, and its recording is left as it is: it {}", id, cause);
  }

  /// `place` stays empty if there is nothing to resume.
  Result<> recover_one(const std::string& id, std::unique_ptr<replay::Recovered>& place) const {
    const fs::path path = context_.recordings.path_of(id);
    auto reader = replay::Reader::open(path);
    std::error_code error;
    if (!reader && fs::file_size(path, error) <= bare_file_bytes &&
        (is_practice_id(id) || context_.results.is_booked(id)))
      return remove(path);
    if (!reader) return reader.error();
    if (reader->header().hosting.value_or(replay::Hosting{}).match != id) return Error{"is of another match"};
    auto recovered =
        replay::recover(*reader, [&](const replay::Header& header) { return context_.packs.content_of(header); });
    if (!recovered && !reader->last_tick() && !reader->damage()) return remove(path);
    if (!recovered) return recovered.error();
    if (const Result<> kept = keep_tail(path, recovered->good_bytes, context_.options.data / "cut"); !kept)
      spdlog::error("{}", kept.error().message);
    context_.recordings.reopen(*recovered);
    place = std::make_unique<replay::Recovered>(*std::move(recovered));
    return Done{};
  }

  /// Its server died before its first tick was written.
  static Result<> remove(const fs::path& path) {
    std::error_code error;
    fs::remove(path, error);
    return Done{};
  }

  void resume_match(replay::Recovered recovered) {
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
    // A pack is taken only once it has been found fit for practice.
    const auto found = [&options = context_.options, &packs = context_.packs] {
      return *new_practice(options, packs.current());
    };
    context_.registry.add_practice(std::make_unique<match::PracticeRoom>(
        found, context_.token_issuer(), practice_ ? resume(std::move(*practice_)) : nullptr));
  }

  const ServerContext& context_;
  bool has_practice_;
  std::unique_ptr<replay::Recovered> practice_;
};

}  // namespace

void resume_matches(const ServerContext& context, bool has_practice, int threads) {
  Resumer(context, has_practice).run(threads);
}

}  // namespace riposte::host
