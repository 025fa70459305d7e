#include "portable/exported_recording.hpp"
#include "sim/defs/packed_definitions.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/validate.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"

namespace riposte::test {
namespace {

/// The number of ticks, if each comes out as it was recorded.
Result<std::size_t> play_exported(ByteView bytes) {
  ExportedRecording recording;
  Unpacker unpacker(bytes, {std::uint64_t{1} << 30});
  unpacker.take(recording);
  if (!unpacker.is_sound() || !unpacker.is_at_end() || recording.ticks.empty()) return Error{"it cannot be read"};
  const auto definitions = sim::unpack_definitions(recording.tables);
  if (!definitions) return definitions.error();
  if (sim::pack_definitions_with_secrets(*definitions) != recording.tables) return Error{"its tables pack otherwise"};
  auto world = sim::restore(recording.empty_world, *definitions);
  if (!world) return world.error();

  sim::Stepper stepper;
  for (const ExportedTick& tick : recording.ticks) {
    if (auto valid = sim::validate_commands(tick.commands, *world, *definitions); !valid) return valid.error();
    const auto events = &tick == recording.ticks.data() ? stepper.start(*world, *definitions, tick.commands)
                                                        : stepper.step(*world, *definitions, tick.commands);
    const std::string when = "on tick " + std::to_string(number(world->tick));
    if (const std::uint64_t hash = sim::hash(*world); hash != tick.hash)
      return Error{when + " the hash is " + to_hex(hash) + ", but " + to_hex(tick.hash) + " was recorded"};
    Bytes packed;
    put_value(packed, std::vector(events.begin(), events.end()));
    if (packed != tick.events) return Error{when + " the events are not those recorded"};
    // A predictor begins each time from a world that it has been sent.
    if (number(world->tick) % 64 == 0) world = sim::restore(sim::save(*world), *definitions);
    if (!world) return world.error();
  }
  return recording.ticks.size();
}

}  // namespace
}  // namespace riposte::test

/// A sentence that lasts until the next call. It begins with "same" if all is well.
extern "C" const char* verify_exported(const std::uint8_t* bytes, std::size_t size) {
  static std::string verdict;
  const auto ticks = riposte::test::play_exported({bytes, size});
  verdict = ticks ? "same for all " + std::to_string(*ticks) + " ticks" : ticks.error().message;
  return verdict.c_str();
}
