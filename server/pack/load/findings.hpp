#pragma once

#include <span>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "pack/limits.hpp"
#include "pack/load/rows.hpp"
#include "pack/load/source.hpp"

namespace riposte::pack {

/// Collects a pack's problems, so that a designer sees them all in one go.
class Findings {
 public:
  explicit Findings(Problems earlier = {}) : problems_(std::move(earlier)) {}

  void add(Problem problem) { problems_.push_back(std::move(problem)); }

  /// A problem with the value of a cell.
  void add(const Row& row, std::string_view column, std::string message, std::string suggestion = {}) {
    add(*row.origin, {.table = std::string(row.table->name),
                      .row = row.number,
                      .column = std::string(column),
                      .value = std::string(row.written(column)),
                      .message = std::move(message),
                      .suggestion = std::move(suggestion)});
  }

  /// It points the problem to where its row was written.
  void add(const Origin& origin, Problem problem) {
    problem.file = origin.file;
    if (!origin.shorthand.empty()) {
      if (problem.column == "moveset" || problem.column == "state") return;  // The state's own row says so.
      problem.table = "states";
      problem.column = origin.shorthand;
    }
    add(std::move(problem));
  }

  /// Whether a search through `count` names is still within `max_suggestion_work`. If so, it is charged.
  bool may_search(std::size_t count) {
    if (count > work_left_) return false;
    work_left_ -= count;
    return true;
  }

  /// By table and row, and each once.
  Problems take() &&;

 private:
  Problems problems_;
  std::size_t work_left_ = max_suggestion_work;
};

}  // namespace riposte::pack
