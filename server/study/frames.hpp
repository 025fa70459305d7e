#pragma once

#include <set>

#include "pack/pack.hpp"
#include "study/timeline.hpp"

// Frame data. docs/reference/content/frames.md defines each figure.

namespace riposte::study {

struct Cancel {
  std::string trigger;
  std::string target;
  bool is_conditional = false;
  Ranges ticks;
};

/// Of a state that hits or releases its skill, with those that carry the skill on by `on_end`.
struct Frames {
  std::vector<const sim::State*> states;
  std::int64_t total = 0;
  Ranges active;  ///< Never empty.
  std::vector<Cancel> cancels;
  std::optional<Fixed> reach;
  std::optional<std::int64_t> on_hit;
  std::optional<std::int64_t> on_guard;
  bool launches = false;
  std::optional<std::int64_t> first_touch;  ///< Of an enemy, with a shot's flight counted.

  std::int64_t startup() const { return active.front().first - 1; }
  std::int64_t active_ticks() const { return active.back().last - startup(); }
  std::int64_t recovery() const { return total - active.back().last; }
};

struct Duel {
  const sim::UnitType* attacker = nullptr;  ///< Null: every speed is 1.
  const sim::UnitType* victim = nullptr;    ///< Null: one of the attack's own moveset, at speed 1.
  Fixed distance;                           ///< That a shot flies to the victim.
};

/// For the attacks of `movesets`, or of all if it is empty. They point into `definitions`, which are the pack's.
std::vector<Frames> frames_of(const pack::Pack& pack, const sim::Definitions& definitions,
                              const std::set<std::string_view>& movesets, const Duel& duel);

}  // namespace riposte::study
