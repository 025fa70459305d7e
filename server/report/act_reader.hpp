#pragma once

#include <functional>

#include "report/json_reader.hpp"
#include "sim/state/world.hpp"

// The JSON of an act, which a backend and a scenario share. Its keys are the columns of `rule_acts`.

namespace riposte::report {

/// Finds the unit that the `recipient` of an act names, and reports it if there is none.
using FindRecipient = std::function<UnitId(const JsonValue& recipient)>;

/// `more` are the caller's own keys.
sim::OrderedAct read_act(const JsonValue& value, const sim::Definitions& definitions, const sim::World& world,
                         const FindRecipient& find_recipient, std::initializer_list<std::string_view> more = {});

}  // namespace riposte::report
