#pragma once

#include <utility>

#include "pack/schema/binding.hpp"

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

inline Described required(Described column) {
  column.required = true;
  return column;
}

inline Described text(std::string_view name, Type type, std::string_view about) {
  return {{.name = name, .type = type, .about = about}};
}

inline Described decimal(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {{name, Type::decimal, false, fallback, range.least, range.most, {}, {}, about}};
}

inline Described whole(std::string_view name, std::string_view fallback, Range range, std::string_view about) {
  return {{name, Type::whole, false, fallback, range.least, range.most, {}, {}, about}};
}

inline Described flag(std::string_view name, std::string_view about, std::string_view fallback = "0") {
  return {{name, Type::flag, false, fallback, {}, Decimal::whole(1), {}, {}, about}};
}

inline Described reference(std::string_view name, std::string_view table, std::string_view about,
                           std::vector<std::string_view> words = {}, std::string_view fallback = {}) {
  return {{name, Type::id, false, fallback, {}, {}, table, std::move(words), about}};
}

inline Described choice(std::string_view name, std::vector<std::string_view> words, std::string_view about) {
  return {{.name = name, .type = Type::choice, .words = std::move(words), .about = about}};
}

inline Described file(std::string_view name, std::vector<std::string_view> endings, std::string_view about) {
  return {{.name = name, .type = Type::file, .words = std::move(endings), .about = about, .is_shown = true}};
}

/// Some of an enum's names.
template <class Enum>
std::vector<std::string_view> words_from(Enum first, Enum last) {
  return {enum_names<Enum>.begin() + number(first), enum_names<Enum>.begin() + number(last) + 1};
}

/// One of an enum's names.
template <class Enum>
Described choice(std::string_view name, std::string_view about) {
  return choice(name, {enum_names<Enum>.begin(), enum_names<Enum>.end()}, about);
}

/// Likewise, with the first as its default.
template <class Enum>
Described option(std::string_view name, std::string_view about) {
  Described column = choice<Enum>(name, about);
  column.fallback = column.words.front();
  return column;
}

inline Described id() { return required(text("id", Type::id, "What other rows call it.")); }
inline Described moveset() { return required(reference("moveset", "movesets", "The moveset.")); }
inline Described model(std::string_view about) { return reference("model", "models", about).shown(); }
inline Described tags(std::string_view name, std::string_view about) { return text(name, Type::names, about); }
inline Described required_tags(std::string_view about) {
  return tags("requires", about).to(&sim::TagTest::required, tag_set);
}
inline Described forbidden_tags(std::string_view about) {
  return tags("forbids", about).to(&sim::TagTest::forbidden, tag_set);
}
inline Described percentage(std::string_view name, std::string_view fallback, std::string_view about) {
  Described column = decimal(name, fallback, between(0, 100), about);
  column.is_percentage = true;
  return column;
}
inline Described slot() { return required(text("slot", Type::name, "The slot.")).to(&sim::SlottedSkill::slot); }
inline Described skill_level() {
  return whole("level", "", between(1, sim::max_level), "The skill's level. Blank: the unit's.")
      .to(&sim::SlottedSkill::level);
}

inline Described attribute() {
  Described column = required(choice<sim::Stat>("attribute", "The column of `attributes`."));
  column.is_open = true;
  return std::move(column).apply(modified_stat);
}

/// The last column of each table that `content level` writes to.
inline Described node() {
  return text("node", Type::text,
              "The node of the level's model that the row came from. Each import replaces such rows.");
}

inline Described condition(std::string_view about) { return text("when", Type::condition, about); }

/// The columns that `skill_effects`, `effect_triggers` and `state_effects` end with. They are bound to an
/// EffectTrigger.
std::vector<Column> with_trigger_columns(std::vector<Column> columns, Meanings meanings);

/// Those of `hitboxes` that say what a contact does, which `projectiles` has too. They are bound to a HitProperties.
std::vector<Column> blow_columns();

// Each file's tables, in the order of the reference page.
std::vector<Table> unit_tables();
std::vector<Table> moveset_tables();
std::vector<Table> body_tables();
std::vector<Table> skill_tables();
std::vector<Table> effect_tables();
std::vector<Table> item_tables();
std::vector<Table> formula_tables();
std::vector<Table> match_tables();
std::vector<Table> mode_tables();
std::vector<Table> look_tables();
Table clip_table();

}  // namespace riposte::pack::columns
