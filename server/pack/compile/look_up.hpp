#pragma once

#include <fmt/core.h>

#include "core/result.hpp"
#include "core/text.hpp"
#include "sim/defs/definitions.hpp"

namespace riposte::pack {

/// For an id that a user gave. `what` is the noun for one of the list, such as "arena".
template <class Index, class Defined>
Result<Index> look_up(const IndexedBy<Index, Defined>& list, std::string_view what, std::string_view id) {
  if (const std::optional<Index> index = sim::find_id(list, id)) return *index;
  return Error{fmt::format("the pack has no {} {}{}", what, in_quotes(id), did_you_mean(id, sim::ids_of(list)))};
}

}  // namespace riposte::pack
