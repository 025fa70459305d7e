#include "wire/flat.hpp"

// Where a call has several arguments that write to the builder, they are named first: the order in which arguments
// are evaluated differs between compilers, and the bytes must not.

namespace riposte::wire {
namespace {

static_assert(number(proto::EventKind::MAX) == number(EventKind::pause));

proto::Point point(const std::array<float, 3>& p) { return {p[0], p[1], p[2]}; }
std::array<float, 3> point(const proto::Point* p) {
  return p == nullptr ? std::array<float, 3>{} : std::array{p->x(), p->y(), p->z()};
}

auto put_texts(Builder& b, const std::vector<std::string>& texts) {
  return put_each(b, texts, [&](const std::string& text) { return b.CreateString(text); });
}

std::vector<std::string> get_texts(const flatbuffers::Vector<Offset<flatbuffers::String>>* texts) {
  return get_each(texts, [](const flatbuffers::String& text) { return get(&text); });
}

Offset<proto::Track> put_track(Builder& b, const Track& track) {
  std::vector<proto::TrackKey> keys;
  keys.reserve(track.keys.size());
  for (const TrackKey& key : track.keys) keys.emplace_back(key.time, point(key.base), point(key.tip));
  const auto id = put(b, track.id);
  return proto::CreateTrack(b, id, b.CreateVectorOfStructs(keys));
}

Track get_track(const proto::Track& track) {
  return {get(track.id()), get_each(track.keys(), [&](const proto::TrackKey& key) {
            return TrackKey{key.time(), point(&key.base()), point(&key.tip())};
          })};
}

Offset<proto::State> put_state(Builder& b, const State& state) {
  const auto moveset = put(b, state.moveset);
  const auto id = put(b, state.id);
  const auto animation = put(b, state.animation);
  const auto windows = put_each(b, state.windows, [&](const Window& window) {
    return proto::CreateWindow(b, put(b, window.kind), window.opens, window.closes);
  });
  const auto hitboxes = put_each(b, state.hitboxes, [&](const Hitbox& hitbox) {
    return proto::CreateHitbox(b, hitbox.opens, hitbox.closes, hitbox.track, hitbox.radius,
                               proto::Shape{number(hitbox.shape)}, hitbox.width, hitbox.height);
  });
  return proto::CreateState(b, moveset, id, animation, state.ticks, windows, hitboxes, state.lifts, state.turns);
}

State get_state(const proto::State& state) {
  const auto window = [](const proto::Window& w) { return Window{get(w.kind()), w.opens(), w.closes()}; };
  const auto hitbox = [](const proto::Hitbox& h) {
    return Hitbox{h.opens(), h.closes(), h.track(), h.radius(), Shape{number(h.shape())}, h.width(), h.height()};
  };
  return {get(state.moveset()),
          get(state.id()),
          get(state.animation()),
          state.ticks(),
          get_each(state.windows(), window),
          get_each(state.hitboxes(), hitbox),
          state.lifts(),
          state.turns()};
}

Offset<proto::UnitType> put_unit_type(Builder& b, const UnitType& type) {
  const auto id = put(b, type.id);
  const auto name = put(b, type.name);
  const auto attacks =
      put_each(b, type.attacks, [&](const Attack& a) { return proto::CreateAttack(b, a.button, a.range, a.is_held); });
  const auto hurtboxes = put_each(b, type.hurtboxes, [&](const HurtboxSet& set) {
    return proto::CreateHurtboxSet(b, set.state, put_each(b, set.boxes, [&](const Hurtbox& box) {
                                     return proto::CreateHurtbox(b, box.part, box.track, box.radius, box.is_still);
                                   }));
  });
  const auto parts =
      put_each(b, type.parts, [&](const Part& p) { return proto::CreatePart(b, p.part, p.hp, p.blocks, p.stays); });
  return proto::CreateUnitType(b, id, name, type.radius, type.height, type.hp, attacks,
                               proto::UnitKind{number(type.kind)}, type.length, type.turning_radius, hurtboxes, parts);
}

UnitType get_unit_type(const proto::UnitType& type) {
  const auto attack = [](const proto::Attack& a) { return Attack{a.button(), a.range(), a.is_held()}; };
  const auto box = [](const proto::Hurtbox& h) { return Hurtbox{h.part(), h.track(), h.radius(), h.is_still()}; };
  const auto set = [&](const proto::HurtboxSet& s) { return HurtboxSet{s.state(), get_each(s.boxes(), box)}; };
  const auto part = [](const proto::Part& p) { return Part{p.part(), p.hp(), p.blocks(), p.stays()}; };
  return {get(type.id()),
          get(type.name()),
          type.radius(),
          type.height(),
          type.hp(),
          get_each(type.attacks(), attack),
          UnitKind{number(type.kind())},
          type.length(),
          type.turning_radius(),
          get_each(type.hurtboxes(), set),
          get_each(type.parts(), part)};
}

Offset<proto::Arena> put_arena(Builder& b, const Arena& arena) {
  const auto id = put(b, arena.id);
  const auto solids = put_each(b, arena.solids, [&](const Solid& solid) {
    const proto::Point base = point(solid.base);
    const proto::Point size = point(solid.size);
    const proto::Point travel = point(solid.travel);
    return proto::CreateSolid(b, proto::SolidShape{number(solid.shape)}, &base, solid.yaw, &size, solid.variable,
                              solid.variable == 0 ? nullptr : &travel, solid.passes);
  });
  const auto zones = put_each(b, arena.zones, [&](const ZoneShape& zone) {
    const proto::Point base = point(zone.base);
    const proto::Point size = point(zone.size);
    return proto::CreateZoneShape(b, zone.zone, proto::ZoneKind{number(zone.shape)}, &base, zone.yaw, &size,
                                  zone.scale);
  });
  const auto put_points = [&](const std::vector<std::array<float, 3>>& list) {
    std::vector<proto::Point> points(list.size());
    std::ranges::transform(list, points.begin(), [](const std::array<float, 3>& each) { return point(each); });
    return list.empty() ? 0 : b.CreateVectorOfStructs(points);
  };
  const auto level = arena.level.empty() ? 0 : put(b, arena.level);
  const auto nav_polygons = put_points(arena.nav_polygons);
  const auto nav_links = put_points(arena.nav_links);
  return proto::CreateArena(b, id, arena.has_floor, arena.kill_height, proto::Plane{number(arena.plane)}, solids, zones,
                            level, nav_polygons, nav_links, arena.camera_distance);
}

Arena get_arena(const proto::Arena& arena) {
  const auto solid = [](const proto::Solid& s) {
    return Solid{SolidShape{number(s.shape())},
                 point(s.base()),
                 s.yaw(),
                 point(s.size()),
                 s.variable(),
                 point(s.travel()),
                 s.passes()};
  };
  const auto zone = [](const proto::ZoneShape& z) {
    return ZoneShape{z.zone(), ZoneKind{number(z.shape())}, point(z.base()), z.yaw(), point(z.size()), z.scale()};
  };
  const auto corner = [](const proto::Point& each) { return point(&each); };
  return {get(arena.id()),
          arena.has_floor(),
          arena.kill_height(),
          Plane{number(arena.plane())},
          get_each(arena.solids(), solid),
          get_each(arena.zones(), zone),
          get(arena.level()),
          get_each(arena.nav_polygons(), corner),
          get_each(arena.nav_links(), corner),
          arena.camera_distance()};
}

Offset<proto::ProjectileType> put_projectile(Builder& b, const ProjectileType& type) {
  const proto::Point size = point(type.size);
  return proto::CreateProjectileType(b, put(b, type.id), proto::ProjectileKind{number(type.kind)}, type.radius,
                                     proto::AreaShape{number(type.shape)},
                                     type.shape == AreaShape::sphere ? nullptr : &size, type.arc);
}

ProjectileType get_projectile(const proto::ProjectileType& type) {
  return {get(type.id()),     ProjectileKind{number(type.kind())},
          type.radius(),      AreaShape{number(type.shape())},
          point(type.size()), type.arc()};
}

Offset<proto::ItemType> put_item(Builder& b, const ItemType& item) {
  const auto id = put(b, item.id);
  return proto::CreateItemType(b, id, put(b, item.name), proto::ItemKind{number(item.kind)}, item.magazine);
}

ItemType get_item(const proto::ItemType& item) {
  return {get(item.id()), get(item.name()), ItemKind{number(item.kind())}, item.magazine()};
}

Offset<proto::Moveset> put_moveset(Builder& b, const Moveset& moveset) {
  const auto id = put(b, moveset.id);
  return proto::CreateMoveset(b, id, put_each(b, moveset.controls, [&](const Control& c) {
                                return proto::CreateControl(b, c.button, proto::Role{number(c.role)}, c.slot,
                                                            b.CreateVector(c.other_slots));
                              }));
}

Moveset get_moveset(const proto::Moveset& moveset) {
  const auto control = [](const proto::Control& c) {
    Control read{c.button(), Role{number(c.role())}, c.slot()};
    if (const auto* slots = c.other_slots()) read.other_slots.assign(slots->begin(), slots->end());
    return read;
  };
  return {get(moveset.id()), get_each(moveset.controls(), control)};
}

Offset<proto::Variable> put_variable(Builder& b, const Variable& variable) {
  const auto id = put(b, variable.id);
  return proto::CreateVariable(b, id, put(b, variable.name), proto::VariableScope{number(variable.scope)});
}

Variable get_variable(const proto::Variable& variable) {
  return {get(variable.id()), get(variable.name()), VariableScope{number(variable.scope())}};
}

Offset<proto::Timer> put_timer(Builder& b, const Timer& timer) {
  const auto id = put(b, timer.id);
  return proto::CreateTimer(b, id, put(b, timer.name));
}

Timer get_timer(const proto::Timer& timer) { return {get(timer.id()), get(timer.name())}; }

Offset<proto::Loadout> put_loadout(Builder& b, const Loadout& loadout) {
  const auto id = put(b, loadout.id);
  const auto name = put(b, loadout.name);
  return proto::CreateLoadout(b, id, name, loadout.unit_type, put_texts(b, loadout.modes));
}

Loadout get_loadout(const proto::Loadout& loadout) {
  return {get(loadout.id()), get(loadout.name()), loadout.unit_type(), get_texts(loadout.modes())};
}

Offset<proto::Attachment> put_attachment(Builder& b, const Attachment& attachment) {
  return proto::CreateAttachment(b, put(b, attachment.id), proto::AttachmentKind{number(attachment.kind)});
}

Attachment get_attachment(const proto::Attachment& attachment) {
  return {get(attachment.id()), AttachmentKind{number(attachment.kind())}};
}

Offset<proto::ClientRow> put_client_row(Builder& b, const ClientRow& row) {
  const auto table = put(b, row.table);
  return proto::CreateClientRow(b, table, put_each(b, row.cells, [&](const Cell& cell) {
                                  const auto column = put(b, cell.column);
                                  return proto::CreateCell(b, column, put(b, cell.text));
                                }));
}

ClientRow get_client_row(const proto::ClientRow& row) {
  const auto cell = [](const proto::Cell& c) { return Cell{get(c.column()), get(c.text())}; };
  return {get(row.table_name()), get_each(row.cells(), cell)};
}

}  // namespace

Offset<EventList> put(Builder& builder, const std::vector<Event>& events) {
  return put_each(builder, events, [&](const Event& e) {
    const proto::Contact contact(e.point[0], e.point[1], e.point[2], e.normal[0], e.normal[1], e.normal[2]);
    return proto::CreateEvent(builder, number(e.tick), static_cast<proto::EventKind>(e.kind), number(e.unit),
                              number(e.other), e.subject, e.from, e.amount, e.crit, e.hit_effect,
                              has_point(e.kind) ? &contact : nullptr, e.layer, e.projectile, number(e.thing));
  });
}

std::vector<Event> get(const EventList* events) {
  return get_each(events, [](const proto::Event& e) {
    const proto::Contact c = e.contact() == nullptr ? proto::Contact() : *e.contact();
    return Event{Tick{e.tick()},
                 static_cast<EventKind>(e.kind()),
                 UnitId{e.unit()},
                 UnitId{e.other()},
                 e.subject(),
                 e.from(),
                 e.amount(),
                 e.crit(),
                 e.hit_effect(),
                 {c.x(), c.y(), c.z()},
                 {c.normal_x(), c.normal_y(), c.normal_z()},
                 e.layer(),
                 e.projectile(),
                 EntityId{e.thing()}};
  });
}

Offset<NameList> put(Builder& builder, const Names& names) {
  return put_each(builder, names, [&](const auto& entry) {
    return proto::CreateUnitName(builder, number(entry.first), put(builder, entry.second));
  });
}

Names get(const NameList* names) {
  const auto entries = get_each(names, [](const proto::UnitName& n) {
    return std::pair{UnitId{n.unit()}, get(n.name())};
  });
  return {entries.begin(), entries.end()};
}

Offset<proto::Description> put(Builder& builder, const Description& description) {
  const auto with = [&](auto put_one) {
    return [&builder, put_one](const auto& item) { return put_one(builder, item); };
  };
  const auto buttons = put_texts(builder, description.buttons);
  const auto cues = put_texts(builder, description.cues);
  const auto unit_types = put_each(builder, description.unit_types, with(put_unit_type));
  const auto states = put_each(builder, description.states, with(put_state));
  const auto tracks = put_each(builder, description.tracks, with(put_track));
  const auto client_rows = put_each(builder, description.client_rows, with(put_client_row));
  const auto switches = put_texts(builder, description.switches);
  const auto hit_effects = put_texts(builder, description.hit_effects);
  const auto arenas = put_each(builder, description.arenas, with(put_arena));
  const auto slots = put_texts(builder, description.slots);
  const auto skills = put_texts(builder, description.skills);
  const auto effects = put_texts(builder, description.effects);
  const auto resources = put_texts(builder, description.resources);
  const auto projectiles = put_each(builder, description.projectiles, with(put_projectile));
  const auto items = put_each(builder, description.items, with(put_item));
  const auto movesets = put_each(builder, description.movesets, with(put_moveset));
  const auto tags = put_texts(builder, description.tags);
  const auto variables = put_each(builder, description.variables, with(put_variable));
  const auto timers = put_each(builder, description.timers, with(put_timer));
  const auto zones = put_texts(builder, description.zones);
  const auto loadouts = put_each(builder, description.loadouts, with(put_loadout));
  const auto formulas = put_texts(builder, description.formulas);
  const auto parts = put_texts(builder, description.parts);
  const auto attachments = put_each(builder, description.attachments, with(put_attachment));
  return proto::CreateDescription(builder, description.pack_hash, buttons, cues, unit_types, states, tracks,
                                  client_rows, switches, hit_effects, arenas, slots, skills, effects, resources,
                                  projectiles, items, tags, movesets, variables, timers, zones, loadouts, formulas,
                                  parts, attachments, description.uses_cursor);
}

Description get(const proto::Description& description) {
  return {description.pack_hash(),
          get_texts(description.buttons()),
          get_texts(description.cues()),
          get_each(description.unit_types(), get_unit_type),
          get_each(description.states(), get_state),
          get_each(description.tracks(), get_track),
          get_each(description.client_rows(), get_client_row),
          get_texts(description.switches()),
          get_texts(description.hit_effects()),
          get_each(description.arenas(), get_arena),
          get_texts(description.slots()),
          get_texts(description.skills()),
          get_texts(description.effects()),
          get_texts(description.resources()),
          get_each(description.projectiles(), get_projectile),
          get_each(description.items(), get_item),
          get_texts(description.tags()),
          get_each(description.movesets(), get_moveset),
          get_each(description.variables(), get_variable),
          get_each(description.timers(), get_timer),
          get_texts(description.zones()),
          get_each(description.loadouts(), get_loadout),
          get_texts(description.formulas()),
          get_texts(description.parts()),
          get_each(description.attachments(), get_attachment),
          description.uses_cursor()};
}

}  // namespace riposte::wire
