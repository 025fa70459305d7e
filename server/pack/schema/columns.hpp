#pragma once

#include <utility>

#include "pack/schema/tables.hpp"
#include "sim/limits.hpp"

// The words in which the tables describe their columns.

namespace riposte::pack::columns {

struct Range {
  Decimal least;
  Decimal most;
};

constexpr Range between(std::int64_t least, std::int64_t most) { return {Decimal::whole(least), Decimal::whole(most)}; }
constexpr Range positive_to(std::int64_t most) { return {Decimal{1}, Decimal::whole(most)}; }

// Together these ranges keep every product in the simulation from overflowing.
inline constexpr Range points = between(0, sim::most_points);
inline constexpr Range signed_points = between(-sim::most_points, sim::most_points);
inline constexpr Range factor = between(0, 1000);
inline constexpr Range normalized = between(0, 1);
inline constexpr Range speed = between(0, 1000);
inline constexpr Range turn_rate = between(0, 1'000'000);
inline constexpr Range distance = between(0, 1000);
inline constexpr Range moment = between(0, 60);
inline constexpr Range period = between(0, 86'400);
inline constexpr Range team_number = between(0, 65'535);
inline constexpr Range across_world = between(-sim::world_reach_metres, sim::world_reach_metres);

inline Column required(Column column) {
  column.required = true;
  return column;
}

inline Column text(std::string_view name, Type type, std::string_view about) {
  return {.name = name, .type = type, .about = about};
}

inline Column decimal(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {name, Type::decimal, false, fallback, range.least, range.most, {}, {}, about};
}

inline Column whole(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {name, Type::whole, false, fallback, range.least, range.most, {}, {}, about};
}

inline Column flag(std::string_view name, std::string_view about, std::string_view fallback = "0") {
  return {name, Type::flag, false, fallback, {}, Decimal::whole(1), {}, {}, about};
}

inline Column reference(std::string_view name, std::string_view table, std::string_view about,
                        std::vector<std::string_view> words = {}, std::string_view fallback = {}) {
  return {name, Type::id, false, fallback, {}, {}, table, std::move(words), about};
}

inline Column choice(std::string_view name, std::vector<std::string_view> words, std::string_view about) {
  return {.name = name, .type = Type::choice, .words = std::move(words), .about = about};
}

/// A choice whose first word is its default.
inline Column option(std::string_view name, std::vector<std::string_view> words, std::string_view about) {
  Column column = choice(name, std::move(words), about);
  column.fallback = column.words.front();
  return column;
}

inline Column id() { return required(text("id", Type::id, "What other rows call it.")); }
inline Column moveset() { return required(reference("moveset", "movesets", "The moveset.")); }
inline Column opens() { return decimal("opens", "0", normalized, "The normalized time at which the window opens."); }
inline Column closes() { return decimal("closes", "1", normalized, "The normalized time at which it closes."); }
inline Column tags(std::string_view name, std::string_view about) { return text(name, Type::names, about); }
inline Column percentage(std::string_view name, std::string_view fallback, std::string_view about) {
  Column column = decimal(name, fallback, between(0, 100), about);
  column.is_percentage = true;
  return column;
}
inline Column slot() { return required(text("slot", Type::name, "The slot.")); }
inline Column skill_level() {
  return whole("level", "", between(1, sim::max_level), "The skill's level. Blank: the unit's.");
}

/// In the order of sim::Stat.
inline Column attribute() {
  return required(
      choice("attribute",
             {"hp", "phy_atk", "phy_def", "magic_atk", "magic_def", "crit_rate", "crit_multiplier", "skill_speed",
              "move_speed", "attack_speed", "cast_speed", "air_jumps", "poise", "guard_points", "mass"},
             "The column of `attributes`."));
}

/// Those of `hitboxes` that say what a contact does, which `projectiles` has too.
std::vector<Column> blow_columns();

// Each file's tables, in the order of the reference page.
std::vector<Table> unit_tables();
std::vector<Table> moveset_tables();
std::vector<Table> skill_tables();
std::vector<Table> effect_tables();
std::vector<Table> item_tables();
std::vector<Table> match_tables();

}  // namespace riposte::pack::columns
