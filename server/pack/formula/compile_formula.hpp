#pragma once

#include <functional>
#include <map>

#include "pack/formula/built_ins.hpp"
#include "pack/formula/tokens.hpp"
#include "pack/formula/vocabulary.hpp"

namespace riposte::pack {

struct FormulaRequest {
  std::string_view text;
  Place place;
  std::optional<ValueType> type;  ///< None: either will do.
  /// It is one of Riposte's own, so no name of the pack's may stand in for a built-in one.
  bool is_internal = false;
  /// Values that take the place of names, by their text, such as `target.hp`.
  const std::map<std::string, sim::Exact>* given = nullptr;
  /// Whether a suggestion may be looked for among that many names. If it is not set, one always may.
  std::function<bool(std::size_t)> may_search;
};

struct CompiledFormula {
  sim::Formula formula;  ///< With no `id`, and the widest range.
  ValueType type{};
  Meanings needs = 0;  ///< With none, it is a constant.
};

/// Any text is safe. A fault with no message lies in another row, which has been reported.
Result<CompiledFormula, FormulaFault> compile_formula(const FormulaRequest& request, const Vocabulary& vocabulary);

}  // namespace riposte::pack
