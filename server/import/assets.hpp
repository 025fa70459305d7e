#pragma once

#include <filesystem>
#include <map>

#include "pack/pack.hpp"

// The models, textures and sounds that a pack names. They are files beside its tables, and no part of its hash.

namespace riposte::import {

/// The file of that name under the last of `folders` that has one.
std::optional<std::filesystem::path> find_asset(std::span<const std::filesystem::path> folders, std::string_view name);

/// The other files that a glTF or GLB file refers to, as paths from its own folder.
std::vector<std::string> references_in_gltf(const std::filesystem::path& path);

struct Assets {
  /// By the name that a client asks for: those in cells, and the buffers and images that a glTF among them needs.
  std::map<std::string, std::filesystem::path, std::less<>> files;
  /// For each that cannot be given out.
  pack::Problems warnings;
};

/// `folders` are usually the pack's own.
Assets assets_of(const pack::Pack& pack, std::span<const std::filesystem::path> folders);

}  // namespace riposte::import
