#include "lab/regression/regression.hpp"

#include <set>

#include <fmt/core.h>

#include "core/hash.hpp"
#include "lab/limits.hpp"
#include "lab/regression/blame.hpp"
#include "replay/checkpoint.hpp"
#include "replay/playback/what_if_player.hpp"
#include "report/findings.hpp"
#include "report/state.hpp"

namespace riposte::lab {
namespace {

namespace fs = std::filesystem;
using replay::Verdict;
using report::Json;

/// In the order of the verdicts.
constexpr std::array verdict_names{"same", "unfinished", "differs", "other_rules", "damaged", "unreadable", "cut_off"};

/// Cells that a message names. The JSON has them all.
constexpr std::size_t cells_in_words = 8;

Json to_json(const fs::path& file, const replay::Verification& result) {
  const auto tick = [](const std::optional<Tick>& at) { return at ? Json(number(*at)) : Json(); };
  Json check{{"file", file.string()},
             {"verdict", verdict_names.at(number(result.verdict))},
             {"message", result.message},
             {"last_good_tick", tick(result.last_good_tick)},
             {"hash", result.last_good_tick && result.hash != 0 ? Json(to_hex(result.hash)) : Json()},
             {"differing_tick", tick(result.differing_tick)},
             {"gaps", result.gaps},
             {"findings", report::findings_of(result.divergence)},
             {"cells", Json::array()},
             {"winner", Json()},
             {"details", Json::array()}};
  for (const Json& finding : Json(check["findings"])) check["details"].push_back(finding["text"]);
  return check;
}

Json cells_with(const Json& cells, std::string_view use) {
  Json chosen = Json::array();
  std::copy_if(cells.begin(), cells.end(), std::back_inserter(chosen),
               [&](const Json& cell) { return cell["use"] == use; });
  return chosen;
}

/// The first finding and its cells are the message, and the rest are details.
void put_in_words(Json& check) {
  const Json& findings = check["findings"];
  std::string message = findings.front()["text"];
  bool has_cells = false;
  Json details = Json::array();
  if (findings.size() > 1 && findings[1]["tick"] < findings[0]["tick"])
    details.push_back("before that, at " + findings[1]["text"].get<std::string>());
  for (const auto& [use, lead] :
       {std::pair{"then", ""}, {"earlier", "used earlier: "}, {"possible", "within their reach: "}}) {
    const std::string text = cells_text(cells_with(check["cells"], use));
    if (text.empty()) continue;
    if (std::exchange(has_cells, true)) {
      details.push_back(lead + text);
    } else {
      message += fmt::format("; {}{}", lead, text);
    }
  }
  details.push_back(check["winner"]["text"]);
  check["message"] = message;
  check["details"] = std::move(details);
}

/// A balance match's labels say which side each team is.
Json winner_in(const wire::VisibleWorld& view, const replay::Header& header) {
  Json winner = report::winner_of(view);
  if (const auto side = header.labels.find("team " + winner["winner"].dump()); side != header.labels.end())
    winner["side"] = side->second;
  return winner;
}

/// One recording, played on other tables from its first tick to its last.
class WhatIfRun {
 public:
  WhatIfRun(replay::Reader& reader, replay::WhatIfPlayer& what_if, const replay::Content& other)
      : reader_(reader),
        what_if_(what_if),
        definitions_(other.definitions),
        comparer_(reader.header().description, other.description, definitions_.tick_rate) {}

  /// An error says on which tick it could go no further, and why.
  Result<> run(const replay::Progress& progress) {
    while (const replay::TickRecord* record = reader_.next()) {
      if (const Result<> played = what_if_.play(reader_, *record); !played)
        return Error{fmt::format("at tick {}, {}", number(record->tick), played.error().message)};
      if (progress && record->keyframe) progress(reader_.offset());
      if (reader_.follows_gap()) continue;
      comparer_.add_events(record->tick, record->events, what_if_.events(), reader_.names(), what_if_.names());
      if (record->view && comparer_.wants_views())
        comparer_.add_views(reader_.view(), view(), reader_.names(), what_if_.names());
    }
    if (const std::optional<replay::Ending>& ending = reader_.ending()) {
      comparer_.add_endings(ending->tick, ending->scoreboard,
                            replay::ending_of(what_if_.world(), definitions_).scoreboard, what_if_.names());
    }
    return Done{};
  }

