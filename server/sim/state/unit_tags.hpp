#pragma once

#include "sim/state/unit.hpp"

namespace riposte::sim {

/// A unit's tags, with those of its states. Only the mask is gathered: a tag with no bit is looked for when it is asked
/// for.
class UnitTags {
 public:
  UnitTags(const Unit& unit, const Definitions& definitions)
      : unit_(unit), definitions_(definitions), mask_(unit.derived.tags.mask) {
    for (const Machine& machine : machines_of(unit)) mask_ |= definitions.states[machine.state].tags.mask;
  }

  /// Less any that it has only from states, and that `state` gives.
  UnitTags without(const State& state) const {
    UnitTags less = *this;
    less.mask_ = unit_.derived.tags.mask | (mask_ & ~state.tags.mask);
    less.ignored_ = &state.tags;
    return less;
  }

  TagMask mask() const { return mask_; }

  bool has(Tag tag) const {
    if (tag < masked_tags) return (mask_ >> tag & 1) != 0;
    if (unit_.derived.tags.has(tag)) return true;
    if (ignored_ != nullptr && ignored_->has(tag)) return false;
    bool is_given = false;
    for (const Machine& machine : machines_of(unit_)) is_given |= definitions_.states[machine.state].tags.has(tag);
    return is_given;
  }

  bool has_all(const Tags& tags) const {
    return (mask_ & tags.mask) == tags.mask && std::ranges::all_of(tags.more, [&](Tag tag) { return has(tag); });
  }

  bool has_any(const Tags& tags) const {
    return (mask_ & tags.mask) != 0 || std::ranges::any_of(tags.more, [&](Tag tag) { return has(tag); });
  }

  bool passes(const TagTest& test) const { return has_all(test.required) && !has_any(test.forbidden); }

 private:
  const Unit& unit_;
  const Definitions& definitions_;
  TagMask mask_;
  const Tags* ignored_ = nullptr;
};

}  // namespace riposte::sim
