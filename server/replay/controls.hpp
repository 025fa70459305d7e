#pragma once

#include "replay/content.hpp"

namespace riposte::replay {

/// The buttons that a row of `movesets` answers to, and what each is for.
wire::Moveset controls_of(const pack::Row& moveset, const sim::Definitions& definitions);

}  // namespace riposte::replay
