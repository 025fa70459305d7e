#pragma once

#include <memory>

#include "sim/navigation/nav_mesh.hpp"

namespace riposte::sim {

/// An arena's navigation meshes, each built when it is first asked for. Copies share what they have built, so an arena
/// must not change once it has been asked.
class NavMeshCache {
 public:
  /// It is for one thread. The layer that compiles packs gives their arenas one that takes a lock.
  class Store {
   public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    virtual const NavMesh& find(const Arena& arena, const NavAgent& agent);

   private:
    std::vector<std::unique_ptr<const NavMesh>> meshes_;
  };

  NavMeshCache() = default;
  explicit NavMeshCache(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  const NavMesh& find(const Arena& arena, const NavAgent& agent) const;

 private:
  mutable std::shared_ptr<Store> store_;  ///< Made on first use, so that a program with no AI links no builder.
};

}  // namespace riposte::sim
