#pragma once

#include "sim/defs/moveset.hpp"

namespace riposte::sim {

enum class AiAction : std::uint8_t { press, hold, approach, retreat, circle, wait, fetch };

struct AiRule {
  std::int32_t priority = 0;
  Amount score;
  Decimal min_hp;  ///< Percentages of its own.
  Decimal max_hp;
  Fixed min_distance;  ///< Between the two bodies.
  Fixed max_distance;
  std::vector<StateIndex> target_states;  ///< Sorted. Empty: any.
  std::optional<SlotIndex> ready;
  Amount chance;
  Ticks cooldown = 0;
  bool once = false;
  AiAction action{};
  Buttons button = 0;
  Ticks duration = 0;
  AiIndex become{};
  TagTest tags;
  Tags target_tags;
  FormulaIndex when{};
  ResourceIndex resource{};
  Decimal max_resource;  ///< A percentage of that.
  ItemIndex item{};
};

/// A row of `ai`, with its rules. Chances are percentages.
struct AiProfile {
  std::string id;
  Fixed sight;
  Angle half_field;
  Fixed hearing;
  bool hunts = false;
  Ticks reaction = 0;
  Ticks memory = 0;
  std::optional<Fixed> leash;
  Ticks pursuit = 0;
  bool retaliates = false;
  Ticks threat_time = 0;
  FormulaIndex target_score{};  ///< None: one more than its threat, over its distance.
  Decimal target_margin;
  Decimal lead;
  Decimal guard;
  Decimal dodge;
  Decimal trade;
  Decimal attack_first;
  Decimal circle;
  Decimal combo;
  Ticks attack_pause = 0;
  std::optional<Fixed> spacing;
  Fixed walk_pace;
  Buttons attack_buttons = 0;
  Buttons guard_button = 0;
  Buttons dodge_button = 0;
  Buttons notice_button = 0;
  Buttons lose_button = 0;
  std::vector<AiRule> rules;  ///< The one that would win first.
};

}  // namespace riposte::sim
