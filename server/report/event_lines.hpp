#pragma once

#include <string>

#include "replay/format/records.hpp"
#include "report/json.hpp"
#include "sim/formulas/explanation.hpp"

// The JSON Lines that `run` and `replay events` print. docs/reference/events.md lists their keys.

namespace riposte::report {

/// Adds to `everyone` the units in `present` that are new. An event can name one that has left, as a missile's owner.
inline void remember_names(wire::Names& everyone, const wire::Names& present) {
  everyone.insert(everyone.empty() ? present.begin() : present.upper_bound(everyone.rbegin()->first), present.end());
}

/// `description` must cover the event.
std::string event_line(const Event& event, const wire::Description& description, const wire::Names& names);

std::string end_line(const replay::Ending& ending, const wire::Description& description, const wire::Names& names);

/// What `event_line` prints.
Json event_json(const Event& event, const wire::Description& description, const wire::Names& names);

/// A tick's events, each with any working behind it as `explain`; and among them a `rule` line for each rule that
/// acted.
std::vector<Json> explained_events(Tick tick, std::span<const Event> events,
                                   std::span<const sim::Explanation> explanations, const wire::Description& description,
                                   const wire::Names& names);

/// By each kind of event: its keys beside `tick`, `event` and `layer`, between spaces.
const std::map<std::string_view, std::string_view>& event_keys();

/// The values that an event's `key` can have, if they are fixed words.
std::vector<std::string_view> words_of(std::string_view key);

/// Null if it has none.
Json name_of(UnitId unit, const wire::Names& names);

}  // namespace riposte::report
