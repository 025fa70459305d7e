#pragma once

#include <set>

#include "pack/load/findings.hpp"

namespace riposte::pack {

/// Names that exist by being used, with no table of their own.
class KnownNames {
 public:
  explicit KnownNames(std::string what) : what_(std::move(what)) {}

  void add(std::string_view name) {
    if (!name.empty()) names_.emplace(name);
  }

  /// `name` is the cell of `row` in `column`, or one word of it.
  void check(const Row& row, std::string_view column, std::string_view name, Findings& findings) const {
    if (name.empty() || names_.contains(name)) return;
    std::vector<std::string_view> choices;
    if (findings.may_search(names_.size())) choices.assign(names_.begin(), names_.end());
    findings.add(*row.origin, {"", std::string(row.table->name), row.number, std::string(column), std::string(name),
                               "is not " + what_, std::string(nearest_name(name, choices))});
  }

 private:
  std::string what_;
  std::set<std::string, std::less<>> names_;
};

}  // namespace riposte::pack
