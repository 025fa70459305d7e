#include "bake/accessors.hpp"

#include <cstring>
#include <limits>
#include <span>

#include <fmt/core.h>

#include "bake/limits.hpp"

namespace riposte::bake {
namespace {

struct Layout {
  int view = -1;
  std::size_t offset = 0;
  int component = 0;
  std::size_t width = 1;
  bool is_normalized = false;
};

template <class Number>
double number_at(const unsigned char* bytes, bool is_normalized) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  const auto value = static_cast<double>(number);
  return is_normalized ? std::max(-1.0, value / std::numeric_limits<Number>::max()) : value;
}

double component_at(const unsigned char* bytes, const Layout& layout) {
  switch (layout.component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return number_at<std::int8_t>(bytes, layout.is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_at<std::uint8_t>(bytes, layout.is_normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return number_at<std::int16_t>(bytes, layout.is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_at<std::uint16_t>(bytes, layout.is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>(bytes, false);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes, false);
    default: return std::numeric_limits<double>::quiet_NaN();
  }
}

/// False if they are not all within their buffer, or are not all finite.
bool read_values(const tinygltf::Model& model, const Layout& layout, std::span<Value> values) {
  const tinygltf::BufferView* view = item_at(model.bufferViews, layout.view);
  const tinygltf::Buffer* buffer = view == nullptr ? nullptr : item_at(model.buffers, view->buffer);
  const int size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(layout.component));
  if (buffer == nullptr || size <= 0 || view->byteOffset > buffer->data.size() ||
      view->byteLength > buffer->data.size() - view->byteOffset || layout.offset > view->byteLength)
    return false;
  const std::size_t element = static_cast<std::size_t>(size) * layout.width;
  const std::size_t stride = view->byteStride == 0 ? element : view->byteStride;
  for (std::size_t i = 0, at = layout.offset; i < values.size(); ++i, at += stride) {
    if (at + element > view->byteLength) return false;
    for (std::size_t part = 0; part < layout.width; ++part) {
      values[i].at(part) =
          component_at(&buffer->data[view->byteOffset + at + part * static_cast<std::size_t>(size)], layout);
      if (!std::isfinite(values[i].at(part))) return false;
    }
  }
  return true;
}

bool read_sparse(const tinygltf::Model& model, const tinygltf::Accessor& accessor, Layout layout,
                 std::vector<Value>& values) {
  const auto& sparse = accessor.sparse;
  if (sparse.count < 0 || sparse.count > std::ssize(values)) return false;
  std::vector<Value> places(static_cast<std::size_t>(sparse.count));
  std::vector<Value> given(places.size());
  layout.view = sparse.values.bufferView;
  layout.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  const Layout indices{sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                       sparse.indices.componentType};
  if (!read_values(model, indices, places) || !read_values(model, layout, given)) return false;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i][0] < 0 || places[i][0] >= static_cast<double>(values.size())) return false;
    values[static_cast<std::size_t>(places[i][0])] = given[i];
  }
  return true;
}

}  // namespace

Result<std::vector<Value>> read_accessor(const tinygltf::Model& model, int index, int width) {
  const Error damaged{fmt::format("is damaged: accessor {} does not hold the numbers that a clip needs", index)};
  const tinygltf::Accessor* accessor = item_at(model.accessors, index);
  if (accessor == nullptr || accessor->count == 0 ||
      tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor->type)) != width)
    return damaged;
  if (accessor->count > 3 * max_clip_keyframes)
    return Error{fmt::format("has a clip of more than {} keyframes", max_clip_keyframes)};
  std::vector<Value> values(accessor->count);
  const Layout layout{accessor->bufferView, accessor->byteOffset, accessor->componentType,
                      static_cast<std::size_t>(width), accessor->normalized};
  // With no view, its values are zero but for the sparse ones.
  if (accessor->bufferView >= 0 && !read_values(model, layout, values)) return damaged;
  if (accessor->sparse.isSparse && !read_sparse(model, *accessor, layout, values)) return damaged;
  return values;
}

}  // namespace riposte::bake
