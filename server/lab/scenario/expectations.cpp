#include "lab/scenario/expectations.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "replicate/view.hpp"
#include "report/event_lines.hpp"
#include "report/findings.hpp"
#include "report/result.hpp"
#include "report/state.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::lab {
namespace {

using report::Json;
using report::shown;

/// Numbers this close are equal: a millimetre, or a thousandth of a second.
constexpr double tolerance = 0.001 + 1e-9;
/// Matching events that a failure lists.
constexpr std::size_t ticks_listed = 10;

bool is_range(const Json& wanted) {
  return wanted.is_object() && !wanted.empty() && wanted.size() == wanted.count("min") + wanted.count("max");
}

bool fits(const Json& wanted, const Json& found) {
  if (found.is_number() && is_range(wanted)) {
    const auto value = found.get<double>();
    return value >= wanted.value("min", value) && value <= wanted.value("max", value);
  }
  if (wanted.is_number() && found.is_number()) return std::abs(wanted.get<double>() - found.get<double>()) <= tolerance;
  // An id such as 1001 may be written as a number.
  if (wanted.is_number() && found.is_string()) return wanted.dump() == found.get<std::string>();
  if (wanted.is_object() && found.is_object())
    return std::ranges::all_of(wanted.get_ref<const Json::object_t&>(), [&](const auto& entry) {
      return fits(entry.second, found.value(entry.first, Json(0)));
    });
  if (!wanted.is_array() || !found.is_array() || wanted.size() != found.size()) return wanted == found;
  if (!found.empty() && found[0].is_string()) return std::is_permutation(wanted.begin(), wanted.end(), found.begin());
  return std::equal(wanted.begin(), wanted.end(), found.begin(),
                    [](const Json& a, const Json& b) { return a.is_null() || fits(a, b); });
}

std::string wanted_text(const Json& wanted) {
  if (!is_range(wanted)) return shown(wanted);
  if (wanted.size() == 2) return fmt::format("from {} to {}", wanted["min"].dump(), wanted["max"].dump());
  return wanted.contains("min") ? "at least " + wanted["min"].dump() : "at most " + wanted["max"].dump();
}

/// `damage 40, not 44`, for each key of `wanted` that `found` does not fit.
std::vector<std::string> misfits(const Json& wanted, const Json& found) {
  std::vector<std::string> faults;
  for (const auto& item : wanted.items()) {
    const Json value = found.value(item.key(), item.key() == "layer" ? Json(0) : Json());
    if (!fits(item.value(), value))
      faults.push_back(fmt::format("{} {}, not {}", item.key(), shown(value), wanted_text(item.value())));
  }
  return faults;
}

std::string joined(const std::vector<std::string>& parts, const char* between) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : between).append(part);
  return text;
}

/// One expectation, as the match goes by.
class ExpectationCheck {
 public:
  explicit ExpectationCheck(const std::string& text)
      : wanted_(Json::parse(text)), times_(wanted_.value("times", Json{{"min", 1}})) {
    wanted_.erase("times");
    if (is_of_event()) return;
    if (wanted_.contains("tick")) tick_ = wanted_["tick"].get<std::int64_t>();
    wanted_.erase("tick");
    if (wanted_.contains("unit")) {
      unit_ = shown(wanted_["unit"]);
      wanted_.erase("unit");
    } else if (wanted_.contains("team")) {
      team_ = wanted_["team"];
    }
  }

  bool is_of_event() const { return wanted_.contains("event"); }
  bool wants_world_at(Tick tick) const { return tick_ == tick - Tick{}; }

  void see_event(const Json& event) {
    if (!is_of_event() || event["event"] != wanted_["event"]) return;
    std::vector<std::string> faults = misfits(wanted_, event);
    if (faults.empty() && ++seen_ <= ticks_listed) ticks_.push_back(event["tick"].dump());
    const Json tick = wanted_.value("tick", Json());
    const std::pair miss{faults.size(),
                         tick.is_number() ? std::abs(tick.get<double>() - event["tick"].get<double>()) : 0};
    if (faults.empty() || (!nearest_.empty() && miss >= nearest_miss_)) return;
    nearest_miss_ = miss;
    nearest_ = fmt::format("at tick {}, {}: {}", event["tick"].dump(), report::in_words(event), joined(faults, "; "));
  }

  void see_world(const Json& world) {
    has_looked_ = true;
    const std::vector<std::string> faults = faults_in(world);
    const std::string subject = !unit_.empty() ? unit_ : team_.is_null() ? "the match" : "team " + team_.dump();
    if (!faults.empty())
      fault_ = fmt::format("at tick {}, {} has {}", world["tick"].dump(), subject, joined(faults, "; "));
  }

