#include "host/runtime/description.hpp"

#include "core/hash.hpp"
#include "replicate/view.hpp"
#include "report/result.hpp"

namespace riposte::host {

using report::Json;

Json describe(const match::SeatState& seat, const sim::World& world) {
  const sim::Unit* unit = world.find(seat.unit);
  return {{"seat", seat.player.seat},
          {"player", report::text_or_null(seat.player.id)},
          {"name", seat.player.name},
          {"team", seat.team},
          {"hp", unit == nullptr ? Json() : Json(unit->hp)},
          {"connected", seat.client.has_value()},
          {"held_by_ai", unit != nullptr && unit->ai.first_profile != sim::AiIndex::none},
          {"kicked", seat.is_kicked}};
}

Json describe(const match::Room& room) {
  if (room.match() == nullptr) return {};
  const match::Match& match = *room.match();
  const sim::World& world = match.world();
  const sim::Definitions& definitions = match.content().definitions;
  const char* state = match.waits_for_players() ? "waiting" : "playing";
  if (match.is_paused()) state = "paused";
  Json seats = Json::array();
  for (const auto& entry : match.seats()) seats.push_back(describe(entry.second, world));
  // An outcome is not told before it is stored.
  const Json standing = report::standing_of(replicate::scoreboard_of(world, definitions, replicate::Audience::results),
                                            match.content().description);
  Json described{{"id", match.id()},
                 {"state", room.is_open() ? state : "finishing"},
                 {"practice", match.hosting().is_practice},
                 {"labels", match.labels()},
                 {"mode", report::text_or_null(definitions.modes[world.mode].id)},
                 {"arena", report::text_or_null(definitions.arenas[world.arena].id)},
                 {"pack", to_hex(match.content().pack.hash())},
                 {"tick_rate", definitions.tick_rate},
                 {"tick", number(world.tick)}};
  if (room.is_open())
    described.update({{"units", world.units.size()},
                      {"wave", standing.at("wave")},
                      {"round", standing.at("round")},
                      {"variables", standing.at("variables")},
                      {"scores", standing.at("scores")},
                      {"spectators", match.spectators()},
                      {"seats", std::move(seats)}});
  return described;
}

}  // namespace riposte::host
