#include <fmt/core.h>

#include "core/text.hpp"
#include "pack/schema/tables.hpp"
#include "report/spawn_reader.hpp"
#include "sim/state/derived_stats.hpp"

namespace riposte::report {
namespace {

const pack::Column& column_of(std::string_view table, std::string_view name) {
  return (*pack::find_table(table))[name];
}

/// The place of an object's key among `names`. It is reported if it is none of them.
std::optional<std::size_t> place_of(const JsonValue& object, const std::string& key,
                                    std::span<const std::string_view> names, const char* what) {
  const auto found = std::ranges::find(names, key);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  object.report(fmt::format("{} is not {}{}", in_quotes(key), what, did_you_mean(key, names)));
  return std::nullopt;
}

std::int32_t count_of(const JsonValue& value, std::int32_t least, std::int32_t most, std::int32_t fallback) {
  const auto found = value.whole(static_cast<std::uint64_t>(least), static_cast<std::uint64_t>(most));
  return found ? static_cast<std::int32_t>(*found) : fallback;
}

class CharacterReader {
 public:
  CharacterReader(const sim::Definitions& definitions, sim::Spawn& spawn)
      : definitions_(definitions),
        spawn_(spawn),
        type_(definitions.unit_types[spawn.type]),
        build_(spawn.character.build),
        attributes_(enum_names<sim::Stat>.begin(), enum_names<sim::Stat>.end()) {
    std::ranges::copy(sim::ids_of(definitions.stats), std::back_inserter(attributes_));
  }

  void read(const JsonValue& unit) {
    for (const std::string& name : unit["attributes"].keys(attributes_.size()))
      read_attribute(unit["attributes"], name);
    for (const std::string& slot : unit["skills"].keys(sim::max_unit_skills)) read_skill(unit["skills"], slot);
    for (const std::string& id : unit["resources"].keys(sim::max_unit_resources)) read_stock(unit["resources"], id);
    read_items(unit["items"]);
    if (!unit["hp"]) return;
    sim::Unit fresh{.type = spawn_.type, .levels_gained = spawn_.level - 1, .build = build_};
    sim::equip_new_unit(fresh, definitions_);
    spawn_.character.hp = count_of(unit["hp"], 1, fresh.hp, 0);
  }

 private:
  /// For the attribute at `place` in `attributes_`.
  static sim::Perk perk_of(std::size_t place, sim::ItemIndex item, sim::Operation operation, Decimal value) {
    if (place < sim::stat_count) return {item, static_cast<sim::Stat>(place), operation, value};
    return {item, {}, operation, value, static_cast<sim::StatIndex>(place - sim::stat_count + 1)};
  }

  void read_attribute(const JsonValue& attributes, const std::string& name) {
    const auto place = place_of(attributes, name, attributes_, "an attribute that a character can have");
    if (!place) return;
    const auto value = *place < sim::stat_count
                           ? built_in_value(attributes[name], column_of("attributes", name))
                           : stat_value(attributes[name], definitions_.stats.at(*place - sim::stat_count + 1));
    if (value) build_.perks.push_back(perk_of(*place, {}, sim::Operation::override, *value));
  }

  static std::optional<Decimal> built_in_value(const JsonValue& given, const pack::Column& column) {
    const auto value = given.decimal(column.least, column.most);
    if (value && column.type == pack::Type::whole && !value->is_whole()) given.report("must be a whole number");
    return value;
  }

  static std::optional<Decimal> stat_value(const JsonValue& given, const sim::StatDef& stat) {
    return given.decimal(stat.least, stat.most);
  }

  void read_skill(const JsonValue& skills, const std::string& name) {
    const auto slot =
        place_of(skills, name, std::vector<std::string_view>{definitions_.slots.begin(), definitions_.slots.end()},
                 "a slot of the pack");
    if (!slot) return;
    const JsonValue value = skills[name];
    sim::SlottedSkill& slotted = build_.skills.emplace_back(sim::SlottedSkill{static_cast<sim::SlotIndex>(*slot)});
    if (value.is_null()) return;
    const bool is_detailed = value.is_object() && value.has_only({"skill", "level"});
    slotted.skill =
        find_id(is_detailed ? value["skill"].required() : value, definitions_.skills, "a skill of the pack");
    slotted.level = count_of(value["level"], 1, sim::max_level, 0);
  }

