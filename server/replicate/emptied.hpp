#pragma once

#include <vector>

namespace riposte::replicate {

/// An empty list that has taken over the memory of `list`.
template <class Element>
std::vector<Element> emptied(std::vector<Element>& list) {
  list.clear();
  return std::move(list);
}

}  // namespace riposte::replicate
