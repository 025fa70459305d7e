#include "pack/load/names.hpp"

namespace riposte::pack {

Names::Names(std::vector<std::string> names) : names_(std::move(names)) {
  std::ranges::sort(names_);
  names_.erase(std::ranges::unique(names_).begin(), names_.end());
}

Names names_in(std::span<const Row> rows, std::string_view column) {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    if (row.has(column)) names.emplace_back(row.text(column));
  }
  return Names(std::move(names));
}

}  // namespace riposte::pack
