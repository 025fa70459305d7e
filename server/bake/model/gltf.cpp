#include "bake/model/gltf.hpp"

#include <algorithm>
#include <cmath>

#include <boost/url/pct_string_view.hpp>
#include <fmt/core.h>
#include <sodium.h>

#include "bake/limits.hpp"
#include "bake/model/extensions.hpp"
#include "bake/model/meshopt.hpp"
#include "core/bytes.hpp"
#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::bake {
namespace {

namespace fs = std::filesystem;

const GltfJson nothing;

struct Chunks {
  std::string_view json;
  std::string_view binary;
};

/// After a header of 12 bytes, each chunk is its size, its kind and its bytes.
Result<Chunks> chunks_of(std::string_view glb) {
  const Error cut{"is damaged: it is cut short"};
  const auto word_at = [](std::string_view bytes, std::size_t at) {
    return little_endian_at<std::uint32_t>({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()}, at);
  };
  if (glb.size() < 12) return cut;
  if (word_at(glb, 4) != 2) return Error{"is not of glTF 2.0; export the animation as that"};
  if (word_at(glb, 8) > glb.size() || word_at(glb, 8) < 12) return cut;
  Chunks chunks;
  for (std::string_view rest = glb.substr(12, word_at(glb, 8) - 12); rest.size() >= 8;) {
    const std::size_t size = word_at(rest, 0);
    if (size > rest.size() - 8) return cut;
    if (rest.substr(4, 4) == "JSON") chunks.json = rest.substr(8, size);
    if (rest.substr(4, 3) == "BIN") chunks.binary = rest.substr(8, size);
    rest.remove_prefix(8 + size);
  }
  return chunks;
}

Result<std::string> decode_data_uri(std::string_view uri) {
  const std::string_view text = uri.substr(uri.find(',') + 1);
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  // Ignoring the padding takes text with it or without.
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(), text.size(), "=",
                        &size, nullptr, sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
    return Error{"is damaged: a buffer within it is not base64"};
  bytes.resize(size);
  return bytes;
}

}  // namespace

const GltfJson& member(const GltfJson& object, const char* key) { return object.contains(key) ? object[key] : nothing; }

const GltfJson& item_at(const GltfJson& list, std::size_t index) {
  return list.is_array() && index < list.size() ? list[index] : nothing;
}

std::size_t whole_of(const GltfJson& value, std::size_t if_absent) {
  if (value.is_null()) return if_absent;
  const double number = value.is_number() ? value.get<double>() : -1;
  return number >= 0 && number < 0x1p32 && number == std::floor(number) ? static_cast<std::size_t>(number) : not_whole;
}

std::string text_of(const GltfJson& value) { return value.is_string() ? value.get<std::string>() : ""; }

Result<Gltf> Gltf::open(const fs::path& file) {
  const Result<std::string> bytes = io::read_file(file, max_model_bytes);
  if (!bytes) return bytes.error();
  const bool is_binary = bytes->starts_with("glTF");
  if (!is_binary && bytes->find("\"asset\"") == std::string::npos)
    return Error{"is not a glTF or GLB file; export the animation as glTF 2.0"};
  const Result<Chunks> chunks = is_binary ? chunks_of(*bytes) : Chunks{*bytes};
  if (!chunks) return chunks.error();
  Gltf gltf;
  gltf.json_ = GltfJson::parse(chunks->json, nullptr, false);
  if (!gltf.json_.is_object()) return Error{"is damaged: its JSON is malformed or cut short"};
  if (!text_of(member(member(gltf.json_, "asset"), "version")).starts_with("2."))
    return Error{"is not of glTF 2.0; export the animation as that"};
  for (const GltfJson& extension : member(gltf.json_, "extensionsRequired")) {
    if (!is_understood(text_of(extension)))
      return Error{fmt::format("requires the extension {}, which Riposte cannot read; export it without that",
                               in_quotes(text_of(extension)))};
  }
  gltf.folder_ = file.parent_path();
  gltf.bytes_left_ = max_model_bytes - bytes->size();
  if (is_binary && !item_at(gltf["buffers"], 0).contains("uri")) gltf.buffers_[0] = chunks->binary;
  return gltf;
}

const GltfJson& Gltf::operator[](const char* list) const {
  return member(json_, list).is_array() ? json_[list] : nothing;
}

Result<std::string> Gltf::read_uri(const std::string& uri) {
  if (uri.starts_with("data:")) return decode_data_uri(uri);
  const auto escaped = boost::urls::make_pct_string_view(uri);
  if (!escaped) return Error{fmt::format("names the buffer {}, in which a % must be written %25", in_quotes(uri))};
  const fs::path file = folder_ / escaped->decode();
  std::error_code unknown;
  Result<std::string> bytes =
      fs::is_regular_file(file, unknown) ? io::read_file(file, bytes_left_) : Error{"is not there"};
  if (!bytes)
    return Error{fmt::format("needs the buffer {}, which {}", printable(file.string()), bytes.error().message)};
  bytes_left_ -= bytes->size();
  return bytes;
}

Result<std::string_view> Gltf::buffer(std::size_t index) {
  if (!buffers_.contains(index)) {
    const std::string uri = text_of(member(item_at((*this)["buffers"], index), "uri"));
    if (uri.empty()) return Error{"is damaged: a buffer that a clip needs is missing"};
    Result<std::string> bytes = read_uri(uri);
    if (!bytes) return bytes.error();
    buffers_[index] = *std::move(bytes);
  }
  return std::string_view(buffers_[index]);
}

Result<std::string_view> Gltf::bytes_in(const GltfJson& range, std::size_t view) {
  const Result<std::string_view> whole = buffer(whole_of(member(range, "buffer")));
  if (!whole) return whole.error();
  const std::size_t offset = whole_of(member(range, "byteOffset"), 0);
  const std::size_t size = whole_of(member(range, "byteLength"));
  if (offset > whole->size() || size > whole->size() - offset)
    return Error{fmt::format("is damaged: buffer view {} is not within its buffer", view)};
  return whole->substr(offset, size);
}

Result<std::string_view> Gltf::view(std::size_t index) {
  const GltfJson& view = item_at((*this)["bufferViews"], index);
  const GltfJson& packing = member(member(view, "extensions"), meshopt_extension);
  if (packing.is_null()) return bytes_in(view, index);
  if (!unpacked_views_.contains(index)) {
    const Result<std::string_view> packed = bytes_in(packing, index);
    Result<std::string> bytes = packed ? unpack_meshopt(*packed, packing, bytes_left_) : packed.error();
    if (!bytes) return bytes.error();
    bytes_left_ -= bytes->size();
    unpacked_views_[index] = *std::move(bytes);
  }
  return std::string_view(unpacked_views_[index]);
}

}  // namespace riposte::bake
