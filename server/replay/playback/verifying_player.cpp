#include "replay/playback/verifying_player.hpp"

#include <fmt/core.h>

#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"

namespace riposte::replay {

Result<> VerifyingPlayer::play(const TickRecord& record) {
  if (auto valid = sim::validate_commands(record.commands, world_, definitions_); !valid) return valid;
  events_ = record.tick == Tick{} ? stepper_.start(world_, definitions_, record.commands)
                                  : stepper_.step(world_, definitions_, record.commands);
  if (auto same = compare_hash(record); !same) return same;
  if (!std::ranges::equal(events_, record.events)) return Error{"the events are not those recorded"};
  return record.keyframe ? compare(*record.keyframe) : Done{};
}

Result<> VerifyingPlayer::skip_to(const TickRecord& record) {
  if (!record.keyframe) return Error{"no keyframe follows the gap"};
  auto restored = sim::restore(record.keyframe->world, definitions_);
  if (!restored) return restored.error();
  world_ = *std::move(restored);
  return compare_hash(record);
}

Result<> VerifyingPlayer::compare_hash(const TickRecord& record) const {
  const std::uint64_t hash = sim::hash(world_);
  if (hash == record.hash) return Done{};
  return Error{fmt::format("the hash is {}, but {} was recorded", to_hex(hash), to_hex(record.hash))};
}

Result<> VerifyingPlayer::compare(const Keyframe& keyframe) const {
  const auto recorded = sim::restore(keyframe.world, definitions_);
  if (!recorded) return recorded.error();
  if (sim::save(*recorded) == sim::save(world_)) return Done{};
  const sim::Difference found = sim::first_difference(world_, *recorded).value_or(sim::Difference{"a list"});
  return Error{fmt::format("{} is {}, but the keyframe has {}", found.field, found.first, found.second)};
}

}  // namespace riposte::replay
