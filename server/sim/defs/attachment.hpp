#pragma once

#include <optional>
#include <string>

#include "core/ids.hpp"
#include "core/vec3.hpp"
#include "sim/defs/indices.hpp"

namespace riposte::sim {

/// With `hold`, an effect's source carries its target. With the others, its target carries its source.
enum class AttachmentKind : std::uint8_t { hold, ride, drive };

/// A row of `attachments`.
struct AttachmentType {
  std::string id;
  AttachmentKind kind{};
  Ticks align = 0;
  Fixed slack;
  bool knocks_off = false;
  std::int32_t priority = 0;
};

/// A row of `sockets`: where a state carries a unit, in its own space.
struct Socket {
  AttachmentIndex attachment{};
  std::optional<TrackIndex> track;
  Vec3 offset;
  Angle yaw;
};

}  // namespace riposte::sim
