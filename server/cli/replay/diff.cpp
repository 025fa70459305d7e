#include "lab/regression/diff.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "report/findings.hpp"

namespace riposte::cli {
namespace {

using report::Json;
using report::shown;

/// Changed cells that are printed. The JSON has them all.
constexpr std::size_t cells_listed = 50;

void say(const std::string& line) { print(printable(line)); }

void print_diff(const Json& diff) {
  for (const Json& setting : diff["settings"])
    say(fmt::format("{} {} -> {}", shown(setting["setting"]), shown(setting["was"]), shown(setting["now"])));
  const Json& cells = diff["cells"];
  if (cells.is_null()) say("their packs cannot be compared by this release");
  for (std::size_t i = 0; i < std::min(cells.size(), cells_listed); ++i) say(cells[i]["text"]);
  if (cells.size() > cells_listed) say(fmt::format("and {} more changes to the pack", cells.size() - cells_listed));
  if (!diff["input"].is_null())
    say(fmt::format("tick {}: the input of {} first differs", diff["input"]["tick"].dump(),
                    shown(diff["input"]["unit"])));
  std::vector<Json> findings(diff["findings"].begin(), diff["findings"].end());
  std::ranges::stable_sort(findings, {}, [](const Json& finding) { return finding["tick"].get<std::int64_t>(); });
  for (const Json& finding : findings) say(finding["text"]);
  const Json& last = diff["last_ticks"];
  if (last[0] != last[1]) say(fmt::format("it ends at tick {}, was {}", last[1].dump(), last[0].dump()));
  if (diff["findings"].empty())
    say(diff["shared_ticks"] == 0
            ? "they have no tick in common"
            : fmt::format("the same happens on the {} ticks that both have", diff["shared_ticks"].dump()));
  if (diff["same"] == false && diff["problems"].empty()) say(diff["winner"]["text"]);
}

}  // namespace

Exit replay_diff(const RecordingFile& first, const RecordingFile& second, bool json) {
  const auto named = [&](const std::string& text) { return first.with_name(second.with_name(text)); };
  auto diff = lab::diff_recordings(first.path(), second.path());
  if (!diff) return refuse({named(diff.error().message)});
  for (Json& problem : (*diff)["problems"]) problem = named(problem.get<std::string>());
  if (json) {
    print(report::to_line(*diff));
  } else {
    print_diff(*diff);
  }
  for (const Json& damage : (*diff)["problems"]) complain(damage.get<std::string>());
  if (!(*diff)["problems"].empty()) return Exit::bad_input;
  return (*diff)["same"] == true ? Exit::success : Exit::difference;
}

}  // namespace riposte::cli
