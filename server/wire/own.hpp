#pragma once

#include <cstdint>
#include <vector>

#include "wire/visible.hpp"

// What only a unit's player is told. docs/reference/protocol.md says what each field means.

namespace riposte::wire {

struct OwnResource {
  std::uint32_t resource = 0;
  std::int64_t amount = 0;
  std::int64_t max = 0;
  friend bool operator==(const OwnResource&, const OwnResource&) = default;
};

struct OwnSkill {
  std::uint32_t slot = 0;
  std::uint32_t skill = 0;
  std::int32_t level = 0;
  std::int32_t charges = 0;
  Ticks ready_in = 0;
  friend bool operator==(const OwnSkill&, const OwnSkill&) = default;
};

struct OwnItem {
  std::uint32_t item = 0;
  std::int32_t count = 0;
  std::int32_t loaded = 0;
  bool equipped = false;
  friend bool operator==(const OwnItem&, const OwnItem&) = default;
};

struct Own {
  UnitId unit{};
  Tick frame_applied{};
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;
  std::int64_t rise = 0;
  std::int32_t yaw = 0;
  std::int64_t stride_x = 0;
  std::int64_t stride_z = 0;
  std::int32_t air_jumps = 0;
  std::int32_t combo = 0;
  std::int32_t poise = 0;
  std::int32_t guard_points = 0;
  std::vector<OwnResource> resources;
  std::vector<OwnSkill> skills;
  std::vector<OwnItem> items;
  std::int32_t charge = 0;
  std::int32_t move_speed = 0;
  std::uint32_t frames_late = 0;
  std::vector<VisibleVariable> variables;
  std::uint32_t loadout = 0;
  std::uint32_t next_loadout = 0;
  friend bool operator==(const Own&, const Own&) = default;
};

}  // namespace riposte::wire
