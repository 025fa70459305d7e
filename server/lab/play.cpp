#include "lab/play.hpp"

#include "replay/block_file.hpp"
#include "replay/recorder.hpp"
#include "replay/view.hpp"
#include "sim/step.hpp"

namespace riposte::lab {
namespace {

struct Recording {
  replay::Recorder recorder;
  replay::BlockWriter file;
  replay::Compressor compressor;

  Result<> write() {
    for (const replay::Block& block : recorder.take_blocks()) {
      if (auto written = file.append(block, compressor); !written) return written;
    }
    return Done{};
  }
};

}  // namespace

Result<Played> play(const Scenario& scenario, const PlayOptions& options) {
  Played played{scenario.world};
  sim::World& world = played.world;
  std::optional<Recording> recording;
  if (!options.recording.empty()) {
    auto file = replay::BlockWriter::create(options.recording, replay::BlockWriter::Existing::replace);
    if (!file) return file.error();
    recording = Recording{{scenario.content, world, options.labels}, *std::move(file), {}};
  }

  const sim::Definitions& definitions = scenario.content->definitions;
  const sim::Commands none;
  sim::Stepper stepper;
  auto scripted = scenario.commands.begin();
  for (Tick tick{}; tick <= scenario.last_tick && !world.is_over; tick = tick + 1) {
    const bool has_commands = scripted != scenario.commands.end() && scripted->first == tick;
    const sim::Commands& commands = has_commands ? (scripted++)->second : none;
    const auto events =
        tick == Tick{} ? stepper.start(world, definitions, commands) : stepper.step(world, definitions, commands);
    replay::track_names(played.names, commands, events, scenario.content->description);
    if (options.on_tick) options.on_tick(played, events);
    if (!recording) continue;
    recording->recorder.add(world, commands, events);
    if (tick == scenario.last_tick || world.is_over) recording->recorder.close(world);
    if (auto written = recording->write(); !written) return written.error();
  }
  return played;
}

}  // namespace riposte::lab
