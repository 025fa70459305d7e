#include "bake/model/model_file.hpp"

#include <fstream>

#include <fmt/core.h>

#include "bake/limits.hpp"
#include "core/text.hpp"

namespace riposte::bake {

Result<> check_model_file(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(file, error);
  if (error) return Error{"cannot be opened: " + error.message()};
  if (bytes > max_model_bytes) return Error{fmt::format("is over {} bytes", max_model_bytes)};
  if (bytes == 0) return Error{"is empty"};
  std::string head(64, '\0');
  std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head));
  if (head.starts_with("version ") && head.find("git-lfs") != std::string::npos)
    return Error{"is a Git LFS pointer, and not the model itself; run `git lfs pull`"};
  const std::string extension = ascii_lower(file.extension().string());
  if (head.starts_with("glTF") && (extension == ".fbx" || extension == ".obj"))
    return Error{"is a GLB file, so name it .glb"};
  if ((head.starts_with("Kaydara FBX") || head.starts_with("; FBX")) && extension != ".fbx")
    return Error{"is an FBX file, so name it .fbx"};
  return Done{};
}

}  // namespace riposte::bake
