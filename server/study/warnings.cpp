#include "study/warnings.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "pack/compile/compile.hpp"
#include "pack/load/readings.hpp"
#include "study/ways.hpp"

namespace riposte::study {
namespace {

using pack::Row;

/// As a message about `other` refers to it.
std::string where(const Row& row, const Row& other) {
  const pack::Origin& origin = *row.origin;
  if (&origin == other.origin.get()) return fmt::format("row {}", row.number);
  const std::string table = origin.shorthand.empty() ? "transitions" : origin.shorthand + " in states";
  return fmt::format("row {} of {}", row.number, table);
}

/// A time as a message shows it.
std::string shown(std::int64_t time) { return to_string(Decimal{time}); }

class MovesetChecker {
 public:
  MovesetChecker(const pack::Pack& pack, const Row& moveset, pack::Findings& findings)
      : pack_(pack),
        states_(pack["states"].starting_with(moveset.text("id"))),
        initial_(state_in(pack, moveset, "initial")),
        findings_(findings) {}

  void check() {
    for (const Row& state : states_) {
      const std::vector<Way> ways = ways_from(pack_, state);
      note_ways(state, ways);
      check_combo(state, ways);
    }
    const std::set<const Row*> alive = reached_from({initial_}, false);
    const std::set<const Row*> reached = reached_from(alive, true);
    for (const Row& state : states_) {
      if (!reached.contains(&state)) {
        findings_.add(state, "id", "cannot be reached: nothing leads there from " + in_quotes(initial_->text("id")));
      } else if (alive.contains(&state) && is_trap(state)) {
        findings_.add(state, "id", "has no way out: no input leads from it, and nor does its on_end");
      }
    }
    for (const auto& entry : losers_) {
      if (!winners_.contains(entry.first)) warn_of_loser(*entry.first, entry.second);
    }
  }

 private:
  struct Exits {
    std::vector<const Row*> living;
    std::vector<const Row*> dying;
    const Row* on_end = nullptr;
    bool has_input = false;
  };

  void note_ways(const Row& state, const std::vector<Way>& ways) {
    Exits& exits = exits_[&state];
    exits.on_end = state_in(pack_, state, "on_end");
    if (exits.on_end != nullptr) exits.living.push_back(exits.on_end);
    for (const Way& way : ways) {
      const auto is_hidden = [&](const Way& other) {
        return other.scope > way.scope && other.window.meets(way.window) &&
               other.row->text("trigger") == way.row->text("trigger");
      };
      if (way.wins.empty() || (way.target == nullptr && std::ranges::none_of(ways, is_hidden))) {
        const Row*& beaten_by = losers_[way.row];
        if (way.wins.empty() && way.beaten_by != nullptr) beaten_by = way.beaten_by;
        continue;
      }
      winners_.insert(way.row);
      if (way.target == nullptr) continue;
      const bool dies = way.kind == sim::TriggerKind::death_front || way.kind == sim::TriggerKind::death_back;
      (dies ? exits.dying : exits.living).push_back(way.target);
      const bool is_sure = way.kind == sim::TriggerKind::detached || way.kind == sim::TriggerKind::lost;
      exits.has_input = exits.has_input || ((!sim::is_reaction(way.kind) || is_sure) && way.target != &state);
    }
  }

  std::set<const Row*> reached_from(std::set<const Row*> reached, bool may_die) {
    std::vector<const Row*> waiting(reached.begin(), reached.end());
    while (!waiting.empty()) {
      const Exits& exits = exits_[waiting.back()];
      waiting.pop_back();
      const auto is_new = [&](const Row* next) { return reached.insert(next).second; };
      std::ranges::copy_if(exits.living, std::back_inserter(waiting), is_new);
      if (may_die) std::ranges::copy_if(exits.dying, std::back_inserter(waiting), is_new);
    }
    return reached;
  }

  /// Being hit is no way out, as it is not the unit's choice. A few states that only end in each other are a trap too.
  bool is_trap(const Row& state) {
    constexpr int longest_round = 16;
    const Row* at = &state;
    for (int hops = 0; hops < longest_round && at != initial_ && !exits_[at].has_input; ++hops) {
      at = exits_[at].on_end == nullptr ? at : exits_[at].on_end;
      if (at == &state) return true;
    }
    return false;
  }

  void warn_of_loser(const Row& row, const Row* beaten_by) {
    if (beaten_by != nullptr) {
      findings_.add(row, "trigger", "can never win: " + where(*beaten_by, row) + " comes first wherever it is open");
    } else if (row.text("target") == "stay") {
      findings_.add(row, "trigger", "has no effect: `stay` hides only rows of a group or of *, and there are none");
    } else {
      findings_.add(row, "trigger", "can never win: it leads only to the state that the unit is in already");
    }
  }

