#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "client/session.hpp"

namespace riposte::client {

/// One cylinder or box of a zone, in metres and degrees.
struct Zone {
  std::string_view id;
  wire::ZoneKind shape{};
  std::array<double, 3> base{};  ///< The middle of its underside.
  double yaw = 0;
  std::array<double, 3> size{};  ///< Its width, height and depth, with the scale applied.
  std::optional<double> scale;   ///< None if its variable belongs to another mode. The size is then the pack's.
};

/// What a mode's rules have made of a session's newest world, by the ids of the pack. The texts and pointers that it
/// gives last until the session next takes a message.
class Standing {
 public:
  explicit Standing(const Session& session) : session_(&session) {}

  // Each gives none if this client is not sent that value, or the pack has no such variable in that scope.
  std::optional<double> match_variable(std::string_view id) const;
  std::optional<double> team_variable(std::string_view id, std::uint16_t team) const;
  std::optional<double> unit_variable(std::string_view id, UnitId unit) const;

  /// None unless the timer is running. It counts from `tick`, such as a picture's, or else from the newest world's.
  std::optional<double> seconds_left(std::string_view timer, std::optional<double> tick = {}) const;

  /// From 1. In the pause between two rounds, it is the one that has ended.
  int round() const { return session_->world().scoreboard.rounds_played + 1; }

  bool has_tag(const wire::VisibleUnit& unit, std::string_view tag) const;

  /// Those of the match's arena.
  std::vector<Zone> zones() const;

  /// Those that the match's mode offers.
  std::vector<const wire::Loadout*> loadouts() const;
  /// The one that the player's unit has taken up, and the one that it waits for. Either may be null.
  const wire::Loadout* loadout() const;
  const wire::Loadout* next_loadout() const;

  /// The message that asks for a loadout, or why it cannot be asked for. Send it by the stream.
  Result<Bytes> choose_message(std::string_view loadout) const;

 private:
  std::uint32_t variable_number(std::string_view id, wire::VariableScope scope) const;
  std::optional<double> on_board(std::uint32_t variable, std::uint32_t owner) const;
  const wire::Loadout* numbered_loadout(std::uint32_t ordinal) const;

  const Session* session_;
};

}  // namespace riposte::client