  const replay::Divergence& divergence() const { return comparer_.divergence(); }

  /// A match that was decided, and now is not, plays on with no more input until it is.
  Json winners() {
    const Json was = recorded_winner(reader_);
    const bool goes_on = was["outcome"] != "unfinished" && divergence().first_tick().has_value();
    const sim::World& world = what_if_.world();
    const auto is_decided = [&] {
      return world.mode == sim::ModeIndex::none ? report::winner_of(view())["outcome"] != "unfinished" : world.is_over;
    };
    std::int64_t extra = 0;
    for (; goes_on && !is_decided() && extra < std::int64_t{max_overtime_seconds} * definitions_.tick_rate; ++extra) {
      what_if_.play_on();
      comparer_.add_events(world.tick, {}, what_if_.events(), what_if_.names(), what_if_.names());
    }
    Json winners = winners_json(was, divergence().first_tick() ? winner_in(view(), reader_.header()) : was);
    if (extra > 0)
      winners["text"] =
          fmt::format("{}, after {} more ticks with no further input", winners["text"].get<std::string>(), extra);
    return winners;
  }

 private:
  wire::VisibleWorld view() const { return replay::recorded_view_of(what_if_.world(), definitions_); }

  replay::Reader& reader_;
  replay::WhatIfPlayer& what_if_;
  const sim::Definitions& definitions_;
  replay::Comparer comparer_;
};

/// How far it agrees, and what is amiss with the file itself.
replay::Verification agreement_of(const replay::Reader& reader) {
  replay::Verification result{.last_good_tick = reader.last_tick(), .gaps = reader.gaps().size()};
  result.message = fmt::format("plays the same to tick {}", number(reader.last_tick().value_or(Tick{})));
  if (result.gaps > 0) result.message += ", apart from its gaps";
  result.verdict = replay::verdict_for(reader.state());
  if (result.verdict != Verdict::same)
    result.message += (result.verdict == Verdict::unfinished ? ", and " : ", but ") + reader.state_in_words();
  if (!reader.last_tick()) result.message = reader.state_in_words();
  return result;
}

Comparison try_on(const fs::path& path, replay::Reader& reader, const replay::Content& own,
                  const replay::Content& other, const replay::Progress& progress) {
  auto what_if = replay::WhatIfPlayer::open(reader.header(), own, other);
  if (!what_if)
    return {to_json(path, {.verdict = Verdict::differs,
                           .message = "cannot be played on these tables: " + what_if.error().message,
                           .differing_tick = Tick{}})};
  WhatIfRun what_if_run(reader, *what_if, other);
  const Result<> played = what_if_run.run(progress);
  if (!played && !what_if_run.divergence().first_tick())
    return {to_json(path, {.verdict = Verdict::differs,
                           .message = "cannot be played on these tables: " + played.error().message,
                           .differing_tick = reader.last_tick()})};
  const Json winners =
      played ? what_if_run.winners()
             : Json{{"changed", Json()}, {"text", "it cannot be played to its end: " + played.error().message}};

  replay::Verification result = agreement_of(reader);
  const Tick divergence_tick = what_if_run.divergence().first_tick().value_or(Tick{});
  if (what_if_run.divergence().first_tick()) {
    result = {.verdict = Verdict::differs,
              .differing_tick = divergence_tick,
              .gaps = result.gaps,
              .divergence = what_if_run.divergence()};
    if (divergence_tick != Tick{}) result.last_good_tick = divergence_tick + -1;
  }
  Json check = to_json(path, result);
  check["winner"] = winners;
  if (result.verdict != Verdict::differs) return {check};
  check["cells"] = blame(path, result.divergence, own, other, pack::changes_between(own.pack, other.pack));
  put_in_words(check);
  if (const std::optional<Error>& damage = reader.damage()) check["details"].push_back("it " + damage->message);
  if (reader.rules_version() != sim::rules_version || reader.header().rules_version != sim::rules_version)
    check["details"].push_back("it was recorded under other rules, which may be the cause");
  return {check, result.divergence};
}

/// With no `other`, on its own tables.
Comparison try_file(const fs::path& path, const std::function<std::shared_ptr<const replay::Content>(int)>& other,
                    const replay::Progress& progress) {
  auto reader = replay::Reader::open(path);
  if (!reader) return {unreadable(path, reader.error().message)};
  const auto own = replay::content_of(reader->header());
  if (!own) return {unreadable(path, "cannot be played: " + own.error().message)};
  return try_on(path, *reader, **own, other ? *other(reader->header().tick_rate) : **own, progress);
}

}  // namespace

std::string cells_text(const Json& cells) {
  std::string text;
  for (std::size_t i = 0; i < std::min(cells.size(), cells_in_words); ++i)
    text += (i == 0 ? "" : ", ") + cells[i]["text"].get<std::string>();
  return cells.size() > cells_in_words ? fmt::format("{}, and {} more", text, cells.size() - cells_in_words) : text;
}

Json unreadable(const fs::path& path, const std::string& message) {
  return to_json(path, {Verdict::unreadable, message});
}

Json check_recording(const fs::path& path, const replay::Progress& progress) {
  const replay::Verification result = replay::verify(path, progress);
  Json check = to_json(path, result);
  if (result.verdict == Verdict::differs && check["details"].empty())
    check["details"].push_back("no recorded event, visible state or keyframe shows why");
  if (result.verdict != Verdict::other_rules) return check;
  // What happened can still be compared.
  const Json tried = try_file(path, {}, {}).check;
  for (const char* key : {"findings", "winner", "differing_tick"}) check[key] = tried[key];
  check["details"].push_back("under these rules, " + std::string(tried["findings"].empty() ? "it " : "at ") +
                             tried["message"].get<std::string>());
  if (!tried["findings"].empty()) check["details"].push_back(tried["winner"]["text"]);
  return check;
}

std::shared_ptr<const replay::Content> Candidate::at(int tick_rate) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const replay::Content>& content = contents_[tick_rate];
  if (!content) content = replay::make_content(pack_, tick_rate);
  return content;
}

