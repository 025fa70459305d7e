#pragma once

#include "study/timeline.hpp"

namespace riposte::study {

/// How far along the ground from where the unit starts the hitboxes of `states` get, with their motions unhindered
/// and run once. Nothing if they have none.
std::optional<Fixed> reach_of(const sim::Definitions& definitions, std::span<const sim::State* const> states);

}  // namespace riposte::study
