#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "core/hash.hpp"
#include "replay/verify.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;
using replay::Verdict;
using report::Json;

/// `path` itself, or the recordings anywhere under it if it is a folder.
Result<std::set<fs::path>> recordings_at(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return std::set<fs::path>{path};
  std::set<fs::path> found;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".rpl") found.insert(entry->path());
  }
  if (error) return Error{"cannot be read: " + error.message()};
  if (found.empty()) return Error{"has no recordings (.rpl files)"};
  return found;
}

struct Outcome {
  const char* name;
  Exit exit;
};

Outcome outcome_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::same: return {"same", Exit::success};
    case Verdict::unfinished: return {"unfinished", Exit::success};
    case Verdict::differs: return {"differs", Exit::difference};
    case Verdict::other_rules: return {"other_rules", Exit::difference};
    case Verdict::damaged: return {"damaged", Exit::bad_input};
    default: return {"unreadable", Exit::bad_input};
  }
}

Json to_json(const fs::path& file, const replay::Verification& result) {
  const auto tick = [](const std::optional<Tick>& at) { return at ? Json(number(*at)) : Json(); };
  return {{"file", file.string()},
          {"verdict", outcome_of(result.verdict).name},
          {"message", result.message},
          {"last_good_tick", tick(result.last_good_tick)},
          {"hash", result.last_good_tick ? Json(to_hex(result.hash)) : Json()},
          {"differing_tick", tick(result.differing_tick)},
          {"gaps", result.gaps}};
}

}  // namespace

Exit replay_verify(const std::vector<std::string>& paths, bool json) {
  Exit worst = Exit::success;
  Json recordings = Json::array();
  std::size_t passed = 0;
  const auto note = [&](const fs::path& file, const replay::Verification& result) {
    const Exit exit = outcome_of(result.verdict).exit;
    const std::string line = printable(fmt::format("{}: {}", file.string(), result.message));
    if (exit == Exit::bad_input) {
      complain(line);
    } else if (!json) {
      print(line);
    }
    recordings.push_back(to_json(file, result));
    worst = std::max(worst, exit);
    if (exit == Exit::success) ++passed;
  };
  for (const std::string& path : paths) {
    if (const auto files = recordings_at(path)) {
      for (const fs::path& file : *files) note(file, replay::verify(file));
    } else {
      note(path, {Verdict::unreadable, files.error().message});
    }
  }
  if (json) {
    print(report::to_line({{"ok", worst == Exit::success}, {"recordings", std::move(recordings)}}));
  } else if (recordings.size() > 1) {
    print(fmt::format("{} of {} recordings verify", passed, recordings.size()));
  }
  return worst;
}

}  // namespace riposte::cli
