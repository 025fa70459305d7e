#pragma once

#include <optional>
#include <span>

#include "bake/model/scene.hpp"
#include "pack/load/source.hpp"
#include "sim/collision/solid.hpp"

// The nodes of a level's model that become rows. docs/reference/content/levels.md says how they are named.

namespace riposte::bake {

/// The table that a node gives a row to, or nothing. `has_meshes` counts those of the nodes below it.
Result<std::optional<std::string>> table_of(const SceneNode& node, bool has_meshes);

/// One for each kind of marker, with no rows yet.
std::vector<pack::SourceTable> marker_tables(const std::string& arena);

/// `vertices` are those of its meshes, and of the nodes below it, in Riposte's space. Errors name the node.
Result<> add_marker(const SceneNode& node, std::span<const Point> vertices, sim::Blocks blocks,
                    pack::SourceTable& table);

}  // namespace riposte::bake