  void read_stock(const JsonValue& resources, const std::string& id) {
    std::vector<std::string_view> names;
    names.reserve(type_.resource_defs.size());
    for (const sim::ResourceDef& resource_def : type_.resource_defs)
      names.emplace_back(definitions_.resources[resource_def.resource]);
    const auto place = place_of(resources, id, names, "a resource of this unit");
    if (!place) return;
    const sim::ResourceDef& resource_def = type_.resource_defs[*place];
    spawn_.character.stocks.push_back(
        {resource_def.resource, resources[id].decimal({}, resource_def.max).value_or(Decimal{})});
  }

  /// An item that does not say whether it is in use is put on if its place is still free once the others are on.
  void read_items(const JsonValue& list) {
    build_.has_items = static_cast<bool>(list);
    const std::vector<JsonValue> items =
        list.items(std::max(static_cast<std::size_t>(type_.inventory), type_.items.size()));
    sim::Unit bearer;
    for (const bool says : {true, false}) {
      for (const JsonValue& item : items) {
        if (static_cast<bool>(item["equipped"]) == says) read_item(item, bearer);
      }
    }
    build_.items = std::move(bearer.inventory);
    std::ranges::sort(build_.items, {}, &sim::ItemStack::item);
  }

  void read_item(const JsonValue& value, sim::Unit& bearer) {
    if (!value.has_only({"item", "count", "loaded", "equipped", "modifiers"})) return;
    const sim::ItemIndex index = find_id(value["item"].required(), definitions_.items, "an item of the pack");
    if (index == sim::ItemIndex::none) return;
    const sim::Item& item = definitions_.items[index];
    if (item.kind == sim::ItemKind::instant) return value["item"].report("is used on pickup, so it cannot be carried");
    if (sim::find_stack(bearer, index) != nullptr) return value["item"].report(in_quotes(item.id) + " is given twice");
    const bool is_free = sim::is_free_for(bearer, definitions_, item);
    const bool equipped = value["equipped"].boolean().value_or(is_free);
    if (equipped && !is_free)
      value["equipped"].report(item.can_be_worn() ? "another item is already in use in its place"
                                                  : "only a weapon or gear can be");
    bearer.inventory.push_back({index, count_of(value["count"], 1, item.stack, 1),
                                count_of(value["loaded"], 0, item.magazine, item.magazine), equipped});
    const std::vector<JsonValue> modifiers = value["modifiers"].items(sim::max_item_modifiers);
    if (!modifiers.empty() && !item.can_be_worn()) value["modifiers"].report("only a weapon or gear can have any");
    for (const JsonValue& modifier : modifiers) read_modifier(modifier, index);
  }

  void read_modifier(const JsonValue& value, sim::ItemIndex item) {
    if (!value.has_only({"attribute", "operation", "value"})) return;
    const std::size_t place = value["attribute"].required().choice("an attribute", attributes_).value_or(0);
    const auto operation =
        static_cast<sim::Operation>(value["operation"].choice("an operation", enum_names<sim::Operation>).value_or(0));
    const bool is_factor = operation == sim::Operation::multiply;
    const auto amount =
        value["value"].required().decimal(is_factor ? 0 : -sim::most_points, is_factor ? 1000 : sim::most_points);
    build_.perks.push_back(perk_of(place, item, operation, amount.value_or(Decimal{})));
  }

  const sim::Definitions& definitions_;
  sim::Spawn& spawn_;
  const sim::UnitType& type_;
  sim::Build& build_;
  std::vector<std::string_view> attributes_;  ///< Those that every pack has, and then its own stats.
};

}  // namespace

void read_character(const JsonValue& unit, const sim::Definitions& definitions, sim::Spawn& spawn) {
  CharacterReader(definitions, spawn).read(unit);
}

}  // namespace riposte::report
