#pragma once

#include <map>
#include <mutex>

#include "replay/compare/verify.hpp"
#include "replay/content.hpp"
#include "replay/reader.hpp"
#include "report/json.hpp"

// Checks of recordings. Each gives what `replay verify --json` prints for one, which docs/reference/commands.md
// describes.

namespace riposte::lab {

/// On its own pack, hash for hash.
report::Json check_recording(const std::filesystem::path& path, const replay::Progress& progress);

/// A check on other tables, and the difference that its findings put in words.
struct Comparison {
  report::Json check;
  replay::Divergence divergence;
};

/// Tables that recordings are to be tried on. Any thread may use it.
class Candidate {
 public:
  explicit Candidate(pack::Pack pack) : pack_(std::move(pack)) {}

  /// Plays its commands on these tables, and compares what happens.
  Comparison compare(const std::filesystem::path& path, const replay::Progress& progress);
  report::Json check(const std::filesystem::path& path, const replay::Progress& progress) {
    return compare(path, progress).check;
  }

 private:
  std::shared_ptr<const replay::Content> at(int tick_rate);

  pack::Pack pack_;
  std::mutex mutex_;
  std::map<int, std::shared_ptr<const replay::Content>> contents_;
};

/// The first few of `cells`, each as `change_json` gives it, and how many more there are.
std::string cells_text(const report::Json& cells);

/// For what is no recording at all.
report::Json unreadable(const std::filesystem::path& path, const std::string& message);

/// Counts of `checks`: `recordings`, by verdict, `winners_changed`, and for each changed cell, its `matches`.
report::Json summary_of(const report::Json& checks);

/// How a match stood when `reader` ran out of ticks: `outcome` and `winner`.
report::Json recorded_winner(const replay::Reader& reader);

/// `was`, `now`, `changed` and `text`.
report::Json winners_json(const report::Json& was, const report::Json& now);

}  // namespace riposte::lab