  /// A player keeps the stick pushed all through a combo.
  void check_combo(const Row& state, const std::vector<Way>& ways) {
    if (!state.has("slot")) return;
    const Way* next = nullptr;
    for (const Way& way : ways) {
      const bool attacks = sim::is_willed(way.kind) && way.target != nullptr && way.target->has("slot");
      if (attacks && way.scope != sim::Scope::all && !way.wins.empty() &&
          (next == nullptr || way.wins.back().first > next->wins.back().first))
        next = &way;
    }
    if (next == nullptr) return;
    const std::int64_t opens = next->wins.back().first;
    for (const Way& way : ways) {
      if (way.kind != sim::TriggerKind::move || way.target == nullptr || way.wins.empty() || way.target->has("slot"))
        continue;
      const std::int64_t leaves = way.wins.front().first;
      if (leaves > opens || (leaves == opens && way.priority <= next->priority)) continue;
      findings_.add(
          *way.row, "trigger",
          fmt::format("cuts a combo short: a unit that is steering leaves {} at {}, before {} can lead to {} at {}",
                      in_quotes(state.text("id")), shown(leaves), next->row->text("trigger"),
                      in_quotes(next->target->text("id")), shown(opens)));
    }
  }

  const pack::Pack& pack_;
  std::span<const Row> states_;
  const Row* initial_;
  pack::Findings& findings_;
  std::map<const Row*, Exits> exits_;
  std::set<const Row*> winners_;
  std::map<const Row*, const Row*> losers_;  ///< In some state; with a row that comes first there, if one does.
};

/// A guard that is held is usually a looping state, and its timed parry would then come round again.
void warn_of_looping_parries(const pack::Pack& pack, pack::Findings& findings) {
  for (const Row& window : pack["windows"].rows) {
    if (window.text("kind") != "parry" || !(window.sets("opens") || window.sets("closes"))) continue;
    for (const Row& state : pack["states"].starting_with(window.text("moveset"), window.text("state"))) {
      if (!state.sets("on_end") || state.text("on_end") == state.text("id"))
        findings.add(window, "kind", "opens again each time that its state loops; set that state's on_end to stay");
    }
  }
}

/// The effect itself lasts that long, which has a use if it does more than attach, or if a formula counts its stacks.
void warn_of_timed_attachments(const pack::Pack& pack, pack::Findings& findings) {
  std::optional<sim::Definitions> compiled;
  for (const Row& effect : pack["effects"].rows) {
    if (effect.text("action") != "attach" || !effect.sets("duration") || effect.sets("tags") ||
        !pack["modifiers"].starting_with(effect.text("id")).empty() ||
        !pack["effect_triggers"].starting_with(effect.text("id")).empty())
      continue;
    if (!compiled) compiled = pack::compile(pack, sim::default_tick_rate);
    if (!std::ranges::find(compiled->effects, effect.text("id"), &sim::Effect::id)->is_counted)
      findings.add(effect, "duration",
                   "does not limit the attachment, which lasts while its parent has a socket for it");
  }
}

/// Tags keep their case, so `STUN` would be a new tag that stuns nobody.
void warn_of_lookalike_tags(const pack::Pack& pack, pack::Findings& findings) {
  for (const pack::NameUse& grant : pack::tag_grants(pack.sheets())) {
    if (std::string tag = ascii_lower(grant.name); std::ranges::count(sim::built_in_tags, tag) > 0)
      findings.add(*grant.row, grant.column, "has a tag that differs from a built-in one only in case", std::move(tag));
  }
}

}  // namespace

pack::Problems lost_rows_of(const pack::Pack& pack) {
  pack::Problems problems;
  for (const pack::Sheet& sheet : pack.sheets().all) {
    for (const std::string& file : sheet.files_lacking_rows) {
      problems.push_back(
          {.file = file,
           .table = std::string(sheet.table->name),
           .message = R"(has no rows; if that is meant, write "# no rows" under its header, or delete it)"});
    }
  }
  return problems;
}

pack::Problems warnings_of(const pack::Pack& pack) {
  pack::Findings findings(lost_rows_of(pack));
  for (const Row& moveset : pack["movesets"].rows) MovesetChecker(pack, moveset, findings).check();
  warn_of_unused(pack, findings);
  warn_of_bodies(pack, findings);
  warn_of_looping_parries(pack, findings);
  warn_of_timed_attachments(pack, findings);
  warn_of_lookalike_tags(pack, findings);
  return std::move(findings).take();
}

}  // namespace riposte::study
