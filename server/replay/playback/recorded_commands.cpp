#include "replay/playback/recorded_commands.hpp"

#include "sim/state/validate.hpp"

namespace riposte::replay {

std::optional<sim::Commands> RecordedCommands::next(const sim::World& world) {
  const TickRecord* record = reader_.next();
  while (record != nullptr && record->tick <= world.tick) record = reader_.next();
  if (record == nullptr || record->tick != world.tick + 1) return std::nullopt;
  auto commands = remapper_.commands(record->commands);
  if (!commands) return std::nullopt;
  renumbering_.apply(*commands, world);
  if (!sim::validate_commands(*commands, world, shown_->definitions)) return std::nullopt;
  return *std::move(commands);
}

}  // namespace riposte::replay
