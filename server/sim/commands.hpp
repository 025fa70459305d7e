#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/capsule.hpp"
#include "sim/defs/mode.hpp"
#include "sim/state/character.hpp"

namespace riposte::sim {

/// What a player points at.
struct Cursor {
  std::array<std::int32_t, 3> point{};  ///< In millimetres.
  bool has_point = false;
  UnitId unit{};

  Vec3 position() const { return {millimetres(point[0]), millimetres(point[1]), millimetres(point[2])}; }

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

/// What a player, a script or the AI does on one tick. All but `pressed` lasts until the next input.
struct Input {
  /// A direction on the ground in world space, in ten-thousandths. The simulation cuts it to length 1.
  std::int32_t move_x = 0;
  std::int32_t move_z = 0;
  Buttons held = 0;  ///< Down at the end of the tick.
  /// Went down during the tick. A button that is newly held counts without this; one that is not held was tapped.
  Buttons pressed = 0;
  Angle aim_yaw;
  Angle aim_pitch;  ///< Up is positive.
  /// How long before this tick was the one that its player was looking at.
  Ticks rewind = 0;
  Cursor cursor;

  friend bool operator==(const Input&, const Input&) = default;
};

struct Spawn {
  UnitId id{};       ///< Above every id that the match has used.
  std::string name;  ///< For reports and clients. The simulation ignores it.
  UnitTypeIndex type{};
  std::uint16_t team = 0;
  std::uint16_t seat = 0;  ///< From 1, or 0 for a unit that no client drives.
  Vec3 position;
  Angle yaw;
  AiIndex ai{};
  Ticks respawn_delay = 0;  ///< 0: as the mode says, or never.
  bool roams = false;       ///< It takes one of the arena's spawn points, in place of `position` and `yaw`.
  std::uint32_t route = 0;  ///< One more than its index in the arena's routes, or 0 for none.
  std::int32_t level = 1;
  Character character;
  // Like the name, these mean nothing to the simulation.
  std::string player;    ///< The studio's id for whoever has the seat.
  std::string cosmetic;  ///< For clients.

  friend bool operator==(const Spawn&, const Spawn&) = default;
};

struct UnitInput {
  UnitId unit{};
  Input input;

  friend bool operator==(const UnitInput&, const UnitInput&) = default;
};

/// An AI takes over a unit, or with none gives it back. Either way it lets go of its controls.
struct Handover {
  UnitId unit{};
  AiIndex ai{};

  friend bool operator==(const Handover&, const Handover&) = default;
};

/// A player asks for another hero or loadout, which it gets when the mode allows.
struct Choice {
  UnitId unit{};
  LoadoutIndex loadout{};

  friend bool operator==(const Choice&, const Choice&) = default;
};

/// An act of the kind that a mode's rules do, ordered from outside. It has numbers where a rule may have formulas.
struct OrderedAct {
  RuleActKind kind{};
  UnitId recipient{};
  bool is_for_each = false;  ///< Every unit is its recipient.
  Decimal value = Decimal::whole(1);
  std::optional<std::int32_t> team;
  Decimal time;
  std::int32_t level = 1;
  VariableIndex variable{};
  EffectIndex effect{};
  ItemIndex item{};
  UnitTypeIndex unit{};
  AiIndex ai{};
  std::uint32_t route = 0;  ///< As in Spawn.
  ZoneIndex zone{};
  TimerIndex timer{};
  CueIndex cue{};

  friend bool operator==(const OrderedAct&, const OrderedAct&) = default;
};

/// All that reaches a world from outside on one tick. Units leave first, then spawn, change hands, choose and take
/// input. The acts are done at the tick's end, just before the mode's rules run.
struct Commands {
  std::vector<UnitId> despawns;
  std::vector<Spawn> spawns;
  std::vector<UnitInput> inputs;
  std::vector<UnitId> retirements;  ///< Like a despawn, but the world keeps the unit as it was, for the result.
  std::vector<Handover> handovers;
  std::vector<Choice> choices;
  std::vector<OrderedAct> acts;

  void clear() {
    despawns.clear();
    spawns.clear();
    inputs.clear();
    retirements.clear();
    handovers.clear();
    choices.clear();
    acts.clear();
  }
  friend bool operator==(const Commands&, const Commands&) = default;
};

}  // namespace riposte::sim
