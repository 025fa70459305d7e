#include "sim/navigation/nav_mesh_cache.hpp"

namespace riposte::sim {

const NavMesh& NavMeshCache::Store::find(const Arena& arena, const NavAgent& agent) {
  for (const std::unique_ptr<const NavMesh>& mesh : meshes_) {
    if (mesh->agent == agent) return *mesh;
  }
  return *meshes_.emplace_back(std::make_unique<const NavMesh>(build_nav_mesh(arena, agent)));
}

const NavMesh& NavMeshCache::find(const Arena& arena, const NavAgent& agent) const {
  if (!store_) store_ = std::make_shared<Store>();
  return store_->find(arena, agent);
}

}  // namespace riposte::sim
