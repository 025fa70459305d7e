#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Described blade_end(std::string_view name, std::string_view about) {
  return decimal(name, "", between(-100, 100), about).plain();
}

}  // namespace

/// Only `content bake` reads it.
Table clip_table() {
  const std::vector<Column> columns{
      moveset(),
      required(reference("state", "states", "The state. It has a row for each of its blades.")),
      required(reference("model", "models", "The model that has the clip.")),
      text("clip", Type::name, "The clip. Blank: the state's id."),
      text("track", Type::id, "The id that the blade's path gets in `track_keys`."),
      text("blade", Type::text, "The node that carries the blade: a weapon's mesh, or a bone."),
      blade_end("base_x", "Metres along that node's x. Blank: 0, or as fitted."),
      blade_end("base_y", "Along its y."),
      blade_end("base_z", "Along its z."),
      blade_end("tip_x", "Likewise. If all three are blank, the blade is fitted to the node's mesh."),
      blade_end("tip_y", "Along its y."),
      blade_end("tip_z", "Along its z."),
      flag("travel", "Whether the travel of the model's `root` along the ground becomes the state's `motions`.", "1"),
      flag("lift", "Whether its travel up and down does too."),
      flag("turn", "Whether its turning about the vertical does too.")};
  return {"clips", "Where states come from, for [`content bake`](content/animation.md#the-table-clips).", 0, columns};
}

}  // namespace riposte::pack::columns
