#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/event.hpp"
#include "wire/own.hpp"
#include "wire/visible.hpp"

// What a client needs to know of a pack. proto/common.fbs says what each field means.

namespace riposte::wire {

struct TrackKey {
  float time = 0;
  std::array<float, 3> base{};
  std::array<float, 3> tip{};
  friend bool operator==(const TrackKey&, const TrackKey&) = default;
};

struct Track {
  std::string id;
  std::vector<TrackKey> keys;
  friend bool operator==(const Track&, const Track&) = default;
};

struct Window {
  std::string kind;
  float opens = 0;
  float closes = 0;
  friend bool operator==(const Window&, const Window&) = default;
};

enum class Shape : std::uint8_t { blade, sphere, box };

struct Hitbox {
  float opens = 0;
  float closes = 0;
  std::uint32_t track = 0;
  float radius = 0;
  Shape shape{};
  float width = 0;
  float height = 0;
  friend bool operator==(const Hitbox&, const Hitbox&) = default;
};

struct State {
  std::string moveset;
  std::string id;
  std::string animation;
  std::uint32_t ticks = 0;
  std::vector<Window> windows;
  std::vector<Hitbox> hitboxes;
  bool lifts = false;
  bool turns = false;
  friend bool operator==(const State&, const State&) = default;
};

struct Attack {
  std::uint8_t button = 0;
  float range = 0;
  bool is_held = false;
  friend bool operator==(const Attack&, const Attack&) = default;
};

enum class UnitKind : std::uint8_t { hero, minion, elite, boss, prop };

struct Hurtbox {
  std::uint32_t part = 0;
  std::uint32_t track = 0;
  float radius = 0;
  bool is_still = false;

  friend bool operator==(const Hurtbox&, const Hurtbox&) = default;
};

struct HurtboxSet {
  std::int32_t state = -1;
  std::vector<Hurtbox> boxes;

  friend bool operator==(const HurtboxSet&, const HurtboxSet&) = default;
};

struct Part {
  std::uint32_t part = 0;
  std::int32_t hp = 0;
  bool blocks = false;
  bool stays = false;

  friend bool operator==(const Part&, const Part&) = default;
};

enum class AttachmentKind : std::uint8_t { hold, ride, drive };

struct Attachment {
  std::string id;
  AttachmentKind kind{};

  friend bool operator==(const Attachment&, const Attachment&) = default;
};

struct UnitType {
  std::string id;
  std::string name;
  float radius = 0;
  float height = 0;
  std::int32_t hp = 0;
  std::vector<Attack> attacks;
  UnitKind kind{};
  float length = 0;
  float turning_radius = 0;
  std::vector<HurtboxSet> hurtboxes;
  std::vector<Part> parts;
  friend bool operator==(const UnitType&, const UnitType&) = default;
};

enum class SolidShape : std::uint8_t { box, ramp, pillar };

struct Solid {
  SolidShape shape{};
  std::array<float, 3> base{};
  float yaw = 0;
  std::array<float, 3> size{};
  std::uint32_t variable = 0;
  std::array<float, 3> travel{};
  std::uint8_t passes = 0;

  friend bool operator==(const Solid&, const Solid&) = default;
};

enum class Plane : std::uint8_t { none, xy, zy };

enum class ZoneKind : std::uint8_t { cylinder, box };

struct ZoneShape {
  std::uint32_t zone = 0;
  ZoneKind shape{};
  std::array<float, 3> base{};
  float yaw = 0;
  std::array<float, 3> size{};
  std::uint32_t scale = 0;

  friend bool operator==(const ZoneShape&, const ZoneShape&) = default;
};

struct Arena {
  std::string id;
  bool has_floor = false;
  float kill_height = 0;
  Plane plane{};
  std::vector<Solid> solids;
  std::vector<ZoneShape> zones;
  std::vector<std::uint8_t> level;
  std::vector<std::array<float, 3>> nav_polygons;
  std::vector<std::array<float, 3>> nav_links;
  float camera_distance = -1;
  friend bool operator==(const Arena&, const Arena&) = default;
};

enum class ProjectileKind : std::uint8_t { missile, hitscan, area, aura };

enum class AreaShape : std::uint8_t { sphere, cone, box };

struct ProjectileType {
  std::string id;
  ProjectileKind kind{};
  float radius = 0;
  AreaShape shape{};
  std::array<float, 3> size{};
  float arc = 0;
  friend bool operator==(const ProjectileType&, const ProjectileType&) = default;
};

enum class ItemKind : std::uint8_t { weapon, gear, consumable, ammo, instant };

struct ItemType {
  std::string id;
  std::string name;
  ItemKind kind{};
  std::int32_t magazine = 0;
  friend bool operator==(const ItemType&, const ItemType&) = default;
};

enum class Role : std::uint8_t { other, attack, guard, dodge, jump, lock };

struct Control {
  std::uint8_t button = 0;
  Role role{};
  std::uint32_t slot = 0;
  std::vector<std::uint32_t> other_slots;
  friend bool operator==(const Control&, const Control&) = default;
};

struct Moveset {
  std::string id;
  std::vector<Control> controls;
  friend bool operator==(const Moveset&, const Moveset&) = default;
};

enum class VariableScope : std::uint8_t { match, team, unit };

struct Variable {
  std::string id;
  std::string name;
  VariableScope scope{};

  friend bool operator==(const Variable&, const Variable&) = default;
};

struct Timer {
  std::string id;
  std::string name;

  friend bool operator==(const Timer&, const Timer&) = default;
};

struct Loadout {
  std::string id;
  std::string name;
  std::uint32_t unit_type = 0;
  std::vector<std::string> modes;

  friend bool operator==(const Loadout&, const Loadout&) = default;
};

/// Whether `ordinal` is that of one of `list`, which is numbered from 1.
template <class Item>
bool is_numbered(std::uint32_t ordinal, const std::vector<Item>& list) {
  return ordinal > 0 && ordinal <= list.size();
}

struct Cell {
  std::string column;
  std::string text;
  friend bool operator==(const Cell&, const Cell&) = default;
};

struct ClientRow {
  std::string table;
  std::vector<Cell> cells;
  friend bool operator==(const ClientRow&, const ClientRow&) = default;
};

struct Description {
  std::uint64_t pack_hash = 0;
  std::vector<std::string> buttons;
  std::vector<std::string> cues;
  std::vector<UnitType> unit_types;
  std::vector<State> states;
  std::vector<Track> tracks;
  std::vector<ClientRow> client_rows;
  std::vector<std::string> switches;
  std::vector<std::string> hit_effects;
  std::vector<Arena> arenas;
  std::vector<std::string> slots;
  std::vector<std::string> skills;
  std::vector<std::string> effects;
  std::vector<std::string> resources;
  std::vector<ProjectileType> projectiles;
  std::vector<ItemType> items;
  std::vector<std::string> tags;
  std::vector<Moveset> movesets;
  std::vector<Variable> variables;
  std::vector<Timer> timers;
  std::vector<std::string> zones;
  std::vector<Loadout> loadouts;
  std::vector<std::string> formulas;
  std::vector<std::string> parts;
  std::vector<Attachment> attachments;
  bool uses_cursor = false;

  // Whether every index in it points into these lists. Whatever comes from outside is held to this.
  bool is_whole() const;
  bool covers(const VisibleWorld& world) const;
  bool covers(const Scoreboard& board) const;
  bool covers(const Own& own) const;
  bool covers(const Event& event) const;

  friend bool operator==(const Description&, const Description&) = default;
};

}  // namespace riposte::wire
