#include "bake/model/meshopt.hpp"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include "bake/limits.hpp"

namespace riposte::bake {

Result<std::string> unpack_meshopt(std::string_view packed, const GltfJson& packing, std::size_t most_bytes) {
  const Error damaged{"is damaged: a clip's data does not unpack as meshopt"};
  const std::size_t count = whole_of(member(packing, "count"));
  const std::size_t stride = whole_of(member(packing, "byteStride"));
  const std::string mode = text_of(member(packing, "mode"));
  const std::string filter = packing.contains("filter") ? text_of(packing["filter"]) : "NONE";
  // The library aborts on a stride that the extension does not allow.
  const bool is_indices = mode == "INDICES" && filter == "NONE" && (stride == 2 || stride == 4);
  const bool fits_filter = filter == "NONE" || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                           (filter == "OCTAHEDRAL" && stride <= 8);
  const bool is_values = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0 && fits_filter;
  if (count == not_whole || (!is_indices && !is_values)) return damaged;
  if (count * stride > most_bytes)
    return Error{fmt::format("is larger than the limit of {} bytes, unpacked", max_model_bytes)};

  std::string bytes(count * stride, '\0');
  const auto decode = is_indices ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence)
                                 : meshopt_decodeVertexBuffer;
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0)
    return damaged;
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  return bytes;
}

}  // namespace riposte::bake
