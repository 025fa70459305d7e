#include "lab/scenario/play.hpp"

#include "core/text.hpp"
#include "io/drafts.hpp"
#include "replay/checkpoint.hpp"
#include "replay/compare/world_remapper.hpp"
#include "replay/format/block_file.hpp"
#include "replay/names.hpp"
#include "replay/reader.hpp"
#include "replay/recorder.hpp"
#include "sim/step.hpp"

namespace riposte::lab {
namespace {

class Recording {
 public:
  Recording(const Scenario& scenario, const replay::Labels& labels, replay::BlockWriter file)
      : recorder(scenario.is_branch ? replay::Recorder(scenario.content, scenario.names, scenario.players)
                                    : replay::Recorder(scenario.content, scenario.world, labels)),
        file_(std::move(file)) {
    if (!scenario.is_branch) return;
    replay::Checkpoint start{scenario.content, labels};
    std::tie(start.world, start.names, start.players) = std::tie(scenario.world, scenario.names, scenario.players);
    opening_ = replay::blocks_of(start, "they came before the branch");
  }

  Result<> write() {
    std::ranges::move(recorder.take_blocks(), std::back_inserter(opening_));
    for (const replay::Block& block : std::exchange(opening_, {})) {
      if (auto written = file_.append(block, compressor_); !written) return written;
    }
    return Done{};
  }

  replay::Recorder recorder;

 private:
  replay::BlockWriter file_;
  replay::Compressor compressor_;
  std::vector<replay::Block> opening_;
};

class ScenarioRun {
 public:
  ScenarioRun(const Scenario& scenario, const PlayOptions& options, Recording* recording)
      : played{scenario.world, scenario.names}, scenario_(scenario), options_(options), recording_(recording) {
    if (options.explains) stepper_.explain();
  }

  Result<> run() {
    const sim::World& world = played.world;
    if (!scenario_.is_branch) {
      step(Tick{});
    } else if (options_.on_tick) {
      options_.on_tick(played, {});
    }
    while (world.tick < scenario_.last_tick && !world.is_over && !(options_.is_done && options_.is_done(world))) {
      step(world.tick + 1);
      if (auto written = recording_ == nullptr ? Done{} : recording_->write(); !written) return written;
    }
    if (recording_ == nullptr) return Done{};
    recording_->recorder.close(world);
    return recording_->write();
  }

  Played played;

 private:
  void step(Tick tick) {
    sim::World& world = played.world;
    const replay::Content& content = *scenario_.content;
    const auto scripted = scenario_.commands.find(tick);
    commands_.clear();
    if (scripted != scenario_.commands.end()) commands_ = scripted->second;
    renumbering_.apply(commands_, world);
    const auto events = tick == Tick{} ? stepper_.start(world, content.definitions, commands_)
                                       : stepper_.step(world, content.definitions, commands_);
    replay::track_names(played.names, commands_, events, content.description);
    played.explanations = stepper_.explanations();
    if (options_.on_tick) options_.on_tick(played, events);
    played.explanations = {};
    if (recording_ != nullptr) recording_->recorder.add(world, commands_, events);
  }

  const Scenario& scenario_;
  const PlayOptions& options_;
  Recording* recording_;
  sim::Stepper stepper_;
  sim::Commands commands_;
  replay::Renumbering renumbering_;
};

/// A scenario can be played again, but what a server has recorded cannot.
Result<> check_replaceable(const std::filesystem::path& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent) || std::filesystem::is_empty(path, absent)) return Done{};
  const Result<replay::Reader> earlier = replay::Reader::open(path);
  if (!earlier) return Error{path.string() + ": is not a recording, so it is not replaced"};
  if (earlier->header().hosting)
    return Error{path.string() + ": is the recording of a served match, so it is not replaced"};
  return Done{};
}

Result<Played> play_into(const Scenario& scenario, const PlayOptions& options, const std::filesystem::path& path) {
  std::unique_ptr<Recording> recording;
  if (!path.empty()) {
    auto file = replay::BlockWriter::create(path, replay::BlockWriter::Existing::replace);
    if (!file) return file.error();
    recording = std::make_unique<Recording>(scenario, options.labels, *std::move(file));
  }
  ScenarioRun performance(scenario, options, recording.get());
  if (const Result<> done = performance.run(); !done) return done.error();
  return std::move(performance.played);
}

}  // namespace

Result<Played> play(const Scenario& scenario, const PlayOptions& options) {
  const std::filesystem::path& path = options.recording;
  if (path.empty() || io::is_stream(path)) return play_into(scenario, options, path);
  if (const Result<> free = check_replaceable(path); !free) return free.error();
  io::Drafts drafts;
  const Result<std::filesystem::path> draft = drafts.add(path, "");
  if (!draft) return draft.error();
  Result<Played> played = play_into(scenario, options, *draft);
  if (!played) return Error{replaced(played.error().message, draft->string(), path.string())};
  if (const Result<> committed = drafts.commit_without_copies(); !committed) return committed.error();
  return played;
}

}  // namespace riposte::lab
