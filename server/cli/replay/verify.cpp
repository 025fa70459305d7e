#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/progress_bar.hpp"
#include "cli/reports.hpp"
#include "lab/regression.hpp"
#include "net/parallel.hpp"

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

/// With no `candidate`, each on its own pack.
Json check_all(const std::vector<Found>& files, lab::Candidate* candidate, int threads) {
  std::uint64_t total = 0;
  for (const Found& file : files) total += size_of(file);
  ProgressBar bar("verifying", total);
  std::vector<Json> checks(files.size());
  net::in_parallel(files.size(), threads, [&](std::size_t i) {
    const Found& file = files[i];
    std::uint64_t seen = 0;
    const replay::Progress progress = [&](std::uint64_t bytes) {
      bar.advance(bytes - std::min(bytes, std::exchange(seen, bytes)));
    };
    // A fault in one is that one's verdict, and hides no other.
    try {
      if (!file.fault.empty()) throw std::runtime_error(file.fault);
      checks[i] =
          candidate == nullptr ? lab::check_recording(file.path, progress) : candidate->check(file.path, progress);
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

}  // namespace

Exit replay_verify(const CheckOptions& options, bool json) {
  const auto junit = JUnitFile::begin(options.junit, "riposte replay verify", options.content.layers);
  if (!junit) return refuse(junit.error());
  const std::vector<Found> files = find_files(options.paths, ".rpl", "recordings");
  std::unique_ptr<lab::Candidate> candidate;
  if (!options.content.layers.empty()) {
    auto pack = open_pack(options.content);
    if (!pack) return junit->fail(pack.error());
    candidate = std::make_unique<lab::Candidate>(*std::move(pack));
  }
  const Json checks = check_all(files, candidate.get(), threads_for(options.threads));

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
    print_summary(summary, candidate != nullptr);
  }
  return junit->finish(cases, worst);
}

}  // namespace riposte::cli