  /// Empty if it is met.
  std::string verdict(const Json& last_world, const Json& ending) {
    if (is_of_event()) return event_verdict();
    if (unit_.empty() && team_.is_null() && tick_ < 0) {
      Json found = standing_in(last_world);
      found.update(ending);
      const std::vector<std::string> faults = misfits(wanted_, found);
      return faults.empty() ? "" : "the match ended with " + joined(faults, "; ");
    }
    if (tick_ < 0) see_world(last_world);
    return has_looked_ ? fault_
                       : fmt::format("the match ended at tick {}, before tick {}", ending["ticks"].dump(), tick_);
  }

 private:
  static Json standing_in(const Json& world) {
    // A match with no mode and no variables has no standing of its own.
    Json standing = world.value("result", report::standing_of({}, {}));
    Json& pickups = standing["pickups"] = Json::object();
    for (const Json& thing : world["things"]) {
      const auto item = thing["type"].get<std::string>();
      if (thing["stage"] == "pickup")
        pickups[item] = pickups.value(item, std::int64_t{0}) + thing["count"].get<std::int64_t>();
    }
    return standing;
  }

  std::vector<std::string> faults_in(const Json& world) const {
    if (!unit_.empty()) {
      const auto unit = std::ranges::find(world["units"], unit_, [](const Json& each) { return shown(each["name"]); });
      return unit == world["units"].end() ? std::vector<std::string>{"left, or not yet come"} : misfits(wanted_, *unit);
    }
    const Json standing = standing_in(world);
    if (team_.is_null()) return misfits(wanted_, standing);
    const auto team = std::ranges::find(standing["scores"], team_, [](const Json& each) { return each["team"]; });
    return team == standing["scores"].end() ? std::vector<std::string>{"no place on the scoreboard"}
                                            : misfits(wanted_, *team);
  }

  std::string event_verdict() const {
    if (fits(times_, Json(seen_))) return "";
    std::vector<std::string> keys;
    for (const auto& item : wanted_.items()) {
      if (item.key() != "event") keys.push_back(item.key() + ' ' + wanted_text(item.value()));
    }
    const std::string wanted = fmt::format("wanted {} {}{}{}", wanted_text(times_), shown(wanted_["event"]),
                                           keys.empty() ? "" : " with ", joined(keys, ", "));
    if (seen_ > 0)
      return fmt::format("{}, but found {}, at tick {}{}", wanted, seen_, joined(ticks_, ", "),
                         seen_ > ticks_listed ? " and later" : "");
    return fmt::format("{}, but found none{}", wanted,
                       nearest_.empty() ? " of that kind at all" : "; the nearest was " + nearest_);
  }

  Json wanted_;
  // Of an event:
  Json times_;
  std::size_t seen_ = 0;
  std::vector<std::string> ticks_;
  std::string nearest_;
  std::pair<std::size_t, double> nearest_miss_;  ///< In how many keys it differs, and by how many ticks.
  // Of a unit, a team or the match:
  std::string unit_;
  Json team_;
  std::int64_t tick_ = -1;  ///< Or the last.
  bool has_looked_ = false;
  std::string fault_;
};

}  // namespace

Result<Checked> play_and_check(const Scenario& scenario, PlayOptions options) {
  const replay::Content& content = *scenario.content;
  std::vector<ExpectationCheck> watches(scenario.expectations.begin(), scenario.expectations.end());
  const bool wants_events = std::ranges::any_of(watches, &ExpectationCheck::is_of_event);
  wire::Names everyone;
  options.on_tick = [&, on_tick = options.on_tick](const Played& so_far, std::span<const Event> events) {
    if (on_tick) on_tick(so_far, events);
    report::remember_names(everyone, so_far.names);
    for (const Event& event : wants_events ? events : std::span<const Event>()) {
      const Json line = report::event_json(event, content.description, everyone);
      for (ExpectationCheck& watch : watches) watch.see_event(line);
    }
    for (ExpectationCheck& watch : watches) {
      if (watch.wants_world_at(so_far.world.tick))
        watch.see_world(report::world_json(so_far.world, content, so_far.names));
    }
  };
  Result<Played> result = play(scenario, options);
  if (!result) return result.error();
  Played& played = *result;
  if (watches.empty()) return Checked{std::move(played)};
  Json ending = report::winner_of(replicate::view_of(played.world, content.definitions));
  ending.update({{"ticks", number(played.world.tick)}, {"hash", to_hex(sim::hash(played.world))}});
  const Json last_world = report::world_json(played.world, content, played.names);

  std::vector<std::string> unmet;
  for (std::size_t i = 0; i < watches.size(); ++i) {
    if (const std::string fault = watches[i].verdict(last_world, ending); !fault.empty())
      unmet.push_back(fmt::format("expect[{}]: {}", i, fault));
  }
  return Checked{std::move(played), std::move(unmet)};
}

std::vector<std::string> unmet_expectations(const Scenario& scenario) { return play_and_check(scenario, {})->unmet; }

}  // namespace riposte::lab
