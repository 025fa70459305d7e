#include "import/sheets/shorthand.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "pack/load/cells.hpp"

namespace riposte::import {
namespace {

constexpr std::string_view prefix = "on_";

/// A row of `transitions`, less its moveset and state.
using TransitionRow = std::array<std::string, 4>;
using TransitionRows = Result<std::vector<TransitionRow>, pack::Refusal>;

const pack::Column& column_of_transitions(std::string_view name) {
  return *std::ranges::find(pack::find_table("transitions")->columns, name, &pack::Column::name);
}

/// Buttons, sequences and tags keep their case, unless the header's own words show that its case means nothing.
std::string trigger_in(std::string_view header) {
  const std::string_view words = header.substr(0, std::min(header.find(':'), header.find("\uFF1A")));
  return (ascii_lower(words) == words ? std::string(header) : ascii_lower(header)).substr(prefix.size());
}

/// Whether it stands for two triggers, as `hit` does for `hit_front` and `hit_back`.
bool has_sides(const std::string& trigger) {
  return std::ranges::count(enum_names<sim::TriggerKind>, trigger + "_front") > 0;
}

/// Between commas; or between semicolons if it has any, so that its numbers can have decimal commas.
std::vector<std::string> parts_of(std::string_view cell) {
  const bool has_semicolons = pack::narrowed(cell).find(';') != std::string::npos;
  const std::string_view plain = has_semicolons ? ";" : ",";
  const std::string_view wide = has_semicolons ? "\uFF1B" : "\uFF0C";
  std::vector<std::string> parts;
  for (;;) {
    const std::size_t end = std::min(cell.find(plain), cell.find(wide));
    parts.emplace_back(trimmed(cell.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    cell.remove_prefix(end + (cell[end] == plain.front() ? plain : wide).size());
  }
}

Result<Decimal, pack::Refusal> time_in(std::string_view part) {
  std::string text = pack::narrowed(part);
  std::ranges::replace(text, ',', '.');
  if (text.ends_with('%')) text.replace(text.size() - 1, 1, "e-2");
  const std::optional<Decimal> time = parse_decimal(text);
  if (!time || time->raw < 0 || *time > Decimal::whole(1))
    return pack::Refusal{"must start with two times from 0 to 1"};
  if (const auto kept = pack::check_rounding(text); !kept)
    return pack::Refusal{"has a time that " + kept.error().message};
  return *time;
}

TransitionRows sided_ways(const std::string& trigger, const std::vector<std::string>& parts) {
  if (parts.size() > 2) return pack::Refusal{"must be front_state,back_state, or one state for both"};
  std::vector<TransitionRow> ways;
  if (!parts.front().empty()) ways.push_back({trigger + "_front", "", "", parts.front()});
  if (!parts.back().empty()) ways.push_back({trigger + "_back", "", "", parts.back()});
  return ways;
}

TransitionRows timed_ways(const std::string& trigger, const std::vector<std::string>& parts) {
  const std::string& target = parts.back();
  if (parts.size() == 1) return std::vector<TransitionRow>{{trigger, "", "", target}};
  if (parts.size() != 3 || target.empty()) {
    return pack::Refusal{"must be a,b,target: open before a, and from b on. With decimal commas, write a;b;target"};
  }
  const auto before = time_in(parts[0]);
  const auto from = time_in(parts[1]);
  if (!before || !from) return (before ? from : before).error();
  std::vector<TransitionRow> ways;
  if (before->raw > 0) ways.push_back({trigger, "", to_string(*before), target});
  if (*from < Decimal::whole(1)) ways.push_back({trigger, to_string(*from), "", target});
  return ways;
}

class ColumnReader {
 public:
  ColumnReader(pack::SourceTable& states, std::size_t place, pack::Problems& problems)
      : states_(states), place_(place), problems_(problems), header_(std::exchange(states.header.cells[place], {})) {}

  pack::SourceTable read() {
    pack::SourceTable made{states_.file,
                           "transitions",
                           {states_.header.number, {"moveset", "state", "trigger", "opens", "closes", "target"}}};
    made.shorthand = header_;
    const std::string trigger = trigger_in(header_);
    const auto known = pack::read_cell(column_of_transitions("trigger"), trigger);
    const bool is_sided = has_sides(trigger);
    if (!known && !is_sided) refuse_header(trigger, known.error());
    for (pack::SourceRow& row : states_.rows) {
      const std::string cell = place_ < row.cells.size() ? std::exchange(row.cells[place_], {}) : "";
      if (cell.empty() || (!known && !is_sided)) continue;
      const TransitionRows ways = is_sided ? sided_ways(trigger, parts_of(cell)) : timed_ways(trigger, parts_of(cell));
      add(row, cell, ways, made);
    }
    return made;
  }

 private:
  void refuse_header(const std::string& trigger, const pack::Refusal& refusal) {
    std::vector<std::string_view> names{refusal.suggestion, "end", "hit", "launch", "knockdown", "death", "recoil"};
    problems_.push_back({states_.file, states_.name, states_.header.number, "", header_,
                         "is not a column of this table: what follows on_ " + refusal.message,
                         std::string(prefix).append(nearest_name(trigger, names))});
  }

  std::string cell_in(const pack::SourceRow& row, std::string_view column) const {
    const auto& names = states_.header.cells;
    const auto place = static_cast<std::size_t>(std::ranges::find(names, column, pack::header_name) - names.begin());
    return place < std::min(names.size(), row.cells.size()) ? row.cells[place] : "";
  }

  void add(const pack::SourceRow& row, const std::string& cell, const TransitionRows& ways, pack::SourceTable& made) {
    const auto refuse = [&](const std::string& message) {
      problems_.push_back({states_.file, states_.name, row.number, header_, cell, message});
    };
    if (!ways) return refuse(ways.error().message);
    // A row that is otherwise blank would be passed over.
    if (std::ranges::all_of(row.cells, &std::string::empty) && !row.faulty) return refuse("belongs to no state");
    for (const TransitionRow& way : *ways)
      made.rows.push_back({row.number, {cell_in(row, "moveset"), cell_in(row, "id"), way[0], way[1], way[2], way[3]}});
  }

  pack::SourceTable& states_;
  std::size_t place_;
  pack::Problems& problems_;
  std::string header_;
};

}  // namespace

bool is_shorthand(const pack::Table& table, std::string_view column) {
  return table.name == "states" && column.starts_with(prefix) && !table.find(column);
}

std::vector<pack::SourceTable> take_shorthand(pack::SourceTable& table, pack::Problems& problems) {
  const pack::Table* described = pack::find_table(table.name);
  std::vector<pack::SourceTable> made;
  for (std::size_t place = 0; described != nullptr && place < table.header.cells.size(); ++place) {
    if (is_shorthand(*described, pack::header_name(table.header.cells[place])))
      made.push_back(ColumnReader(table, place, problems).read());
  }
  return made;
}

}  // namespace riposte::import
