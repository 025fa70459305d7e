#include "replay/verify.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "pack/canonical.hpp"
#include "pack/compile.hpp"
#include "replay/reader.hpp"
#include "replay/rerun.hpp"
#include "replay/view.hpp"

namespace riposte::replay {
namespace {

Verification under_other_rules(const std::string& what, std::uint32_t version) {
  return {Verdict::other_rules,
          fmt::format("{} under rules version {}, and these are version {}: its hashes cannot be compared", what,
                      version, sim::rules_version)};
}

Result<> compare_tick(const Reader& reader, const TickRecord& record, Rerun& rerun,
                      const sim::Definitions& definitions) {
  if (auto same = reader.follows_gap() ? rerun.skip_to(record) : rerun.play(record); !same) return same;
  if (record.view && view_of(rerun.world(), definitions) != reader.view())
    return Error{"the visible state is not that recorded"};
  return Done{};
}

std::string describe(const std::vector<Gap>& gaps) {
  std::string text;
  for (const Gap& gap : gaps)
    text += fmt::format(", but lacks {} ticks from tick {} ({})", gap.ticks, number(gap.from), gap.cause);
  return text;
}

Verification compare_ticks(Reader& reader, Rerun& rerun, const sim::Definitions& definitions) {
  Verification result;
  const auto differs = [&](Tick tick, const std::string& how) {
    result.verdict = Verdict::differs;
    result.differing_tick = tick;
    result.message = fmt::format("differs at tick {}: {}", number(tick), how);
    return result;
  };
  while (const TickRecord* record = reader.next()) {
    if (const std::uint32_t rules = reader.rules_version(); rules != sim::rules_version)
      return under_other_rules(fmt::format("goes on from tick {}", number(record->tick)), rules);
    if (auto same = compare_tick(reader, *record, rerun, definitions); !same)
      return differs(record->tick, same.error().message);
    result.last_good_tick = record->tick;
    result.hash = record->hash;
  }
  const std::optional<Ending>& ending = reader.ending();
  if (ending && *ending != ending_of(rerun.world(), definitions))
    return differs(ending->tick, "the ending is not that recorded");

  result.gaps = reader.gaps().size();
  const std::string reached =
      fmt::format("to tick {}, hash {}{}", number(rerun.world().tick), to_hex(result.hash), describe(reader.gaps()));
  if (const std::optional<Error>& damage = reader.damage()) {
    result.verdict = Verdict::damaged;
    result.message = damage->message;
  } else if (ending) {
    result.message = "verifies " + reached;
  } else {
    result.verdict = Verdict::unfinished;
    result.message = (result.last_good_tick ? "verifies " + reached : "has no ticks yet") +
                     ", and has no ending: its match is still on, suspended or cut off";
  }
  return result;
}

}  // namespace

Verification verify(const std::filesystem::path& path) {
  auto reader = Reader::open(path);
  if (!reader) return {Verdict::unreadable, reader.error().message};
  const Header& header = reader->header();
  if (header.rules_version != sim::rules_version) return under_other_rules("was recorded", header.rules_version);
  const auto pack = pack::Pack::from(pack::read_canonical(header.pack, "its pack"));
  if (!pack) return {Verdict::unreadable, "cannot be played: " + pack::describe(pack.error().front())};
  const sim::Definitions definitions = pack::compile(*pack, header.tick_rate);
  const auto arena = sim::find_id(definitions.arenas, header.arena);
  const auto mode = sim::find_id(definitions.modes, header.mode);
  if (!arena || !mode) return {Verdict::unreadable, "cannot be played: its pack lacks its arena or its mode"};
  Rerun rerun(definitions, {.seed = header.seed,
                            .friendly_fire = header.friendly_fire,
                            .shared_hit_stop = header.shared_hit_stop,
                            .arena = *arena,
                            .mode = *mode,
                            .keeps_trails = header.keeps_trails});
  return compare_ticks(*reader, rerun, definitions);
}

}  // namespace riposte::replay
