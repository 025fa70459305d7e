#include "bake/model/accessors.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <span>

#include <fmt/core.h>

#include "bake/limits.hpp"

namespace riposte::bake {
namespace {

struct Component {
  std::size_t size = 0;
  double (*read)(const char* bytes, bool is_normalized) = nullptr;
};

template <class Number>
double number_at(const char* bytes, bool is_normalized) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  const auto value = static_cast<double>(number);
  return is_normalized && sizeof number < 4 ? std::max(-1.0, value / std::numeric_limits<Number>::max()) : value;
}

/// By glTF's codes, which are OpenGL's.
Component component_of(std::size_t type) {
  switch (type) {
    case 5120: return {1, number_at<std::int8_t>};
    case 5121: return {1, number_at<std::uint8_t>};
    case 5122: return {2, number_at<std::int16_t>};
    case 5123: return {2, number_at<std::uint16_t>};
    case 5125: return {4, number_at<std::uint32_t>};
    case 5126: return {4, number_at<float>};
    default: return {};
  }
}

class AccessorReader {
 public:
  AccessorReader(Gltf& file, std::size_t index)
      : file_(file), accessor_(item_at(file["accessors"], index)), index_(index) {}

  Result<std::vector<Value>> read(std::size_t width) {
    const std::size_t count = whole_of(member(accessor_, "count"));
    if (count == 0 || count == not_whole ||
        text_of(member(accessor_, "type")) != (width == 1 ? "SCALAR" : fmt::format("VEC{}", width)))
      return damaged();
    if (count > 3 * max_clip_keyframes)
      return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
    std::vector<Value> values(count);
    // With no view, its values are zero but for the sparse ones.
    Result<> done = accessor_.contains("bufferView") ? read_values(accessor_, accessor_, width, values) : Done{};
    if (done && accessor_.contains("sparse")) done = read_sparse(accessor_["sparse"], width, values);
    if (!done) return done.error();
    return values;
  }

  /// Matrices are never interleaved with other data, so their columns follow one another.
  Result<std::vector<Value>> read_columns() {
    const std::size_t count = whole_of(member(accessor_, "count"));
    if (count > max_clip_keyframes || text_of(member(accessor_, "type")) != "MAT4") return damaged();
    std::vector<Value> columns(4 * count);
    if (const Result<> read = read_values(accessor_, accessor_, 4, columns); !read) return read.error();
    return columns;
  }

 private:
  Error damaged() const {
    return {fmt::format("is damaged: accessor {} does not hold the numbers that a clip needs", index_)};
  }

  /// `place` has the view and the offset, and `format` the type of the components.
  Result<> read_values(const GltfJson& place, const GltfJson& format, std::size_t width, std::span<Value> values) {
    const std::size_t view = whole_of(member(place, "bufferView"));
    const Result<std::string_view> bytes = file_.view(view);
    if (!bytes) return bytes.error();
    const Component component = component_of(whole_of(member(format, "componentType")));
    const bool is_normalized = member(format, "normalized") == true;
    const std::size_t element = component.size * width;
    const std::size_t stride =
        std::max(element, whole_of(member(item_at(file_["bufferViews"], view), "byteStride"), 0));
    const std::size_t offset = whole_of(member(place, "byteOffset"), 0);
    if (component.read == nullptr || stride == not_whole || offset == not_whole) return damaged();
    for (std::size_t i = 0, at = offset; i < values.size(); ++i, at += stride) {
      if (at + element > bytes->size()) return damaged();
      for (std::size_t part = 0; part < width; ++part) {
        values[i].at(part) = component.read(&(*bytes)[at + part * component.size], is_normalized);
        if (!std::isfinite(values[i].at(part))) return damaged();
      }
    }
    return Done{};
  }

  Result<> read_sparse(const GltfJson& sparse, std::size_t width, std::vector<Value>& values) {
    const std::size_t count = whole_of(member(sparse, "count"));
    if (count > values.size()) return damaged();
    std::vector<Value> places(count);
    std::vector<Value> given(count);
    const GltfJson& indices = member(sparse, "indices");
    if (Result<> read = read_values(indices, indices, 1, places); !read) return read;
    if (Result<> read = read_values(member(sparse, "values"), accessor_, width, given); !read) return read;
    for (std::size_t i = 0; i < count; ++i) {
      if (places[i][0] < 0 || places[i][0] >= static_cast<double>(values.size())) return damaged();
      values[static_cast<std::size_t>(places[i][0])] = given[i];
    }
    return Done{};
  }

  Gltf& file_;
  const GltfJson& accessor_;
  std::size_t index_;
};

}  // namespace

Result<std::vector<Value>> read_accessor(Gltf& file, std::size_t index, std::size_t width) {
  if (index == not_whole) return Error{"is damaged: a clip's sampler names no accessor"};
  return AccessorReader(file, index).read(width);
}

Result<std::vector<Value>> read_matrix_columns(Gltf& file, std::size_t index) {
  return AccessorReader(file, index).read_columns();
}

}  // namespace riposte::bake
