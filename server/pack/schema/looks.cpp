#include "pack/schema/columns.hpp"

// The simulation reads none of these. They go to clients as text.

namespace riposte::pack::columns {
namespace {

Table models() {
  const std::vector<Column> columns{
      id(),
      required(file("file", {".glb", ".gltf", ".fbx"}, "The model. Any player can download it.")),
      decimal("scale", "1", positive_to(1000), "What its size is multiplied by.").plain().shown(),
      text("root", Type::text, "The bone whose travel is root motion. It is held to the unit.").shown(),
      text("hide", Type::text, "The nodes that are not drawn, between semicolons. `*` stands for any text.").shown(),
      file("texture", {".png", ".jpg", ".jpeg", ".webp"}, "An image that takes the place of its materials' own."),
      text("upper_body", Type::text,
           "The bone from which the upper layers play and the aim bends. Blank: the first that is named like a spine.")
          .shown(),
      text("feet", Type::text,
           "The bones that are put on the ground, between semicolons. Blank: those that are named like a foot.")
          .shown(),
      flag("ragdoll", "Whether it goes limp when it dies. With 0, it plays its state's clip.", "1").shown(),
      text("hurtboxes", Type::text,
           "The bones that a bake gives hurtboxes, as `BONE,PART,RADIUS` between semicolons. `*`: its main bones."),
      text("no_hurtboxes", Type::text, "The bones to leave out of those, between semicolons.")};
  return {"models", "Files that clients draw: characters, weapons, projectiles and levels.", 1, columns};
}

Table sounds() {
  const std::vector<Column> columns{
      id(),
      required(choice("occasion", {"cue", "hit", "guard", "parry", "launch", "impact", "death"}, "The event.")).shown(),
      text("name", Type::name,
           "Only for this cue, this `effect` of a hitbox or projectile, this projectile that is launched or "
           "ends, or this unit that dies. Blank: for any that has no row of its own.")
          .shown(),
      required(file("file", {".ogg", ".mp3", ".wav", ".m4a"}, "The sound. Any player can download it.")),
      decimal("volume", "1", between(0, 4), "What its loudness is multiplied by.").plain().shown()};
  return {"sounds", "Files that clients play. Of several rows that fit an event, one is chosen at random.", 1, columns};
}

}  // namespace

std::vector<Table> look_tables() { return {models(), clip_table(), sounds()}; }

}  // namespace riposte::pack::columns
