#include <sstream>

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/progress_bar.hpp"
#include "cli/reports.hpp"
#include "io/parallel.hpp"
#include "lab/scenario/expectations.hpp"
#include "report/json.hpp"

namespace riposte::cli {
namespace {

using report::TestCase;
using Status = TestCase::Status;

/// In the order of the statuses.
constexpr std::array status_names{"passed", "skipped", "failed", "error"};

TestCase try_scenario(const Found& file, const pack::Pack& pack, lab::BranchPack which) {
  TestCase result{file.path.string(), Status::error};
  const auto scenario =
      file.fault.empty() ? lab::read_scenario(file.path, pack, which) : Error{result.name + ": " + file.fault};
  if (!scenario) {
    std::istringstream problems(scenario.error().message);
    for (std::string line; std::getline(problems, line);) result.lines.push_back(line);
  } else if (scenario->expectations.empty()) {
    // One that was asked for by name must not pass for a test.
    result.status = file.is_named ? Status::error : Status::skipped;
    result.lines = {result.name + ": has no expect, so it tests nothing"};
  } else {
    result.lines = lab::unmet_expectations(*scenario);
    result.status = result.lines.empty() ? Status::passed : Status::failed;
  }
  return result;
}

void print_case(const TestCase& each) {
  print(printable(fmt::format(
      "{}: {}", each.name,
      each.status == Status::skipped ? "skipped, since it has no expect" : status_names.at(number(each.status)))));
  if (each.status != Status::failed) return;
  for (const std::string& line : each.lines) print("  " + printable(line));
}

}  // namespace

Exit test(const CheckOptions& options, bool json) {
  const auto junit = JUnitFile::begin(options.junit, "riposte test", options.content.layers);
  if (!junit) return refuse(junit.error());
  const std::vector<Found> files = find_files(options.paths, ".json", "scenarios");
  const auto pack = open_pack(options.content);
  if (!pack) return junit->fail(pack.error());
  std::vector<TestCase> cases(files.size());
  {
    ProgressBar bar("testing", files.size());
    io::in_parallel(files.size(), threads_for(options.threads), [&](std::size_t i) {
      cases[i] =
          try_scenario(files[i], *pack, options.content.layers.empty() ? lab::BranchPack::own : lab::BranchPack::given);
      bar.advance(1);
    });
  }

  report::Json scenarios = report::Json::array();
  for (const TestCase& each : cases) {
    scenarios.push_back(
        {{"file", each.name}, {"status", status_names.at(number(each.status))}, {"messages", each.lines}});
    if (each.status == Status::error) {
      for (const std::string& line : each.lines) complain(line);
    } else if (!json) {
      print_case(each);
    }
  }
  const auto count = [&](Status status) { return std::ranges::count(cases, status, &TestCase::status); };
  Exit exit = count(Status::failed) > 0 ? Exit::difference : Exit::success;
  if (count(Status::error) > 0) exit = Exit::bad_input;
  const bool is_all_skipped = count(Status::skipped) == std::ssize(cases);
  const std::string untested = "no scenario there has an expect, so nothing was tested";
  if (is_all_skipped) exit = refuse({untested});
  print(json ? report::to_line({{"ok", exit == Exit::success}, {"scenarios", scenarios}})
             : fmt::format("{} passed, {} failed, {} skipped, {} could not be tested", count(Status::passed),
                           count(Status::failed), count(Status::skipped), count(Status::error)));
  if (is_all_skipped) cases.push_back({"riposte test", Status::error, {untested}});
  return junit->finish(cases, exit);
}

}  // namespace riposte::cli
