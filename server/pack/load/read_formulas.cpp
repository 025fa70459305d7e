#include "pack/load/read_formulas.hpp"

#include <fmt/core.h>

#include "pack/compile/records.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"
#include "sim/formulas/evaluate.hpp"

namespace riposte::pack {
namespace {

class FormulaReader {
 public:
  FormulaReader(const Sheets& sheets, Findings& findings) : vocabulary_(sheets), findings_(findings) {
    definitions_.arenas.emplace_back();
    definitions_.modes.emplace_back();
    definitions_.level_curves = level_curves_of(sheets);
  }

  /// `column` describes the cell at `place`. False if that has a fault.
  bool read(Row& row, std::size_t place, const Column& column) {
    FormulaRequest request = request_for(row, column, vocabulary_.sheets());
    request.text = row.cells[place];
    request.may_search = [&](std::size_t count) { return findings_.may_search(count); };
    const auto refuse = [&](FormulaFault fault) {
      if (!fault.message.empty())
        findings_.add(row, row.table->columns[place].name, std::move(fault.message), std::move(fault.suggestion));
      return false;
    };
    const auto compiled = compile_formula(request, vocabulary_);
    if (!compiled) return refuse(compiled.error());
    if (compiled->needs != 0) return true;
    const sim::Formula& formula = compiled->formula;
    const sim::Evaluation found = sim::run_code({world_, definitions_, scratch_}, formula, formula.code, {});
    if (found.divided_by_zero) return refuse({"divides by zero"});
    // A constant keeps its eight places for the formulas that name it.
    if (!is_numeric(column.type) || row.table->name == "constants") return true;
    const std::string value = to_string(sim::to_decimal(found.value));
    if (const auto fits = read_cell(column, value); !fits)
      return refuse({fmt::format("comes to {}, which {}", value, fits.error().message)});
    row.values.resize(row.cells.size());
    row.values[place] = value;
    return true;
  }

 private:
  Vocabulary vocabulary_;
  Findings& findings_;
  // A constant reads nothing of these but the curves.
  sim::World world_;
  sim::Definitions definitions_;
  sim::Scratch scratch_;
};

/// `reader` is made only once a formula turns up, since most packs have none.
void read_formulas_of(Sheet& sheet, const Sheets& sheets, std::optional<FormulaReader>& reader, Findings& findings) {
  std::vector<Row*> faulty;
  for (Row& row : sheet.rows) {
    for (std::size_t place = 0; place < sheet.table->columns.size(); ++place) {
      const bool is_setting = sheet.table->name == "settings" && place == 1 && row.is_valid;
      const Column& column = is_setting ? setting_keys()[row.cells[0]] : sheet.table->columns[place];
      if (!is_formula(column, row.cells[place])) continue;
      if (!reader) reader.emplace(sheets, findings);
      if (!reader->read(row, place, column)) faulty.push_back(&row);
    }
  }
  for (Row* row : faulty) row->is_valid = false;
}

}  // namespace

void read_formulas(Sheets& sheets, Findings& findings) {
  std::optional<FormulaReader> reader;
  // A fault of a constant is then reported in its own row, and not in each that names it.
  for (const bool are_constants : {true, false}) {
    for (Sheet& sheet : sheets.all) {
      if ((sheet.table->name == "constants") == are_constants) read_formulas_of(sheet, sheets, reader, findings);
    }
  }
}

FormulaRequest request_for(const Row& row, const Column& column, const Sheets& sheets) {
  FormulaRequest request{.place = column.place ? column.place(row, sheets) : Place{}};
  if (row.table->find(column.name)) request.text = row.text(column.name);
  if (row.table->name != "constants")
    request.type = column.type == Type::condition ? ValueType::truth : ValueType::number;
  return request;
}

std::vector<sim::LevelCurve> level_curves_of(const Sheets& sheets) {
  std::vector<sim::LevelCurve> curves;
  for_each_run(sheets["level_curves"], [&](std::span<const Row> keys) {
    if (keys.front().has("curve")) curves.push_back(read_records<sim::LevelKey>(keys));
  });
  return curves;
}

}  // namespace riposte::pack
