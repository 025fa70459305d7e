#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/drafts.hpp"

namespace riposte::cli {

/// How a model comes to be in a pack's folder, from where the server gives it to clients.
struct ModelCopy {
  std::string file;  ///< This and the texture are as the table `models` names them.
  std::string texture;
  std::map<std::filesystem::path, std::filesystem::path> files;  ///< Where each goes, and where it is now.
  std::string warning;
};

/// It goes to `models/ID.ext`, or if it has files of its own, to a folder `models/ID`. One that is in `folder` already
/// stays where it is. `texture` may be empty. An error and a warning continue a sentence about the model.
Result<ModelCopy> plan_copy(const std::filesystem::path& model, const std::filesystem::path& texture,
                            const std::filesystem::path& folder, const std::string& id);

Result<> draft_copies(const ModelCopy& copy, io::Drafts& drafts);

}  // namespace riposte::cli
