#include <set>

#include <gmock/gmock.h>

#include "replay/checkpoint.hpp"
#include "replay/playback/verifying_player.hpp"
#include "replay/playback/what_if_player.hpp"
#include "report/json.hpp"
#include "sim/state/fields.hpp"
#include "support/host/process.hpp"
#include "support/recordings.hpp"
#include "support/tables.hpp"

namespace riposte::test {
namespace {

namespace fs = std::filesystem;
using report::Json;

std::vector<fs::path> goldens() {
  std::vector<fs::path> files = files_in(source_path("tests/golden"));
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".rpl"; });
  return files;
}

/// All that a world can hold and that can happen in it, less what has been seen.
class Unseen {
 public:
  Unseen() {
    sim::World world;
    note(world, true);
    sim::visit_lists(world, [&](const sim::Field&, auto& records) { note(records.emplace_back(), true); });
    const auto add = [&](const char* what, auto first, auto last) {
      for (int value = number(first); value <= number(last); ++value) left.insert(what + std::to_string(value));
    };
    add("event ", EventKind::state, EventKind::division_by_zero);
    add("impact ", ImpactKind::wall, ImpactKind::returned);
    add("effect end ", EffectEndReason::expired, EffectEndReason::died);
    add("item action ", ItemAction::take, ItemAction::lose);
  }

  void see(sim::World world, std::span<const Event> events) {
    note(world, false);
    sim::visit_lists(world, [&](const sim::Field&, auto& records) {
      for (auto& record : records) note(record, false);
    });
    for (const Event& event : events) {
      left.erase("event " + std::to_string(number(event.kind)));
      if (event.kind == EventKind::impact) left.erase("impact " + std::to_string(event.from));
      if (event.kind == EventKind::effect_end) left.erase("effect end " + std::to_string(event.from));
      if (event.kind == EventKind::item) left.erase("item action " + std::to_string(event.from));
    }
  }

  std::set<std::string> left;

 private:
  /// A kind of record counts once, wherever it is. So does a vector, whichever axis it is along.
  template <class Record>
  void note(Record& record, bool is_listing) {
    const auto name_of = [&](const sim::Field& field) {
      const std::string_view name = field.name;
      const bool is_axis = name.size() > 2 && name[name.size() - 2] == '.';
      const char* owner = name.starts_with("machine.") ? typeid(sim::Machine).name() : typeid(Record).name();
      return owner + std::string(" ") + std::string(name.substr(0, name.size() - (is_axis ? 2 : 0)));
    };
    if (is_listing)
      sim::visit_fields(record, [&](const sim::Field& field, const auto&) { left.insert(name_of(field)); });
    sim::visit_values(record, [&](const sim::Field& field, std::uint32_t, std::int64_t value) {
      if (!is_listing && value != 0 && seen_.insert({&typeid(Record), field.tag}).second) left.erase(name_of(field));
    });
    sim::visit_inner_lists(record, [&](const sim::Field&, auto& parts) {
      if (is_listing) parts.emplace_back();
      for (auto& part : parts) note(part, is_listing);
    });
  }

  std::set<std::pair<const std::type_info*, std::uint32_t>> seen_;
};

TEST(GoldenRecordings, UseEveryFieldOfTheWorldAndHaveEveryKindOfEvent) {
  Unseen unseen;
  for (const fs::path& file : goldens()) {
    replay::Reader reader = *replay::Reader::open(file);
    const auto content = *replay::content_of(reader.header());
    replay::VerifyingPlayer player(content->definitions, *replay::empty_world(reader.header(), content->definitions));
    while (const replay::TickRecord* record = reader.next()) {
      ASSERT_TRUE(player.play(*record)) << file;
      unseen.see(player.world(), player.events());
    }
  }
  std::string missing;
  for (const std::string& each : unseen.left) missing += each + '\n';
  EXPECT_EQ(missing, "");
}

TEST(GoldenRecordings, GoOnExactlyFromAWorldRestoredInANewProcess) {
  const TempFolder folder;
  for (const fs::path& file : goldens()) {
    const Json info = Json::parse(riposte({"replay", "info", file, "--json"}).out);
    const std::string branch = folder / file.stem();
    ASSERT_EQ(
        riposte({"replay", "branch", file, "--tick", std::to_string(info["ticks"].get<int>() * 2 / 5), "--out", branch})
            .err,
        "");
    const Finished run = riposte({"run", branch, "--quiet"});
    ASSERT_EQ(run.err, "") << file;
    EXPECT_EQ(Json::parse(run.out)["hash"], info["hash"]) << file;
  }
}

}  // namespace
}  // namespace riposte::test
