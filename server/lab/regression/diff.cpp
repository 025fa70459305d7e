#include "lab/regression/diff.hpp"

#include <fmt/core.h>

#include "lab/regression/blame.hpp"
#include "lab/regression/regression.hpp"
#include "pack/load/canonical.hpp"
#include "report/event_lines.hpp"
#include "report/findings.hpp"

namespace riposte::lab {
namespace {

using replay::Reader;
using replay::TickRecord;
using report::Json;

Json settings_between(const replay::Header& first, const replay::Header& second) {
  const auto label = [](const replay::Header& h, const char* key) {
    return h.labels.contains(key) ? Json(h.labels.at(key)) : Json();
  };
  const auto settings = [&](const replay::Header& h) {
    return Json{{"rules_version", h.rules_version},
                {"seed", h.seed},
                {"tick_rate", h.tick_rate},
                {"arena", report::text_or_null(h.arena)},
                {"mode", report::text_or_null(h.mode)},
                {"friendly_fire", h.friendly_fire},
                {"shared_hit_stop", h.shared_hit_stop},
                {"team 1", label(h, "team 1")},
                {"team 2", label(h, "team 2")}};
  };
  const Json was = settings(first);
  const Json now = settings(second);
  Json differing = Json::array();
  for (const auto& item : was.items()) {
    if (item.value() != now[item.key()])
      differing.push_back({{"setting", item.key()}, {"was", item.value()}, {"now", now[item.key()]}});
  }
  return differing;
}

/// Null if either pack cannot be read by this release.
Json cells_between(const replay::Header& first, const replay::Header& second) {
  const auto before = pack::Pack::from(pack::read_canonical(first.pack, ""));
  const auto after = pack::Pack::from(pack::read_canonical(second.pack, ""));
  if (!before || !after) return {};
  Json cells = Json::array();
  for (const pack::Change& change : pack::changes_between(*before, *after)) cells.push_back(change_json(change));
  return cells;
}

/// Two recordings, read side by side.
class RecordingPair {
 public:
  RecordingPair(Reader& first, Reader& second)
      : first_(first),
        second_(second),
        comparer_(first.header().description, second.header().description, first.header().tick_rate) {}

  /// Ticks that only one has are passed over.
  void run() {
    const TickRecord* was = first_.next();
    const TickRecord* now = second_.next();
    while (was != nullptr || now != nullptr) {
      const bool has_was = was != nullptr && (now == nullptr || was->tick <= now->tick);
      const bool has_now = now != nullptr && (was == nullptr || now->tick <= was->tick);
      if (has_was && has_now) compare(*was, *now);
      if (has_was) was = first_.next();
      if (has_now) now = second_.next();
    }
  }

  const replay::Divergence& divergence() const { return comparer_.divergence(); }

  Json input;  ///< The first that differs.
  std::int64_t shared_ticks = 0;

 private:
  void compare(const TickRecord& was, const TickRecord& now) {
    ++shared_ticks;
    if (was.view && now.view) comparer_.add_views(first_.view(), second_.view(), first_.names(), second_.names());
    // A keyframe that begins a save or a branch stands for a tick, but has none of its events or commands.
    if (first_.follows_gap() || second_.follows_gap()) return;
    comparer_.add_events(was.tick, was.events, now.events, first_.names(), second_.names());
    if (input.is_null()) compare_inputs(was, now);
  }

  void compare_inputs(const TickRecord& was, const TickRecord& now) {
    std::map<UnitId, std::array<std::optional<sim::Input>, 2>> inputs;
    for (const sim::UnitInput& command : was.commands.inputs)
      inputs[command.unit][0] = comparer_.id_remap()(command.input);
    for (const sim::UnitInput& command : now.commands.inputs) inputs[command.unit][1] = command.input;
    const auto differing =
        std::ranges::find_if(inputs, [](const auto& entry) { return entry.second[0] != entry.second[1]; });
    if (differing != inputs.end())
      input = {{"tick", number(was.tick)}, {"unit", report::name_of(differing->first, first_.names())}};
  }

  Reader& first_;
  Reader& second_;
  replay::Comparer comparer_;
};

}  // namespace

Result<Json> diff_recordings(const std::filesystem::path& first, const std::filesystem::path& second) {
  auto was = Reader::open(first);
  if (!was) return Error{first.string() + ": " + was.error().message};
  auto now = Reader::open(second);
  if (!now) return Error{second.string() + ": " + now.error().message};
  RecordingPair walk(*was, *now);
  walk.run();

  Json damage = Json::array();
  for (const auto& side : {std::pair{&first, &*was}, {&second, &*now}}) {
    const replay::FileState state = side.second->state();
    if (state == replay::FileState::damaged || state == replay::FileState::cut_off)
      damage.push_back(side.first->string() + ": " + side.second->state_in_words());
  }
  const Json ticks{number(was->last_tick().value_or(Tick{})), number(now->last_tick().value_or(Tick{}))};
  const Json findings = report::findings_of(walk.divergence());
  return Json{{"same", findings.empty() && ticks[0] == ticks[1] && walk.shared_ticks > 0},
              {"settings", settings_between(was->header(), now->header())},
              {"cells", cells_between(was->header(), now->header())},
              {"input", walk.input},
              {"findings", findings},
              {"last_ticks", ticks},
              {"shared_ticks", walk.shared_ticks},
              {"winner", winners_json(recorded_winner(*was), recorded_winner(*now))},
              {"problems", damage}};
}

}  // namespace riposte::lab
