#include "lab/regression/comparison.hpp"

#include "lab/regression/blame.hpp"
#include "lab/regression/regression.hpp"

namespace riposte::lab {
namespace {

using report::Json;

/// The lines that `verify` prints, with the first finding apart from its cells.
std::vector<std::string> comparison_lines(const Json& check) {
  const std::string message = check["message"];
  const std::string finding = check["findings"].empty() ? message : check["findings"][0]["text"].get<std::string>();
  std::vector<std::string> lines{finding};
  if (const std::string lead = finding + "; "; message.starts_with(lead)) lines.push_back(message.substr(lead.size()));
  for (const Json& detail : check["details"]) lines.push_back(detail.get<std::string>());
  return lines;
}

/// A cooldown or a cost can differ, and show in the inspector, with no effect on what happens.
std::string harmless_changes(const pack::Pack& own, const pack::Pack& other) {
  Json cells = Json::array();
  for (const pack::Change& change : pack::changes_between(own, other)) cells.push_back(change_json(change));
  if (cells.empty()) return "these tables have the values that it was recorded with";
  return "no event or visible state differs, despite " + cells_text(cells);
}

/// The unit that the difference befell, and the other that had a part in it.
std::pair<UnitId, UnitId> units_concerned(const replay::Divergence& divergence, const Json& finding) {
  if (finding["source"] == "event" && divergence.event) {
    const Event event = divergence.event->now.value_or(divergence.event->was.value_or(Event{}));
    const bool befalls_other = event.other != UnitId::none && event.kind != EventKind::death &&
                               event.kind != EventKind::fall && event.kind != EventKind::release &&
                               event.kind != EventKind::spawn && event.kind != EventKind::vanish;
    return befalls_other ? std::pair{event.other, event.unit} : std::pair{event.unit, event.other};
  }
  if (!divergence.view) return {};
  for (const UnitId unit : divergence.view->units) {
    const auto name = divergence.view->names.find(unit);
    if (name != divergence.view->names.end() && finding["unit"] == name->second) return {unit, UnitId::none};
  }
  return {};
}

/// At the first finding, unless that comes only after the recording's last tick.
wire::Mark parting_of(const Comparison& comparison, const wire::Timeline& timeline) {
  const Json& check = comparison.check;
  wire::Mark mark{Tick{check["differing_tick"].get<std::uint32_t>()}, wire::MarkKind::parting,
                  check["message"].get<std::string>()};
  for (const Json& finding : check["findings"]) {
    mark.tick = Tick{finding["tick"].get<std::uint32_t>()};
    mark.text = finding["text"].get<std::string>();
    mark.text.erase(0, mark.text.find(": ") + 2);
    std::tie(mark.unit, mark.other) = units_concerned(comparison.divergence, finding);
    if (mark.tick <= timeline.last_tick) break;
  }
  mark.tick = std::clamp(mark.tick, timeline.first_tick, timeline.last_tick);
  return mark;
}

}  // namespace

Result<replay::LoadedReplay> load_compared_replay(const std::filesystem::path& file, const pack::Pack& other) {
  Result<replay::LoadedReplay> loaded = replay::load_replay(file, &other);
  if (!loaded) return loaded;
  const Comparison comparison = Candidate(other).compare(file, {});
  wire::Timeline& timeline = loaded->timeline;
  timeline.comparison = comparison_lines(comparison.check);
  if (comparison.check["verdict"] == "differs") {
    const wire::Mark mark = parting_of(comparison, timeline);
    for (std::vector<wire::Mark>* marks : {&timeline.marks, &loaded->changed_marks})
      marks->insert(std::ranges::lower_bound(*marks, mark.tick, {}, &wire::Mark::tick), mark);
  } else {
    timeline.comparison.push_back(harmless_changes(loaded->changed->recorded_pack(), other));
  }
  return loaded;
}

}  // namespace riposte::lab
