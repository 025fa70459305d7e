#include "replay/content.hpp"

#include <algorithm>

#include <xxhash.h>

#include "pack/compile/compile.hpp"
#include "replay/controls.hpp"
#include "replicate/tables.hpp"
#include "sim/defs/attacks.hpp"
#include "wire/messages.hpp"
#include "wire/packed/kinds.hpp"
#include "wire/packed/records.hpp"

namespace riposte::replay {
namespace {

float to_float(Decimal value) { return static_cast<float>(static_cast<double>(value.raw) / Decimal::scale); }
float to_float(Fixed value) { return to_float(value.to_decimal()); }
std::array<float, 3> to_floats(const Vec3& v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }

wire::Track describe(const sim::Track& track) {
  wire::Track described{.id = track.id};
  for (const sim::TrackKey& key : track.keys) {
    described.keys.push_back({to_float(key.time), to_floats(key.base), to_floats(key.tip)});
  }
  return described;
}

wire::State describe(const sim::State& state, const pack::Row& row, const pack::Pack& pack) {
  const std::string_view animation = row.text("animation");
  wire::State described{state.moveset, state.id, animation.empty() ? state.id : std::string(animation),
                        static_cast<std::uint32_t>(state.ticks)};
  for (const pack::Row& window : pack["windows"].starting_with(state.moveset, state.id)) {
    described.windows.push_back(
        {std::string(window.text("kind")), to_float(window.decimal("opens")), to_float(window.decimal("closes"))});
  }
  const auto normalized = [&](sim::StateTime time) { return to_float(Decimal{time / state.ticks}); };
  for (const sim::Hitbox& hitbox : state.hitboxes) {
    described.hitboxes.push_back({normalized(hitbox.window.opens()), normalized(hitbox.window.closes),
                                  number(hitbox.track), to_float(hitbox.radius), wire::Shape{number(hitbox.shape)},
                                  to_float(hitbox.half_width * 2), to_float(hitbox.half_height * 2)});
  }
  return described;
}

wire::UnitType describe(sim::UnitTypeIndex index, const pack::Row& row, const sim::Definitions& definitions) {
  const sim::UnitType& type = definitions.unit_types[index];
  wire::UnitType described{type.id, std::string(row.text("name")), to_float(type.radius), to_float(type.height),
                           type.attributes.hp};
  sim::Unit fresh{.type = index};
  sim::equip_new_unit(fresh, definitions);
  sim::for_each_opening(fresh, definitions, [&](const sim::Transition& opening, Fixed range) {
    described.attacks.push_back({static_cast<std::uint8_t>(opening.trigger.subject), to_float(range),
                                 opening.trigger.kind == sim::TriggerKind::hold});
  });
  described.kind = wire::UnitKind{number(type.kind)};
  return described;
}

wire::Arena describe(const sim::Arena& arena) {
  wire::Arena described{arena.id, arena.has_floor, to_float(arena.kill_height), wire::Plane{number(arena.plane)}};
  for (const sim::Solid& solid : arena.solids.all()) {
    described.solids.push_back({wire::SolidShape{number(solid.shape)}, to_floats(solid.base),
                                to_float(angle_of(solid.facing.sin, solid.facing.cos).to_decimal()),
                                to_floats({solid.half_width * 2, solid.height, solid.half_depth * 2})});
  }
  for (const sim::ZoneShape& zone : arena.zones) {
    const Fixed half_depth = zone.kind == sim::ZoneKind::cylinder ? zone.half_width : zone.half_depth;
    described.zones.push_back({number(zone.zone), wire::ZoneKind{number(zone.kind)}, to_floats(zone.base),
                               to_float(angle_of(zone.facing.sin, zone.facing.cos).to_decimal()),
                               to_floats({zone.half_width * 2, zone.height, half_depth * 2}), number(zone.scale)});
  }
  return described;
}

void add_client_rows(const pack::Sheet& sheet, std::vector<wire::ClientRow>& rows) {
  const std::size_t described = sheet.table->columns.size();
  const std::size_t telling = sheet.table->key_columns > 0 ? sheet.table->key_columns : described;
  for (const pack::Row& row : sheet.rows) {
    if (std::ranges::all_of(std::span(row.cells).subspan(described), &std::string::empty)) continue;
    rows.push_back({.table = std::string(sheet.table->name)});
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if ((i < telling || i >= described) && !row.cells[i].empty()) {
        rows.back().cells.push_back({std::string(sheet.column_name(i)), row.cells[i]});
      }
    }
  }
}

void describe_abilities(const pack::Pack& pack, const sim::Definitions& definitions, wire::Description& description) {
  for (const pack::Row& row : pack["skills"].rows) description.skills.emplace_back(row.text("id"));
  for (const pack::Row& row : pack["effects"].rows) description.effects.emplace_back(row.text("id"));
  for (const pack::Row& row : pack["resources"].rows) description.resources.emplace_back(row.text("id"));
  for (const sim::ProjectileType& type : std::span(definitions.projectiles).subspan(1))
    description.projectiles.push_back({type.id, wire::ProjectileKind{number(type.kind)}, to_float(type.radius)});
  for (const pack::Row& row : pack["items"].rows) {
    const sim::Item& item = definitions.items.at(description.items.size() + 1);
    description.items.push_back(
        {item.id, std::string(row.text("name")), wire::ItemKind{number(item.kind)}, item.magazine});
  }
}

void describe_rules(const pack::Pack& pack, const sim::Definitions& definitions, wire::Description& description) {
  for (const pack::Row& row : pack["variables"].rows) {
    const sim::VariableDef& variable = definitions.variables.at(description.variables.size() + 1);
    description.variables.push_back(
        {variable.id, std::string(row.text("name")), wire::VariableScope{number(variable.scope)}});
  }
  for (const pack::Row& row : pack["timers"].rows)
    description.timers.push_back({std::string(row.text("id")), std::string(row.text("name"))});
  for (const pack::Row& row : pack["loadouts"].rows) {
    const sim::Loadout& loadout = definitions.loadouts.at(description.loadouts.size() + 1);
    description.loadouts.push_back({loadout.id, std::string(row.text("name")), number(loadout.unit)});
    for (const sim::Mode& mode : definitions.modes) {
      if (mode.loadouts != sim::LoadoutChanges::never && (!row.has("mode") || row.text("mode") == mode.id))
        description.loadouts.back().modes.push_back(mode.id);
    }
  }
  description.zones.assign(definitions.zones.begin() + 1, definitions.zones.end());
  for (const sim::Formula& formula : std::span(definitions.formulas).subspan(1))
    description.formulas.push_back(formula.id);
}

wire::Description describe(const pack::Pack& pack, const sim::Definitions& definitions) {
  wire::Description description{.pack_hash = pack.hash(),
                                .buttons = definitions.buttons,
                                .cues = definitions.cues,
                                .switches = definitions.switches,
                                .hit_effects = definitions.hit_effects,
                                .slots = definitions.slots,
                                .tags = definitions.tags};
  describe_abilities(pack, definitions, description);
  describe_rules(pack, definitions, description);
  for (const sim::Arena& arena : std::span(definitions.arenas).subspan(1))
    description.arenas.push_back(describe(arena));
  for (const sim::Track& track : definitions.tracks) description.tracks.push_back(describe(track));
  for (const sim::State& state : definitions.states) {
    description.states.push_back(describe(state, pack["states"].rows[description.states.size()], pack));
  }
  for (const pack::Row& row : pack["units"].rows) {
    description.unit_types.push_back(
        describe(static_cast<sim::UnitTypeIndex>(description.unit_types.size()), row, definitions));
  }
  for (const pack::Row& row : pack["movesets"].rows) description.movesets.push_back(controls_of(row, definitions));
  for (const pack::Sheet& sheet : pack.sheets().all) add_client_rows(sheet, description.client_rows);
  return description;
}

}  // namespace

