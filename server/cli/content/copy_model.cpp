#include "cli/content/copy_model.hpp"

#include <fmt/core.h>

#include "bake/draft/draft.hpp"
#include "core/text.hpp"
#include "import/assets.hpp"
#include "import/export.hpp"
#include "pack/load/cells.hpp"

namespace riposte::cli {
namespace {

namespace fs = std::filesystem;

bool leads_out(const fs::path& path) {
  return path.empty() || path.is_absolute() || *path.lexically_normal().begin() == "..";
}

bool is_plain_file(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

/// Its path from the folder, or nothing if it is not in there.
fs::path path_within(const fs::path& file, const fs::path& folder) {
  std::error_code unknown;
  const fs::path path = fs::relative(file, folder.empty() ? "." : folder, unknown);
  return leads_out(path) ? fs::path() : path;
}

bool fits_models(const char* column, const fs::path& name) {
  return static_cast<bool>(pack::read_cell((*pack::find_table("models"))[column], name.generic_string()));
}

/// An FBX file names its images by paths on its author's machine. Its one image will do if that is beside it.
fs::path texture_of_fbx(const fs::path& model, std::string& warning) {
  const Result<bake::Model> read = bake::Model::open(model);
  if (!read || read->textures().empty()) return {};
  const fs::path named = read->textures().front();
  for (const fs::path& path : {named, named.filename()}) {
    if (read->textures().size() == 1 && !leads_out(path) && fits_models("texture", path) &&
        is_plain_file(model.parent_path() / path))
      return model.parent_path() / path;
  }
  warning = fmt::format(
      "is coloured by {}, which is not within it; give one image with --texture, or export it with its textures "
      "embedded",
      named.has_extension() ? in_quotes(named.string()) : "an image");
  return {};
}

/// The buffers and images that a glTF file keeps beside it, as paths from its folder.
Result<std::vector<fs::path>> files_beside(const fs::path& model) {
  std::vector<fs::path> files;
  for (const std::string& reference : import::references_in_gltf(model)) {
    // A model from anywhere must not be a way to publish any file of this machine.
    if (leads_out(reference))
      return Error{
          fmt::format("needs {}, which is outside its own folder; export it as one .glb file", in_quotes(reference))};
    const bool is_given_out = ascii_lower(reference).ends_with(".bin") || fits_models("texture", reference);
    if (is_given_out && is_plain_file(model.parent_path() / reference))
      files.push_back(fs::path(reference).lexically_normal());
  }
  return files;
}

}  // namespace

Result<ModelCopy> plan_copy(const fs::path& model, const fs::path& texture, const fs::path& folder,
                            const std::string& id) {
  const std::string extension = ascii_lower(model.extension().string());
  if (!fits_models("file", "model" + extension))
    return Error{"is not named .glb, .gltf or .fbx, so a client cannot draw it"};
  if (!texture.empty() && (!is_plain_file(texture) || !fits_models("texture", texture.filename())))
    return Error{fmt::format("cannot have the texture {}: give a PNG, JPEG or WebP file", in_quotes(texture.string()))};
  ModelCopy copy;
  // An id may hold anything, such as a slash.
  const bool is_plain = id.find_first_of("/\\:.\"") == std::string::npos;
  const fs::path stem = fs::path("models") / (is_plain ? id : '_' + bake::id_from(id));
  const auto place = [&](const fs::path& from, const fs::path& to) {
    copy.files[folder / to] = from;
    return to.generic_string();
  };
  const fs::path image = texture.empty() && extension == ".fbx" ? texture_of_fbx(model, copy.warning) : texture;
  if (!image.empty()) copy.texture = path_within(image, folder).generic_string();
  if (!image.empty() && copy.texture.empty())
    copy.texture = place(image, stem.string() + ascii_lower(image.extension().string()));
  copy.file = path_within(model, folder).generic_string();
  if (!copy.file.empty()) return copy;
  const auto beside = extension == ".fbx" ? std::vector<fs::path>() : files_beside(model);
  if (!beside) return beside.error();
  copy.file = place(model, (beside->empty() ? stem : stem / stem.filename()).string() + extension);
  for (const fs::path& file : *beside) place(model.parent_path() / file, stem / file);
  return copy;
}

Result<> draft_copies(const ModelCopy& copy, io::Drafts& drafts) {
  for (const auto& [to, from] : copy.files) {
    if (Result<> copied = import::draft_copy(from, to, drafts); !copied) return copied;
  }
  return Done{};
}

}  // namespace riposte::cli
