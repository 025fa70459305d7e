#include "study/ways.hpp"

#include <tuple>

#include "core/text.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::study {
namespace {

using pack::Row;

/// Whether the conditions of `wider` are met whenever those of `narrower` are.
bool is_implied(const Row& wider, const Row& narrower) {
  const auto is_same_or_open = [&](std::string_view column, std::string_view open) {
    return wider.text(column) == open || wider.text(column) == narrower.text(column);
  };
  const auto asks_no_more = [&](std::string_view column) {
    return std::ranges::includes(words(narrower.text(column)), words(wider.text(column)));
  };
  return is_same_or_open("step", "") && is_same_or_open("standing", "any") && is_same_or_open("holding", "") &&
         is_same_or_open("direction", "") &&
         (!wider.has("direction") || wider.text("relative_to") == narrower.text("relative_to")) &&
         wider.text("buffer") == narrower.text("buffer") && asks_no_more("requires") && asks_no_more("forbids") &&
         wider.decimal("min_move") <= narrower.decimal("min_move") &&
         (!wider.has("below_move") ||
          (narrower.has("below_move") && narrower.decimal("below_move") <= wider.decimal("below_move")));
}

/// Whether a unit may have to pass over a row that leads to `target`: for its skill, a jump, a root, a low roof
/// or the lack of cover.
bool may_be_refused(const pack::Pack& pack, const Row& state, const Row& target) {
  const auto has_rows = [&](std::string_view table) {
    return !pack[table].starting_with(target.cells[0], target.cells[1]).empty();
  };
  const bool continues = &target != &state && target.text("slot") == state.text("slot");
  return (target.has("slot") && !continues) || target.decimal("jump").raw > 0 ||
         target.decimal("height") > state.decimal("height") || has_rows("motions") || has_rows("acts") ||
         std::ranges::any_of(pack["windows"].starting_with(target.cells[0], target.cells[1]),
                             [](const Row& window) { return window.text("kind") == "cover"; });
}

/// Both have the same trigger.
bool comes_first(const pack::Pack& pack, const Row& state, const Way& rival, const Way& way) {
  if (rival.scope != way.scope) return rival.scope < way.scope && is_implied(*rival.row, *way.row);
  if (rival.target == nullptr || way.target == nullptr) return false;
  const auto rank = [](const Way& each) { return std::tuple{-each.priority, each.target, each.row}; };
  const bool would_reenter = rival.scope != sim::Scope::own && rival.target == &state && !sim::is_reaction(way.kind);
  return rank(rival) < rank(way) && !would_reenter && is_implied(*rival.row, *way.row) &&
         (rival.target == way.target || !may_be_refused(pack, state, *rival.target));
}

}  // namespace

const Row* state_in(const pack::Pack& pack, const Row& row, std::string_view column) {
  const auto found = pack["states"].starting_with(row.cells[0], row.text(column));
  return found.empty() ? nullptr : &found.front();
}

std::vector<Way> ways_from(const pack::Pack& pack, const Row& state) {
  std::vector<Way> ways;
  std::map<std::string_view, std::vector<std::size_t>> by_trigger;
  for (const pack::ScopedRows& reaching : pack::transitions_reaching(pack.sheets(), state)) {
    for (const Row& row : reaching.rows) {
      const sim::Span window = sim::make_window(row.decimal("opens"), row.decimal("closes"), 1).span;
      by_trigger[row.text("trigger")].push_back(ways.size());
      ways.push_back({&row,
                      pack::split_trigger(row.text("trigger")).kind,
                      reaching.scope,
                      row.whole("priority"),
                      state_in(pack, row, "target"),
                      window,
                      {window}});
    }
  }
  for (Way& way : ways) {
    if (way.scope != sim::Scope::own && way.target == &state && !sim::is_reaction(way.kind)) way.wins.clear();
    for (const std::size_t place : by_trigger[way.row->text("trigger")]) {
      const Way& rival = ways[place];
      if (way.wins.empty() || !rival.window.meets(way.window) || !comes_first(pack, state, rival, way)) continue;
      way.wins = without(way.wins, {rival.window});
      way.beaten_by = rival.row;
    }
  }
  return ways;
}

}  // namespace riposte::study