Comparison Candidate::compare(const fs::path& path, const replay::Progress& progress) {
  return try_file(
      path, [this](int tick_rate) { return at(tick_rate); }, progress);
}

Json recorded_winner(const replay::Reader& reader) {
  wire::VisibleWorld last = reader.view();
  if (const std::optional<replay::Ending>& ending = reader.ending()) {
    last.scoreboard = ending->scoreboard;
    for (wire::VisibleUnit& unit : last.units) {
      const replay::FinalUnit* final = wire::find_in(ending->units, unit.id);
      unit.hp = final == nullptr ? 0 : final->hp;
    }
  }
  return winner_in(last, reader.header());
}

Json winners_json(const Json& was, const Json& now) {
  const auto words = [](const Json& each) {
    if (each["outcome"] == "win")
      return "team " + each["winner"].dump() +
             (each.contains("side") ? " (" + each["side"].get<std::string>() + ")" : "");
    return std::string(each["outcome"] == "draw" ? "a draw" : "undecided");
  };
  return {{"was", was},
          {"now", now},
          {"changed", was != now},
          {"text", was == now ? "the winner is the same: " + words(now)
                              : fmt::format("the winner changed: {}, was {}", words(now), words(was))}};
}

Json summary_of(const Json& checks) {
  Json summary{{"recordings", checks.size()}};
  for (const char* verdict : verdict_names)
    summary[verdict] = std::ranges::count_if(checks, [&](const Json& check) { return check["verdict"] == verdict; });
  summary["winners_changed"] = std::ranges::count_if(
      checks, [](const Json& check) { return check["winner"].is_object() && check["winner"]["changed"] == true; });
  std::map<std::string, int> matches;
  for (const Json& check : checks) {
    std::set<std::string> cells;
    for (const Json& cell : check["cells"]) cells.insert(cell["text"].get<std::string>());
    for (const std::string& cell : cells) ++matches[cell];
  }
  std::vector<std::pair<std::string, int>> ranked(matches.begin(), matches.end());
  std::ranges::stable_sort(ranked, std::ranges::greater{}, [](const auto& entry) { return entry.second; });
  summary["cells"] = Json::array();
  for (const auto& entry : ranked) summary["cells"].push_back({{"text", entry.first}, {"matches", entry.second}});
  return summary;
}

}  // namespace riposte::lab
