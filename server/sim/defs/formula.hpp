#pragma once

#include <string>
#include <vector>

#include "core/fixed.hpp"
#include "sim/defs/indices.hpp"

// Formulas, compiled. docs/reference/rules/formulas.md has the language, and pack/formula compiles it.
namespace riposte::sim {

/// A number within a formula, to eight places, so that the product of two cells is exact. True is 1, and false 0.
using Exact = Wide;
inline constexpr std::int64_t exact_one = Decimal::scale * Decimal::scale;

constexpr Exact to_exact(Decimal value) { return Exact{value.raw} * Decimal::scale; }

/// The units that a formula can name.
enum class Party : std::uint8_t { source, target, other, each };
inline constexpr std::size_t party_count = 4;

/// Where an instruction's operand comes from. A `subject` is the instruction's.
enum class Read : std::uint8_t {
  constant,
  stack,  ///< The value is the right operand, and the left one is popped.
  // Of a unit:
  hp,
  max_hp,
  phy_def,
  magic_def,
  level,
  attribute,  ///< The Stat `subject`.
  stat,       ///< The pack's own.
  resource,
  max_resource,
  unit_variable,
  shield,
  poise,
  guard_points,
  combo,
  stacks,
  items,
  cooldown,
  part_hp,
  speed,
  kills,
  deaths,
  assists,
  x,
  y,
  z,
  distance,  ///< To the Party `subject`.
  bearing,   ///< Likewise.
  threat,    ///< Likewise, from.
  alive,
  airborne,
  is_player,
  is_summoned,
  from_wave,
  from_rule,
  is_prop,
  is_broken,
  is_attached,
  attached_by,
  carries,
  has_tag,
  in_zone,
  state,  ///< Whether any of its states is in the formula's set `subject`.
  type,   ///< Whether it is of the type `subject`.
  // Of a unit, but a source that has left the match still has them:
  exists,
  team,
  phy_atk,
  magic_atk,
  crit_rate,
  crit_multiplier,
  // Of what is happening:
  amount,
  hit_damage,
  hit_taken,
  hit_crit,
  hit_part,  ///< Whether it is the part `subject`.
  skill,     ///< Whether it is in the formula's set `subject`.
  skill_level,
  scoring_team,
  // Of the match:
  variable,
  time,
  time_left,
  round,
  wave,
  wave_count,
  wave_is_due,
  team_count,
  leader,
  top_score,
  pickups,
  // Over the living units, of the `subject` instructions that follow:
  count,
  count_all,  ///< The dead too.
  sum,
  teams,
  first_team,
};

constexpr bool is_of_unit(Read read) { return read >= Read::hp && read <= Read::crit_multiplier; }
constexpr bool is_over_units(Read read) { return read >= Read::count; }

/// What an instruction does to the value so far.
enum class Op : std::uint8_t {
  load,
  push,  ///< The value so far goes on the stack, and the operand takes its place.
  add,
  subtract,
  multiply,
  divide,
  mod,
  min,
  max,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  // These take no operand.
  negate,
  not_,
  abs,
  floor,
  ceil,
  round,
  curve,       ///< The level curve `subject`.
  team_score,  ///< Of the team that the value numbers, as are the next two.
  team_side,
  team_variable,
  settle,  ///< A side of `or`, of `subject` instructions, is false if it has asked something of no one.
  skip,    ///< Over `subject` instructions.
  skip_if_false,
  skip_if_true,
};

struct Instruction {
  Op op{};
  Read read{};
  Party party{};
  std::uint32_t subject = 0;
  /// A constant, as an Exact. For anything else that is read, the raw Decimal that multiplies it.
  std::int64_t factor = 0;
};

/// The greatest size of a constant, and of the factor of a read. Their results are then within `most_exact`.
inline constexpr std::int64_t most_constant = 10'000'000'000 * exact_one;
inline constexpr std::int64_t most_factor = 10'000 * Decimal::scale;

/// Products, quotients and results are cut to this size, which is 10^14.
inline constexpr Exact most_exact = Exact{most_constant} * 10'000;

/// Something that a formula names, for an explanation to give its value.
struct Term {
  std::string name;
  std::vector<Instruction> code;
  bool is_truth = false;
};

struct Formula {
  std::vector<Instruction> code;
  Decimal least;  ///< Its result is cut to its column's range.
  Decimal most;
  bool reads_target = false;
  std::vector<std::vector<std::uint32_t>> sets;  ///< Of states or skills, each in order.
  std::string id;                                ///< Its cell, such as `effects[burn].amount`.
  std::string text;
  std::vector<Term> terms;
};

/// A cell that holds a number or a formula.
struct Amount {
  Decimal value;
  FormulaIndex formula{};

  bool varies() const { return formula != FormulaIndex::none; }
};

struct LevelKey {
  Decimal level;
  Decimal value;
};

/// By level. Straight lines join its keys, and it is flat beyond them.
using LevelCurve = std::vector<LevelKey>;

/// A row of `stats`.
struct StatDef {
  std::string id;
  Decimal base;
  Decimal least;
  Decimal most;
};

/// A row of `damage_types`, or one of the two that every pack has. With no formula, a defence is subtracted.
struct DamageType {
  std::string id;
  FormulaIndex formula{};
};

inline constexpr DamageTypeIndex physical_damage{1};
inline constexpr DamageTypeIndex magic_damage{2};

}  // namespace riposte::sim
