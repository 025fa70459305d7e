#pragma once

#include <span>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/rows.hpp"
#include "pack/source.hpp"

namespace riposte::pack {

/// Collects a pack's problems, so that a designer sees them all in one go.
class Findings {
 public:
  explicit Findings(Problems earlier) : problems_(std::move(earlier)) {}

  void add(Problem problem) { problems_.push_back(std::move(problem)); }

  /// A problem with the value of a cell.
  void add(const Sheet& sheet, const Row& row, std::string_view column, std::string message,
           std::string suggestion = {}) {
    add({sheet.file, std::string(sheet.table->name), row.number, std::string(column), std::string(row.text(column)),
         std::move(message), std::move(suggestion)});
  }

  /// Whether a search through `count` names is still within `max_suggestion_work`. If so, it is charged.
  bool may_search(std::size_t count) {
    if (count > work_left_) return false;
    work_left_ -= count;
    return true;
  }

  Problems take() && { return std::move(problems_); }

 private:
  Problems problems_;
  std::size_t work_left_ = max_suggestion_work;
};

}  // namespace riposte::pack
