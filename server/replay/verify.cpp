#include "replay/verify.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pack/canonical.hpp"
#include "pack/compile.hpp"
#include "replay/reader.hpp"
#include "replay/view.hpp"
#include "sim/keyframe.hpp"
#include "sim/soundness.hpp"
#include "sim/step.hpp"
#include "sim/world_hash.hpp"

namespace riposte::replay {
namespace {

class Rerun {
 public:
  Rerun(sim::Definitions definitions, sim::World world)
      : definitions_(std::move(definitions)), world_(std::move(world)) {}

  Ending ending() const { return ending_of(world_, definitions_); }
  const sim::World& world() const { return world_; }

  /// Runs a recorded tick. An error says how it came out otherwise.
  Result<> play(const TickRecord& record, const wire::VisibleWorld& recorded_view) {
    if (auto valid = sim::check_commands(record.commands, world_, definitions_); !valid) return valid;
    const auto events = record.tick == Tick{} ? stepper_.start(world_, definitions_, record.commands)
                                              : stepper_.step(world_, definitions_, record.commands);
    if (const std::uint64_t hash = sim::hash(world_); hash != record.hash) {
      return Error{fmt::format("the hash is {}, but {} was recorded", to_hex(hash), to_hex(record.hash))};
    }
    if (!std::ranges::equal(events, record.events)) return Error{"the events are not those recorded"};
    if (record.view && view_of(world_, definitions_) != recorded_view) {
      return Error{"the visible state is not that recorded"};
    }
    return record.keyframe ? compare(*record.keyframe) : Done{};
  }

 private:
  Result<> compare(const Keyframe& keyframe) const {
    const auto recorded = sim::restore(keyframe.world, definitions_);
    if (!recorded) return recorded.error();
    if (sim::save(*recorded) == sim::save(world_)) return Done{};
    const sim::Difference found = sim::first_difference(world_, *recorded).value_or(sim::Difference{"a list"});
    return Error{fmt::format("{} is {}, but the keyframe has {}", found.field, found.first, found.second)};
  }

  sim::Definitions definitions_;
  sim::World world_;
  sim::Stepper stepper_;
};

Verification compare_ticks(Reader& reader, Rerun& rerun) {
  Verification result;
  const auto differs = [&](Tick tick, const std::string& how) {
    result.verdict = Verdict::differs;
    result.differing_tick = tick;
    result.message = fmt::format("differs at tick {}: {}", number(tick), how);
    return result;
  };
  while (const TickRecord* record = reader.next()) {
    if (auto same = rerun.play(*record, reader.view()); !same) return differs(record->tick, same.error().message);
    result.last_good_tick = record->tick;
    result.hash = record->hash;
  }
  const std::optional<Ending>& ending = reader.ending();
  if (ending && *ending != rerun.ending()) return differs(ending->tick, "the ending is not that recorded");

  const std::string reached = fmt::format("to tick {}, hash {}", number(rerun.world().tick), to_hex(result.hash));
  if (const std::optional<Error>& damage = reader.damage()) {
    result.verdict = Verdict::damaged;
    result.message = damage->message;
  } else if (ending) {
    result.message = "verifies " + reached;
  } else {
    result.verdict = Verdict::unfinished;
    result.message = (result.last_good_tick ? "verifies " + reached : "has no ticks yet") +
                     ", and has no ending: its match is still on, or was cut off";
  }
  return result;
}

}  // namespace

Verification verify(const std::filesystem::path& path) {
  auto reader = Reader::open(path);
  if (!reader) return {Verdict::unreadable, reader.error().message};
  const Header& header = reader->header();
  if (header.rules_version != sim::rules_version) {
    return {Verdict::other_rules, fmt::format("was recorded under rules version {}, and these are version {}: its "
                                              "hashes cannot be compared",
                                              header.rules_version, sim::rules_version)};
  }
  const auto pack = pack::Pack::from(pack::read_canonical(header.pack, "its pack"));
  if (!pack) return {Verdict::unreadable, "cannot be played: " + pack::describe(pack.error().front())};
  sim::Definitions definitions = pack::compile(*pack, header.tick_rate);
  const auto arena = sim::find_id(definitions.arenas, header.arena);
  const auto mode = sim::find_id(definitions.modes, header.mode);
  if (!arena || !mode) return {Verdict::unreadable, "cannot be played: its pack lacks its arena or its mode"};
  Rerun rerun(std::move(definitions), {.seed = header.seed,
                                       .friendly_fire = header.friendly_fire,
                                       .shared_hit_stop = header.shared_hit_stop,
                                       .arena = *arena,
                                       .mode = *mode});
  return compare_ticks(*reader, rerun);
}

}  // namespace riposte::replay
