import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";

import { binary, layer, root } from "../../testing/riposte.js";

export const tutorial = join(root, "docs/tutorial");

/** A pack of the tutorial's duelist, with these files too. Its two attacks are baked from its clips. */
export function duelistPack(files = {}) {
  const folder = layer({
    "models.csv": "id,file,root\nduelist,duelist.glb,root\nyard,yard.glb,\n",
    "attributes.csv": "id,hp,phy_atk,move_speed\nduelist,100,60,4\n",
    "units.csv": "id,name,attributes,moveset,model\nduelist,Duelist,duelist,sword,duelist\n",
    "movesets.csv": "id,initial\nsword,idle\n",
    "states.csv": `moveset,id,animation,duration,on_end,slot,move,turn,on_move,on_stop,on_press:attack,on_press:thrust,on_death
sword,idle,,2,,,,,run,,slash,thrust,dead
sword,run,,0.7,,,1,720,,idle,slash,thrust,dead
sword,slash,,1,idle,main,,,,,,,dead
sword,thrust,Thrust,1,idle,main,,,,,,,dead
sword,dead,Death,1,stay,,,,,,,,
`,
    "skills.csv": "id,name\ncut,<i>Cut</i>\n",
    "unit_skills.csv": "unit,slot,skill\nduelist,main,cut\n",
    "hitboxes.csv":
      "moveset,state,track,opens,closes,radius\nsword,slash,slash,0.1,0.9,0.2\nsword,thrust,thrust,0.1,0.9,0.2\n",
    ...files,
  });
  for (const name of ["duelist.glb", "yard.glb"]) copyFileSync(join(tutorial, name), join(folder, name));
  for (const [clip, state] of Object.entries({ Slash: "slash", Thrust: "thrust" })) {
    const blade = ["--clip", clip, "--node", "sword", "--tip", "0,1,0", "--track", state];
    const motion = ["--root", "root", "--moveset", "sword", "--state", state];
    const words = ["content", "bake", join(folder, "duelist.glb"), ...blade, ...motion, "--into", folder];
    execFileSync(binary, words, { stdio: "pipe" });
  }
  return folder;
}