ContentMessages content_messages(wire::Description description, std::string_view arena, Bytes tables) {
  std::erase_if(description.arenas, [&](const wire::Arena& each) { return each.id != arena; });
  wire::ServerMessage message = wire::Content{0, std::move(description), wire::pack_fields(wire::replicated_fields())};
  const Bytes unnamed = wire::encode(message);
  // 0 is for a client that holds none.
  const std::uint64_t hash =
      XXH3_64bits_withSeed(unnamed.data(), unnamed.size(), XXH3_64bits(tables.data(), tables.size())) | 1;
  std::get<wire::Content>(message).hash = hash;
  return {hash, wire::in_parts(wire::encode(message)),
          tables.empty() ? std::vector<Bytes>{} : wire::in_parts(std::move(tables))};
}

Content::Content(pack::Pack source, int tick_rate)
    : pack(std::move(source)), definitions(pack::compile(pack, tick_rate)), description(describe(pack, definitions)) {}

const ContentMessages& Content::messages_for(sim::ArenaIndex arena) const {
  const std::scoped_lock lock(mutex_);
  if (!messages_.contains(arena)) {
    messages_[arena] =
        content_messages(description, definitions.arenas[arena].id, replicate::tables_message(definitions, arena));
  }
  return messages_.at(arena);
}

std::shared_ptr<const Content> make_content(pack::Pack pack, int tick_rate) {
  return std::make_shared<const Content>(std::move(pack), tick_rate);
}

}  // namespace riposte::replay
