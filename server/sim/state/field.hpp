#pragma once

#include <cstdint>
#include <string_view>

#include "core/angle.hpp"
#include "core/ids.hpp"
#include "sim/limits.hpp"

namespace riposte::sim {

/// Fields that tend to be 0 together. It only lets the hash pass over them quickly, and changes no result.
enum class Group : std::uint8_t { usual, ai, combat, rare };

/// What a plain integer, a mask's bits or a set of timers stands for in the pack. An index says so by its type.
enum class Indexes : std::uint8_t { nothing, buttons, switches, routes, zones };

/// How the predictor of a unit's own player comes by a field.
enum class Told : std::uint8_t {
  exactly,  ///< It is sent as part of the state that prediction starts from.
  by_view,  ///< It follows from the replicated fields, or from the player's own input.
  never,    ///< It is the server's secret, or prediction has no use for it.
};

/// Of a field's raw value, with both ends included.
struct Range {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

/// A 32-bit signed field has this unless it states another: it is never negative, and has room to rise.
inline constexpr Range counting{0, 2'000'000'000};
inline constexpr Range positive{1, counting.most};
inline constexpr Range one_turn{0, full_turn.raw - 1};
constexpr Range either_way(std::int64_t most) { return {-most, most}; }
inline constexpr Range in_world = either_way(world_reach.raw);
inline constexpr Range in_world_millimetres = either_way(world_reach_metres * 1000);
/// For a moment of a tick.
inline constexpr Range within_tick{0, one.raw - 1};
/// For a Decimal.
constexpr Range up_to(std::int64_t most) { return {0, most * Decimal::scale}; }
/// For a part of a vector that is no longer than 1, but for some thousandths of rounding.
constexpr Range unit_length(std::int64_t thousandths) { return either_way((one + millimetres(thousandths)).raw); }

/// One line of fields.hpp.
struct Field {
  std::uint32_t tag = 0;
  std::string_view name;  ///< What reports call it.
  Group group = Group::usual;
  Range range;  ///< All 0: its type's own. An enum has its named values, and an index those of its list.
  Indexes indexes{};
  bool outlasts_death = false;  ///< If not, a respawn sets it to 0, or empties it.
  Told told = group == Group::ai ? Told::never : Told::exactly;

  // Not consteval: in a template, clang 16 then leaves the result partly uninitialized.
  constexpr Field in(Range values) const { return {tag, name, group, values, indexes, outlasts_death, told}; }
  constexpr Field of(Indexes list) const { return {tag, name, group, range, list, outlasts_death, told}; }
  constexpr Field kept() const { return {tag, name, group, range, indexes, true, told}; }
  constexpr Field viewed() const { return {tag, name, group, range, indexes, outlasts_death, Told::by_view}; }
  constexpr Field secret() const { return {tag, name, group, range, indexes, outlasts_death, Told::never}; }
};

/// An enum that is a place in one of the pack's lists.
template <class Value>
concept PackIndex = std::is_enum_v<Value> && sizeof(Value) == 4 && !std::is_same_v<Value, UnitId> &&
                    !std::is_same_v<Value, EntityId> && !std::is_same_v<Value, Tick>;

}  // namespace riposte::sim
