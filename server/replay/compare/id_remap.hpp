#pragma once

#include "sim/commands.hpp"
#include "wire/description.hpp"

namespace riposte::replay {

/// Its subject is an effect.
constexpr bool is_of_effect(EventKind kind) { return kind >= EventKind::effect && kind <= EventKind::absorb; }

/// From places in one list of ids to places in another.
class IdMap {
 public:
  static constexpr std::uint32_t missing = ~std::uint32_t{0};

  /// With `from_one`, the lists are numbered from 1, and 0 is none.
  IdMap(std::vector<std::string> from, const std::vector<std::string>& to, bool from_one);

  /// `missing` if the other list lacks it.
  std::uint32_t operator()(std::uint32_t place) const { return place < places_.size() ? places_[place] : missing; }
  /// With a bit for each place. Those that are missing are dropped.
  std::uint64_t bits(std::uint64_t mask) const;
  std::string id(std::uint32_t place) const { return place < ids_.size() ? ids_[place] : "?"; }

 private:
  std::vector<std::string> ids_;
  std::vector<std::uint32_t> places_;
};

/// Turns one pack's indices into another's, by id. So what happened on each can be compared, however rows were added.
struct IdRemap {
  IdRemap(const wire::Description& from, const wire::Description& to);

  Event operator()(Event event) const;
  wire::VisibleWorld operator()(wire::VisibleWorld world) const;
  sim::Input operator()(sim::Input input) const;

  IdMap buttons, cues, unit_types, states, switches, hit_effects, slots, skills, effects, resources, projectiles, items,
      tags, variables, timers, zones, loadouts, formulas, parts, attachments;
};

}  // namespace riposte::replay
