#include "replay/content.hpp"

#include <algorithm>

#include <xxhash.h>

#include "pack/compile/compile.hpp"
#include "replay/controls.hpp"
#include "replicate/tables.hpp"
#include "sim/ai/searches.hpp"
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
  for (const sim::Motion& motion : state.motions) {
    described.lifts = described.lifts || motion.offset.y != zero;
    described.turns = described.turns || motion.turn != Angle{};
  }
  return described;
}

wire::HurtboxSet describe(const sim::HurtboxSet& set, std::int32_t state) {
  wire::HurtboxSet described{state};
  for (const sim::Hurtbox& box : set.boxes)
    described.boxes.push_back({number(box.part), number(box.track), to_float(box.radius), box.is_still});
  return described;
}

wire::ProjectileType describe(const sim::ProjectileType& type) {
  wire::ProjectileType described{type.id, wire::ProjectileKind{number(type.kind)}, to_float(type.radius),
                                 wire::AreaShape{number(type.shape)}};
  if (type.shape != sim::AreaShape::sphere)
    described.size = to_floats({type.half_width * 2, type.half_height * 2, type.length});
  if (type.shape == sim::AreaShape::cone) described.arc = to_float((type.half_arc + type.half_arc).to_decimal());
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
  described.length = to_float((type.half_span + type.radius) * 2);
  described.turning_radius = to_float(type.turning_radius.value_or(zero));
  if (type.has_hurtboxes()) described.hurtboxes.push_back(describe(type.hurtboxes, -1));
  for (const sim::HurtboxSet& set : type.state_hurtboxes)
    described.hurtboxes.push_back(describe(set, static_cast<std::int32_t>(set.state)));
  for (const sim::Part& part : type.parts)
    described.parts.push_back({number(part.part), part.hp, part.blocks, part.when_broken == sim::Breaking::stays});
  return described;
}

wire::Arena describe(const sim::Arena& arena) {
  wire::Arena described{arena.id, arena.has_floor, to_float(arena.kill_height), wire::Plane{number(arena.plane)}};
  for (const sim::Solid& solid : arena.solids.all()) {
    described.solids.push_back({wire::SolidShape{number(solid.shape)}, to_floats(solid.base),
                                to_float(angle_of(solid.facing.sin, solid.facing.cos).to_decimal()),
                                to_floats({solid.half_width * 2, solid.height, solid.half_depth * 2}),
                                number(solid.variable), to_floats(solid.travel),
                                static_cast<std::uint8_t>(sim::blocks_all & ~solid.blocks)});
  }
  for (const sim::ZoneShape& zone : arena.zones) {
    const Fixed half_depth = zone.kind == sim::ZoneKind::cylinder ? zone.half_width : zone.half_depth;
    described.zones.push_back({number(zone.zone), wire::ZoneKind{number(zone.kind)}, to_floats(zone.base),
                               to_float(angle_of(zone.facing.sin, zone.facing.cos).to_decimal()),
                               to_floats({zone.half_width * 2, zone.height, half_depth * 2}), number(zone.scale)});
  }
  return described;
}

/// A mesh of more polygons than this is not worth its bytes, as it is only for an overlay.
constexpr std::size_t most_shown_polygons = 20'000;

/// One that covers hills is drawn in pieces, which follow the ground.
void add_polygon(const sim::CollisionWorld& world, const sim::Body& body, const sim::GridBox& bounds,
                 std::int32_t piece, wire::Arena& described) {
  const bool is_level = bounds.most[1] - bounds.least[1] <= sim::to_grid(body.step);
  const std::int32_t side = is_level ? std::numeric_limits<std::int32_t>::max() / 2 : piece;
  for (std::int32_t x = bounds.least[0]; x < bounds.most[0]; x += side) {
    for (std::int32_t z = bounds.least[2]; z < bounds.most[2]; z += side) {
      for (const auto& [across, along] : {std::pair{0, 0}, {0, side}, {side, side}, {side, 0}}) {
        Vec3 corner = sim::from_grid(sim::nearest_in(bounds, {x + across, bounds.most[1], z + along}));
        if (bounds.least[1] < bounds.most[1])
          corner.y = std::max(sim::from_grid(bounds.least[1]), world.ground_under(corner, body, millimetres(10)));
        described.nav_polygons.push_back(to_floats(corner));
      }
    }
  }
}

void add_nav_mesh(const sim::Arena& arena, const sim::NavMesh& mesh, wire::Arena& described) {
  if (mesh.polygons.size() > most_shown_polygons) return;
  constexpr std::int32_t pieces_across = 64;
  const sim::GridBox whole =
      arena.level ? arena.level->bounds() : sim::GridBox{.most = {sim::to_grid(sim::world_reach)}};
  const std::int32_t piece = std::max({whole.most[0] - whole.least[0], whole.most[2] - whole.least[2],
                                       pieces_across * 2 * sim::grid_steps_per_metre}) /
                             pieces_across;
  for (const sim::NavPolygon& polygon : mesh.polygons)
    add_polygon(sim::CollisionWorld(arena), mesh.agent.body, polygon.bounds, piece, described);
  for (const sim::NavEdge& edge : mesh.edges) {
    if (edge.crossing == sim::Crossing::walk) continue;
    for (const sim::GridPoint& end : {edge.first, edge.second})
      described.nav_links.push_back(to_floats(sim::from_grid(end)));
  }
}

