#include "replay/compare/verify.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "pack/compile/compile.hpp"
#include "replay/checkpoint.hpp"
#include "replay/playback/verifying_player.hpp"
#include "replay/playback/what_if_player.hpp"
#include "sim/state/keyframe.hpp"

namespace riposte::replay {
namespace {

Verification under_other_rules(const std::string& what, std::uint32_t version) {
  return {Verdict::other_rules,
          fmt::format("{} under rules version {}, and these are version {}: its hashes cannot be compared", what,
                      version, sim::rules_version)};
}

/// `view` is only memory to work in.
Result<> compare_tick(const Reader& reader, const TickRecord& record, VerifyingPlayer& player,
                      const sim::Definitions& definitions, wire::VisibleWorld& view) {
  if (auto same = reader.follows_gap() ? player.skip_to(record) : player.play(record); !same) return same;
  if (!record.view) return Done{};
  view = recorded_view_of(player.world(), definitions, std::move(view));
  if (view != reader.view()) return Error{"the visible state is not that recorded"};
  return Done{};
}

std::optional<FieldDivergence> divergence_from(const Keyframe& keyframe, const sim::World& world,
                                               const sim::Definitions& definitions) {
  const auto recorded = sim::restore(keyframe.world, definitions);
  std::optional<sim::Difference> difference = recorded ? sim::first_difference(world, *recorded) : std::nullopt;
  if (!difference) return std::nullopt;
  FieldDivergence found{world.tick, "", *std::move(difference)};
  constexpr std::string_view list = "units[";
  std::string& field = found.difference.field;
  const std::size_t place = field.starts_with(list) ? std::stoul(field.substr(list.size())) : recorded->units.size();
  if (place < recorded->units.size() && keyframe.names.contains(recorded->units[place].id)) {
    found.unit = keyframe.names.at(recorded->units[place].id);
    field.erase(0, field.find('.') + 1);
  }
  return found;
}

/// Plays on from the tick that differed, which is `first`. The next keyframe shows all that there is to show.
Divergence look_for_cause(Reader& reader, const TickRecord& first, VerifyingPlayer& player,
                          const sim::Definitions& definitions) {
  Comparer comparer(reader.header().description, reader.header().description, definitions.tick_rate);
  const wire::Names& names = reader.names();
  for (const TickRecord* record = &first; record->tick == player.world().tick && !reader.follows_gap();) {
    comparer.add_events(record->tick, record->events, player.events(), names, names);
    if (record->view) comparer.add_views(reader.view(), recorded_view_of(player.world(), definitions), names, names);
    if (comparer.divergence().first_tick()) break;
    if (record->keyframe) return {.field = divergence_from(*record->keyframe, player.world(), definitions)};
    record = reader.next();
    if (record == nullptr) break;
    static_cast<void>(player.play(*record));
  }
  return comparer.divergence();
}

std::string describe(const std::vector<Gap>& gaps) {
  std::string text;
  for (const Gap& gap : gaps)
    text += fmt::format(", but lacks {} ticks from tick {} ({})", gap.ticks, number(gap.from), gap.cause);
  return text;
}

Verification compare_ticks(Reader& reader, VerifyingPlayer& player, const sim::Definitions& definitions,
                           const Progress& progress) {
  Verification result;
  wire::VisibleWorld view;
  const auto differs = [&](Tick tick, const std::string& how) {
    result.verdict = Verdict::differs;
    result.differing_tick = tick;
    result.message = fmt::format("differs at tick {}: {}", number(tick), how);
    return result;
  };
  while (const TickRecord* record = reader.next()) {
    if (const std::uint32_t rules = reader.rules_version(); rules != sim::rules_version)
      return under_other_rules(fmt::format("goes on from tick {}", number(record->tick)), rules);
    if (auto same = compare_tick(reader, *record, player, definitions, view); !same) {
      differs(record->tick, same.error().message);
      result.divergence = look_for_cause(reader, *record, player, definitions);
      return result;
    }
    if (progress && record->keyframe) progress(reader.offset());
    result.last_good_tick = record->tick;
    result.hash = record->hash;
  }
  const std::optional<Ending>& ending = reader.ending();
  if (ending && *ending != ending_of(player.world(), definitions))
    return differs(ending->tick, "the ending is not that recorded");

  result.gaps = reader.gaps().size();
  const std::string reached =
      fmt::format("to tick {}, hash {}{}", number(player.world().tick), to_hex(result.hash), describe(reader.gaps()));
  result.verdict = verdict_for(reader.state());
  result.message = reader.state_in_words();
  if (result.verdict == Verdict::same) result.message = "verifies " + reached;
  if (result.verdict == Verdict::unfinished) result.message = "verifies " + reached + ", and " + result.message;
  return result;
}

}  // namespace

Verdict verdict_for(FileState state) {
  switch (state) {
    case FileState::closed: return Verdict::same;
    case FileState::cut_off: return Verdict::cut_off;
    case FileState::damaged: return Verdict::damaged;
    default: return Verdict::unfinished;
  }
}

Verification verify(const std::filesystem::path& path, const Progress& progress) {
  auto reader = Reader::open(path);
  if (!reader) return {Verdict::unreadable, reader.error().message};
  const Header& header = reader->header();
  if (header.rules_version != sim::rules_version) return under_other_rules("was recorded", header.rules_version);
  const auto pack = pack_of(header);
  if (!pack) return {Verdict::unreadable, "cannot be played: " + pack.error().message};
  const sim::Definitions definitions = pack::compile(*pack, header.tick_rate);
  auto world = empty_world(header, definitions);
  if (!world) return {Verdict::unreadable, "cannot be played: " + world.error().message};
  VerifyingPlayer player(definitions, *std::move(world));
  return compare_ticks(*reader, player, definitions, progress);
}

}  // namespace riposte::replay
