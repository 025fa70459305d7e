#pragma once

#include <string>
#include <vector>

// What the names that artists give to clips and nodes say about them.

namespace riposte::bake {

/// In lower case: `mixamorig:RightHand` has `mixamorig`, `right` and `hand`, and `1H_Attack01` has `1h`, `attack`,
/// `01`.
std::vector<std::string> words_in(const std::string& name);

/// Whether the name has any of the words, which are given between spaces.
bool says(const std::string& name, std::string_view wanted);

}  // namespace riposte::bake
