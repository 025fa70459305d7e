#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include "core/result.hpp"

namespace riposte::bake {

using GltfJson = nlohmann::json;

/// Past every index, size and count that a file can have.
inline constexpr std::size_t not_whole = ~std::size_t{0};

/// Null if `object` has no such key, or `list` no such item. Any JSON is safe.
const GltfJson& member(const GltfJson& object, const char* key);
const GltfJson& item_at(const GltfJson& list, std::size_t index);
/// `if_absent` for null, and `not_whole` for anything but a whole number of 32 bits.
std::size_t whole_of(const GltfJson& value, std::size_t if_absent = not_whole);
/// Empty unless it is text.
std::string text_of(const GltfJson& value);

/// A glTF or GLB file, as section 3.6 and chapter 4 of glTF 2.0 store one. It reads only the buffers that it is asked
/// for, so meshes and textures may be in any form, or missing. Errors continue a sentence about the file.
class Gltf {
 public:
  static Result<Gltf> open(const std::filesystem::path& file);

  /// One of its lists, such as `nodes`. Null, which is empty too, if it has none.
  const GltfJson& operator[](const char* list) const;

  /// The bytes of a buffer view, which last as long as this does.
  Result<std::string_view> view(std::size_t index);

 private:
  Result<std::string_view> buffer(std::size_t index);
  Result<std::string> read_uri(const std::string& uri);
  /// `range` has `buffer`, `byteOffset` and `byteLength`.
  Result<std::string_view> bytes_in(const GltfJson& range, std::size_t view);

  GltfJson json_;
  std::filesystem::path folder_;
  std::size_t bytes_left_ = 0;  ///< Of `max_model_bytes`.
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> unpacked_views_;
};

}  // namespace riposte::bake
