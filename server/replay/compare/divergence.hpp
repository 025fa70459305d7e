#pragma once

#include <memory>
#include <span>

#include "replay/compare/id_remap.hpp"
#include "sim/state/world_hash.hpp"

// Where two runs of a match first part. One `was` recorded; the other is `now`. Each keeps its own pack's indices.

namespace riposte::replay {

/// With both, they are the same happening, though perhaps on different ticks.
struct EventDivergence {
  Tick tick{};
  std::optional<Event> was;
  std::optional<Event> now;
  wire::Names names;
};

struct ViewDivergence {
  wire::VisibleWorld was;
  wire::VisibleWorld now;
  wire::Names names;
  std::vector<UnitId> units;  ///< Those that differ, and the owners of things that do.
};

/// Against a keyframe. The first value is `now`.
struct FieldDivergence {
  Tick tick{};
  std::string unit;  ///< Its name, if it is a unit's field.
  sim::Difference difference;
};

/// At the end of a match, which is when a recording has the variables that not all clients see.
struct VariableDivergence {
  Tick tick{};
  wire::Variable variable;
  std::string owner;  ///< A unit's name, or a team's number.
  Decimal was;
  Decimal now;
};

struct Divergence {
  std::shared_ptr<const wire::Description> was_ids;
  std::shared_ptr<const wire::Description> now_ids;
  std::optional<EventDivergence> event;
  std::optional<ViewDivergence> view;
  std::optional<FieldDivergence> field;
  std::optional<VariableDivergence> variable;

  /// Of the earliest, if there is any.
  std::optional<Tick> first_tick() const;
};

/// Takes two runs tick by tick, and keeps the first event and the first view in which they differ.
class Comparer {
 public:
  Comparer(const wire::Description& was, const wire::Description& now, int tick_rate);

  void add_events(Tick tick, std::span<const Event> was, std::span<const Event> now, const wire::Names& was_names,
                  const wire::Names& now_names);
  void add_views(const wire::VisibleWorld& was, const wire::VisibleWorld& now, const wire::Names& was_names,
                 const wire::Names& now_names);
  /// It counts only if nothing else has differed.
  void add_endings(Tick tick, const wire::Scoreboard& was, const wire::Scoreboard& now, const wire::Names& names);

  bool wants_views() const { return !divergence_.view; }
  const IdRemap& id_remap() const { return id_remap_; }
  const Divergence& divergence() const { return divergence_; }

 private:
  /// An event that only one run had may yet come in the other.
  void find_partner(EventDivergence& lone, std::span<const Event> was, std::span<const Event> now) const;

  IdRemap id_remap_;
  IdRemap back_;
  Ticks partner_ticks_;
  Divergence divergence_;
};

}  // namespace riposte::replay