/// Builds those of all sizes of body, so that no tick has to. It gives the commonest size's, or null if there is no
/// need.
const sim::NavMesh* build_nav_meshes(const sim::Definitions& definitions, const sim::Arena& arena) {
  if (arena.is_open_floor()) return nullptr;
  std::map<sim::NavAgent, int> counts;
  const sim::NavMesh* commonest = nullptr;
  for (const sim::UnitType& type : definitions.unit_types) {
    const sim::NavMesh& mesh = arena.nav_meshes.find(arena, sim::nav_agent_of(type, definitions));
    const int count = ++counts[mesh.agent];
    if (commonest == nullptr || count > counts[commonest->agent]) commonest = &mesh;
  }
  return commonest;
}

/// The rows that have a cell for clients, each with that and with the cells that tell which row it is.
void add_client_rows(const pack::Sheet& sheet, std::vector<wire::ClientRow>& rows) {
  const std::vector<pack::Column>& columns = sheet.table->columns;
  const std::size_t telling = sheet.table->key_columns > 0 ? sheet.table->key_columns : columns.size();
  for (const pack::Row& row : sheet.rows) {
    const bool is_shown_setting = sheet.table->name == "settings" && pack::setting_keys()[row.text("key")].is_shown;
    wire::ClientRow sent{.table = std::string(sheet.table->name)};
    bool is_wanted = false;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const bool is_shown = is_shown_setting || i >= columns.size() || columns[i].is_shown;
      if (row.cells[i].empty() || (!is_shown && i >= telling)) continue;
      sent.cells.push_back({std::string(sheet.column_name(i)), row.cells[i]});
      is_wanted = is_wanted || is_shown;
    }
    if (is_wanted) rows.push_back(std::move(sent));
  }
}

void describe_abilities(const pack::Pack& pack, const sim::Definitions& definitions, wire::Description& description) {
  for (const pack::Row& row : pack["skills"].rows) description.skills.emplace_back(row.text("id"));
  for (const pack::Row& row : pack["effects"].rows) description.effects.emplace_back(row.text("id"));
  for (const pack::Row& row : pack["resources"].rows) description.resources.emplace_back(row.text("id"));
  for (const sim::ProjectileType& type : std::span(definitions.projectiles).subspan(1))
    description.projectiles.push_back(describe(type));
  description.parts.assign(definitions.parts.begin() + 1, definitions.parts.end());
  for (const sim::AttachmentType& type : std::span(definitions.attachments).subspan(1))
    description.attachments.push_back({type.id, wire::AttachmentKind{number(type.kind)}});
  description.uses_cursor = std::ranges::any_of(definitions.skills, &sim::Skill::uses_cursor);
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

wire::Description description_for(wire::Description description, std::string_view arena, ByteView level) {
  std::erase_if(description.arenas, [&](const wire::Arena& each) { return each.id != arena; });
  for (wire::Arena& each : description.arenas) each.level.assign(level.begin(), level.end());
  return description;
}

ContentMessages content_messages(wire::Description description, Bytes tables) {
  wire::ServerMessage message = wire::Content{0, std::move(description), wire::pack_fields(wire::replicated_fields())};
  const Bytes unnamed = wire::encode(message);
  // 0 is for a client that holds none.
  const std::uint64_t hash =
      XXH3_64bits_withSeed(unnamed.data(), unnamed.size(), XXH3_64bits(tables.data(), tables.size())) | 1;
  std::get<wire::Content>(message).hash = hash;
  const auto shared = [](Bytes whole) {
    return std::make_shared<const std::vector<Bytes>>(wire::in_parts(std::move(whole)));
  };
  return {hash, shared(wire::encode(message)), tables.empty() ? nullptr : shared(std::move(tables))};
}

Content::Content(pack::Pack source, int tick_rate)
    : pack(std::move(source)),
      definitions(pack::compile(pack, tick_rate)),
      description(describe(pack, definitions)),
      messages_(definitions.arenas.size()) {}

wire::Description Content::description_for(sim::ArenaIndex index) const {
  const sim::Arena& arena = definitions.arenas[index];
  wire::Description described =
      replay::description_for(description, arena.id, arena.level ? arena.level->bytes() : ByteView());
  if (const sim::NavMesh* mesh = build_nav_meshes(definitions, arena))
    add_nav_mesh(arena, *mesh, described.arenas.front());
  if (definitions.sight.walls_hide_in(arena))
    described.arenas.front().camera_distance = to_float(definitions.sight.camera_distance);
  return described;
}

const ContentMessages& Content::messages_for(sim::ArenaIndex arena) const {
  // A large level takes seconds, and matches in other arenas must not wait for that.
  std::call_once(messages_[number(arena)].once, [&] {
    messages_[number(arena)].made =
        content_messages(description_for(arena), replicate::tables_message(definitions, arena));
  });
  return messages_[number(arena)].made;
}

std::shared_ptr<const Content> make_content(pack::Pack pack, int tick_rate) {
  return std::make_shared<const Content>(std::move(pack), tick_rate);
}

}  // namespace riposte::replay
