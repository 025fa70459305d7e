#include <fmt/core.h>
#include <xxhash.h>

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/progress_bar.hpp"
#include "cli/reports.hpp"
#include "core/hash.hpp"
#include "io/parallel.hpp"
#include "lab/regression/regression.hpp"

namespace riposte::cli {
namespace {

using report::Json;

Exit exit_of(const Json& check) {
  const Json& verdict = check["verdict"];
  if (verdict == "same" || verdict == "unfinished") return Exit::success;
  return verdict == "differs" || verdict == "other_rules" ? Exit::difference : Exit::bad_input;
}

std::uint64_t size_of(const Found& file) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(file.path, error);
  return error ? 0 : size;
}

Json check_one(const std::string& name, lab::Candidate* candidate, const replay::Progress& progress) {
  const Result<RecordingFile> file = RecordingFile::open(name);
  if (!file) return lab::unreadable(name, file.error().message);
  Json check =
      candidate == nullptr ? lab::check_recording(file->path(), progress) : candidate->check(file->path(), progress);
  check["file"] = name;
  return check;
}

/// By its name alone, so that a recording that comes while the shards run moves no other. Every shard has a folder's
/// fault.
bool is_in_shard(const Found& file, const Sharding& sharding) {
  const std::string name = file.path.filename().string();
  return !file.fault.empty() || sharding.has(XXH3_64bits(name.data(), name.size()));
}

/// With no `candidate`, each on its own pack.
Json check_all(const std::vector<Found>& files, lab::Candidate* candidate, int threads) {
  std::uint64_t total = 0;
  for (const Found& file : files) total += size_of(file);
  ProgressBar bar("verifying", total);
  std::vector<Json> checks(files.size());
  io::in_parallel(files.size(), threads, [&](std::size_t i) {
    const Found& file = files[i];
    std::uint64_t seen = 0;
    const replay::Progress progress = [&](std::uint64_t bytes) {
      bar.advance(bytes - std::min(bytes, std::exchange(seen, bytes)));
    };
    // A fault in one is that one's verdict, and hides no other.
    try {
      if (!file.fault.empty()) throw std::runtime_error(file.fault);
      checks[i] = check_one(file.path.string(), candidate, progress);
    } catch (const std::exception& fault) {
      checks[i] = lab::unreadable(file.path, fault.what());
    }
    progress(size_of(file));
  });
  return checks;
}

report::TestCase case_of(const Json& check) {
  using Status = report::TestCase::Status;
  constexpr std::array statuses{Status::passed, Status::failed, Status::error};
  report::TestCase each{check["file"], statuses.at(number(exit_of(check))), {check["message"]}};
  for (const Json& detail : check["details"]) each.lines.push_back(detail);
  return each;
}

void print_summary(const Json& summary, bool is_on_other_tables) {
  const auto count = [&](const char* key) { return summary[key].get<int>(); };
  std::string line = fmt::format("{} of {} recordings {}", count("same") + count("unfinished"), count("recordings"),
                                 is_on_other_tables ? "play the same" : "verify");
  if (count("differs") > 0) line += fmt::format("; {} differ", count("differs"));
  if (count("differs") > 0 && is_on_other_tables)
    line += fmt::format(", and the winner changed in {}", count("winners_changed"));
  if (count("other_rules") > 0) line += fmt::format("; {} under other rules", count("other_rules"));
  if (count("cut_off") > 0) line += fmt::format("; {} cut off", count("cut_off"));
  if (count("damaged") + count("unreadable") > 0)
    line += fmt::format("; {} damaged or unreadable", count("damaged") + count("unreadable"));
  print(line);
  for (const Json& cell : summary["cells"])
    print(printable(fmt::format("  in {}: {}", cell["matches"].dump(), cell["text"].get<std::string>())));
}

Exit report_checks(const Json& checks, bool is_on_other_tables, const JUnitFile& junit, bool json) {
  Exit worst = Exit::success;
  std::vector<report::TestCase> cases;
  for (const Json& check : checks) {
    worst = std::max(worst, exit_of(check));
    const report::TestCase& each = cases.emplace_back(case_of(check));
    if (exit_of(check) == Exit::bad_input) {
      complain(printable(each.name + ": " + each.lines.front()));
    } else if (!json) {
      for (const std::string& line : each.lines)
        print(printable((&line == each.lines.data() ? each.name + ": " : "  ") + line));
    }
  }
  const Json summary = lab::summary_of(checks);
  if (json) {
    print(report::to_line({{"ok", worst == Exit::success}, {"recordings", checks}, {"summary", summary}}));
  } else if (checks.size() > 1) {
    print_summary(summary, is_on_other_tables);
  }
  return junit.finish(cases, worst);
}

Exit merge_checks(const std::string& folder, const JUnitFile& junit, bool json) {
  Result<MergedShards> merged = merge_shards(folder, "replay verify");
  if (!merged) return refuse(merged.error());
  std::map<std::string, Json> by_file;
  for (Json& check : merged->results) by_file.emplace(check.at("file"), check);
  Json checks = Json::array();
  for (auto& entry : by_file) checks.push_back(std::move(entry.second));
  return report_checks(checks, !merged->work["pack"].is_null(), junit, json);
}

}  // namespace

Exit replay_verify(const CheckOptions& options, bool json) {
  const Sharding& sharding = options.sharding;
  const auto junit = JUnitFile::begin(options.junit, "riposte replay verify", options.content.layers);
  if (!junit) return refuse(junit.error());
  if (options.paths.empty() == sharding.merge.empty()) return refuse({"give either recordings to verify, or --merge"});
  if (!sharding.merge.empty()) return merge_checks(sharding.merge, *junit, json);
  std::vector<Found> files = find_files(options.paths, ".rpl", "recordings");
  std::erase_if(files, [&](const Found& file) { return !is_in_shard(file, sharding); });
  Json work{{"command", "replay verify"}, {"paths", options.paths}, {"pack", nullptr}};
  std::unique_ptr<lab::Candidate> candidate;
  if (!options.content.layers.empty()) {
    auto pack = open_pack(options.content);
    if (!pack) return junit->fail(pack.error());
    work["pack"] = to_hex(pack->hash());
    candidate = std::make_unique<lab::Candidate>(*std::move(pack));
  }
  const Json checks = check_all(files, candidate.get(), threads_for(options.threads));
  const Exit exit = report_checks(checks, candidate != nullptr, *junit, json);
  if (sharding.out.empty()) return exit;
  // A Job would run a shard that fails again, in vain. The verdict is the merge's.
  const Result<> written = write_shard(sharding, work, checks);
  return written ? Exit::success : refuse(written.error());
}

}  // namespace riposte::cli
