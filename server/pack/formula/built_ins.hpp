#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "pack/formula/place.hpp"
#include "sim/defs/effect.hpp"

// The names that every pack's formulas have.
namespace riposte::pack {

enum class ValueType : std::uint8_t { number, truth };

struct BuiltIn {
  std::string_view name;
  sim::Read read{};
  ValueType type{};
  Meanings needs = 0;
  std::string_view table;  ///< For a function of one id: the list that it is of.
  sim::Stat stat{};
};

constexpr BuiltIn built_in_attribute(std::string_view name, sim::Stat stat) {
  return {.name = name, .read = sim::Read::attribute, .stat = stat};
}

/// After a unit and a dot.
inline constexpr auto unit_members = [] {
  using enum sim::Read;
  using sim::Stat;
  constexpr ValueType truth = ValueType::truth;
  constexpr ValueType number = ValueType::number;
  return std::to_array<BuiltIn>({{"hp", hp},
                                 {"max_hp", max_hp},
                                 {"level", level},
                                 {"team", team},
                                 {"phy_atk", phy_atk},
                                 {"phy_def", phy_def},
                                 {"magic_atk", magic_atk},
                                 {"magic_def", magic_def},
                                 {"crit_rate", crit_rate},
                                 {"crit_multiplier", crit_multiplier},
                                 built_in_attribute("skill_speed", Stat::skill_speed),
                                 built_in_attribute("move_speed", Stat::move_speed),
                                 built_in_attribute("attack_speed", Stat::attack_speed),
                                 built_in_attribute("cast_speed", Stat::cast_speed),
                                 built_in_attribute("air_jumps", Stat::air_jumps),
                                 built_in_attribute("max_poise", Stat::poise),
                                 built_in_attribute("max_guard_points", Stat::guard_points),
                                 built_in_attribute("mass", Stat::mass),
                                 built_in_attribute("min_hp", Stat::min_hp),
                                 built_in_attribute("time_scale", Stat::time_scale),
                                 built_in_attribute("stealth", Stat::stealth),
                                 built_in_attribute("detection", Stat::detection),
                                 {"shield", shield},
                                 {"poise", poise},
                                 {"guard_points", guard_points},
                                 {"combo", combo},
                                 {"speed", speed},
                                 {"kills", kills},
                                 {"deaths", deaths},
                                 {"assists", assists},
                                 {"x", x},
                                 {"y", y},
                                 {"z", z},
                                 {"bearing", bearing},
                                 {"exists", exists, truth},
                                 {"alive", alive, truth},
                                 {"airborne", airborne, truth},
                                 {"is_player", is_player, truth},
                                 {"is_summoned", is_summoned, truth},
                                 {"from_wave", from_wave, truth},
                                 {"from_rule", from_rule, truth},
                                 {"is_prop", is_prop, truth},
                                 {"is_attached", is_attached, truth},
                                 {"attached_by", attached_by, truth, 0, "attachments"},
                                 {"carries", carries, truth, 0, "attachments"},
                                 {"is_broken", is_broken, truth, 0, "parts"},
                                 {"part_hp", part_hp, number, 0, "parts"},
                                 {"has_tag", has_tag, truth, 0, "tags"},
                                 {"in_zone", in_zone, truth, 0, "zones"},
                                 {"stacks", stacks, number, 0, "effects"},
                                 {"items", items, number, 0, "items"},
                                 {"cooldown", cooldown, number, 0, "skills"}});
}();

/// These follow a unit too, but are read in ways of their own.
inline constexpr auto other_unit_members = std::to_array<std::string_view>({"state", "type", "score", "side"});

inline constexpr auto hit_members =
    std::to_array<BuiltIn>({{"damage", sim::Read::hit_damage, {}, with::damage},
                            {"taken", sim::Read::hit_taken, {}, with::taken},
                            {"crit", sim::Read::hit_crit, ValueType::truth, with::crit}});

/// By themselves, or as functions of one id.
inline constexpr auto plain_names = [] {
  using enum sim::Read;
  constexpr ValueType number = ValueType::number;
  return std::to_array<BuiltIn>({{"distance", distance, number, with::source | with::target},
                                 {"bearing", bearing, number, with::source | with::target},
                                 {"threat", threat, number, with::threat},
                                 {"amount", amount, number, with::amount},
                                 {"fall_height", amount, number, with::fall},
                                 {"team", scoring_team, number, with::team},
                                 {"time", time, number, with::match},
                                 {"round", round, number, with::match},
                                 {"wave", wave, number, with::match},
                                 {"wave_count", wave_count, number, with::counts},
                                 {"wave_is_due", wave_is_due, ValueType::truth, with::counts},
                                 {"team_count", team_count, number, with::match},
                                 {"leader", leader, number, with::match},
                                 {"top_score", top_score, number, with::match},
                                 {"time_left", time_left, number, with::match, "timers"},
                                 {"pickups", pickups, number, with::counts, "items"}});
}();

inline constexpr auto function_names =
    std::to_array<std::string_view>({"if", "min", "max", "clamp", "floor", "ceil", "round", "abs", "mod", "and", "or",
                                     "distance", "team", "count", "count_all", "sum", "teams", "first_team"});

/// The words that stand before a dot, and the two truths.
inline constexpr auto other_plain_names =
    std::to_array<std::string_view>({"source", "target", "other", "each", "hit", "skill", "part", "true", "false"});

/// Null if the list has none of that name.
template <std::size_t size>
const BuiltIn* find_built_in(const std::array<BuiltIn, size>& list, std::string_view name) {
  const auto* found = std::ranges::find(list, name, &BuiltIn::name);
  return found == list.end() ? nullptr : found;
}

}  // namespace riposte::pack
