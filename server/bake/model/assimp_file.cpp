#include "bake/model/assimp_file.hpp"

#include <new>

#include <assimp/postprocess.h>
#include <fmt/format.h>

#include "core/text.hpp"

namespace riposte::bake {
namespace {

/// As text, if it is a number, a truth or text.
std::optional<std::string> entry_text(const aiMetadataEntry& entry) {
  switch (entry.mType) {
    case AI_BOOL: return *static_cast<const bool*>(entry.mData) ? "1" : "0";
    case AI_INT32: return std::to_string(*static_cast<const std::int32_t*>(entry.mData));
    case AI_UINT64: return std::to_string(*static_cast<const std::uint64_t*>(entry.mData));
    case AI_FLOAT: return fmt::format("{}", *static_cast<const float*>(entry.mData));
    case AI_DOUBLE: return fmt::format("{}", *static_cast<const double*>(entry.mData));
    case AI_AISTRING: return static_cast<const aiString*>(entry.mData)->C_Str();
    default: return std::nullopt;
  }
}

}  // namespace

Extras extras_of(const aiMetadata* data) {
  Extras extras;
  for (unsigned i = 0; data != nullptr && i < data->mNumProperties; ++i) {
    if (const auto text = entry_text(data->mValues[i])) extras[ascii_lower(data->mKeys[i].C_Str())] = *text;
  }
  return extras;
}

std::array<Point, 3> stated_axes(const aiScene& scene, double scale) {
  const Extras settings = extras_of(scene.mMetaData);
  const auto number = [&](const std::string& key, double usual) {
    return settings.contains(key) ? std::strtod(settings.at(key).c_str(), nullptr) : usual;
  };
  std::array<Point, 3> axes;
  const double unit = number("unitscalefactor", 100) / 100 * scale;
  int usual_axis = 0;
  for (const auto& [name, part] :
       {std::pair{"coordaxis", &Point::x}, {"upaxis", &Point::y}, {"frontaxis", &Point::z}}) {
    const auto axis = static_cast<std::size_t>(std::clamp(number(name, usual_axis++), 0.0, 2.0));
    axes.at(axis).*part = number(std::string(name) + "sign", 1) < 0 ? -unit : unit;
  }
  return axes;
}

Result<const aiScene*> import_with(Assimp::Importer& importer, const std::filesystem::path& file) {
  const aiScene* read = importer.ReadFile(file.string(), aiProcess_Triangulate);
  if (read != nullptr && read->mRootNode != nullptr) return read;
  // Assimp catches every exception, and passes on its text.
  const std::string why = importer.GetErrorString();
  if (why.ends_with(std::bad_alloc().what())) return Error{"needs more memory to read than this process may use"};
  return Error{"cannot be read as a model, and may be damaged or cut short: " + printable(why)};
}

}  // namespace riposte::bake
