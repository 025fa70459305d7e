#pragma once

#include "pack/formula/compile_formula.hpp"
#include "pack/load/findings.hpp"

namespace riposte::pack {

/// Checks every formula. One that is a constant is worked out, and from then on its cell reads as that number.
void read_formulas(Sheets& sheets, Findings& findings);

/// For the cell of `row` in `column`.
FormulaRequest request_for(const Row& row, const Column& column, const Sheets& sheets);

/// In the order of `Vocabulary::curves`.
std::vector<sim::LevelCurve> level_curves_of(const Sheets& sheets);

}  // namespace riposte::pack
