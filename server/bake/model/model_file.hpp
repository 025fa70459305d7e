#pragma once

#include <filesystem>

#include "core/result.hpp"

namespace riposte::bake {

/// Refuses a file that is too large, or is plainly not the model that its name promises.
Result<> check_model_file(const std::filesystem::path& file);

}  // namespace riposte::bake
