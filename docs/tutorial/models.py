"""Makes duelist.glb and yard.glb here, and the duelist as FBX for the tests.

    blender --background --python docs/tutorial/models.py

It was run with Blender 3.4. Places are given as (right, up, ahead), in metres.
"""

import math
from pathlib import Path

import bmesh
import bpy
import numpy
from mathutils import Matrix, Quaternion, Vector

numpy.bool = bool  # The glTF exporter of Blender 3.4 needs this name, which NumPy 1.24 lacks.
HERE = Path(__file__).resolve().parent
RATE = 30


def at(right, up, ahead):
    return Vector((-right, -ahead, up))


RIGHT, UP, AHEAD = at(1, 0, 0), at(0, 1, 0), at(0, 0, 1)


def turn(yaw=0, lean=0):
    """Degrees to the right, and forward."""
    return Quaternion(UP, -math.radians(yaw)) @ Quaternion(RIGHT, -math.radians(lean))


def material(name, colour, roughness=0.85):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    linear = [(int(colour[i : i + 2], 16) / 255) ** 2.2 for i in (0, 2, 4)] + [1]
    made.diffuse_color = linear
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = linear
    inputs["Roughness"].default_value = roughness
    return made


class Shape:
    """A mesh that is put together from simple solids, each of which may follow a bone."""

    def __init__(self, name):
        self.object = bpy.data.objects.new(name, bpy.data.meshes.new(name))
        bpy.context.collection.objects.link(self.object)
        self.mesh = bmesh.new()
        self.weights = self.mesh.verts.layers.deform.verify()

    def _finish(self, vertices, paint, bone, is_smooth):
        paints = self.object.data.materials
        if paint.name not in paints:
            paints.append(paint)
        for face in {face for vertex in vertices for face in vertex.link_faces}:
            face.material_index = paints.find(paint.name)
            face.smooth = is_smooth and len(face.verts) <= 4
        if bone:
            groups = self.object.vertex_groups
            group = groups.get(bone) or groups.new(name=bone)
            for vertex in vertices:
                vertex[self.weights][group.index] = 1

    def box(self, middle, size, paint, bone=None, yaw=0):
        place = Matrix.LocRotScale(middle, turn(yaw), (size[0], size[2], size[1]))
        self._finish(bmesh.ops.create_cube(self.mesh, size=1, matrix=place)["verts"], paint, bone, False)

    def ball(self, middle, radii, paint, bone=None):
        place = Matrix.LocRotScale(middle, None, (radii[0], radii[2], radii[1]))
        made = bmesh.ops.create_uvsphere(self.mesh, u_segments=8, v_segments=6, radius=1, matrix=place)
        self._finish(made["verts"], paint, bone, True)

    def limb(self, start, end, radii, paint, bone=None, sides=8, depth=1):
        along = (end - start).to_track_quat("Z", "Y")
        place = Matrix.LocRotScale((start + end) / 2, along, (1, depth, 1))
        made = bmesh.ops.create_cone(
            self.mesh, cap_ends=True, segments=sides, radius1=radii[0], radius2=radii[1],
            depth=(end - start).length, matrix=place)
        self._finish(made["verts"], paint, bone, sides > 6)

    def done(self):
        self.mesh.to_mesh(self.object.data)
        return self.object


# Each bone's parent, start and end, in a T pose.
BONES = {
    "root": (None, at(0, 0, 0), at(0, 0.2, 0)),
    "hips": ("root", at(0, 0.95, 0), at(0, 1.06, 0)),
    "spine": ("hips", at(0, 1.06, 0), at(0, 1.24, 0)),
    "chest": ("spine", at(0, 1.24, 0), at(0, 1.5, 0)),
    "head": ("chest", at(0, 1.5, 0), at(0, 1.78, 0)),
}
for side, x in (("l", -1), ("r", 1)):
    BONES |= {
        f"upperarm.{side}": ("chest", at(0.21 * x, 1.43, 0), at(0.5 * x, 1.43, 0)),
        f"lowerarm.{side}": (f"upperarm.{side}", at(0.5 * x, 1.43, 0), at(0.76 * x, 1.43, 0)),
        f"hand.{side}": (f"lowerarm.{side}", at(0.76 * x, 1.43, 0), at(0.86 * x, 1.43, 0)),
        f"upperleg.{side}": ("hips", at(0.1 * x, 0.93, 0), at(0.1 * x, 0.51, 0)),
        f"lowerleg.{side}": (f"upperleg.{side}", at(0.1 * x, 0.51, 0), at(0.1 * x, 0.09, 0)),
        f"foot.{side}": (f"lowerleg.{side}", at(0.1 * x, 0.09, 0), at(0.1 * x, 0.03, 0.17)),
    }
GRIP, BLADE = at(0.81, 1.43, 0), at(0.6, 0, 0.8)


def make_skeleton():
    rig = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, start, end) in BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = start, end
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def make_body(rig):
    coat, cloth, leather = material("coat", "2f62b5"), material("cloth", "e6dfcc"), material("leather", "5a3a26")
    skin, dark, red = material("skin", "e2ad8a"), material("dark", "2a2730"), material("red", "c8403a")
    gold, steel = material("gold", "e0b44a", 0.4), material("steel", "d5dbe3", 0.3)
    body = Shape("body")
    body.limb(at(0, 0.82, 0), at(0, 1.05, 0), (0.215, 0.155), coat, "hips", depth=0.75)
    body.limb(at(0, 1.02, 0), at(0, 1.09, 0), (0.17, 0.165), leather, "hips", depth=0.77)
    body.box(at(0, 1.055, 0.128), (0.07, 0.06, 0.02), gold, "hips")
    body.limb(at(0, 1.05, 0), at(0, 1.29, 0), (0.15, 0.18), coat, "spine", depth=0.74)
    body.ball(at(0, 1.35, 0), (0.215, 0.18, 0.15), coat, "chest")
    body.limb(at(0, 1.47, 0), at(0, 1.53, 0), (0.125, 0.07), cloth, "chest")
    body.ball(at(0, 1.64, 0.01), (0.11, 0.13, 0.115), skin, "head")
    body.limb(at(0, 1.64, 0.1), at(0, 1.625, 0.15), (0.022, 0.006), skin, "head", sides=4)
    body.box(at(0, 1.6, 0.115), (0.1, 0.014, 0.02), dark, "head")
    body.limb(at(0, 1.7, 0), at(0, 1.715, 0), (0.21, 0.2), dark, "head", sides=12)
    body.limb(at(0, 1.71, 0), at(0, 1.8, 0), (0.12, 0.095), dark, "head")
    body.ball(at(-0.1, 1.775, -0.08), (0.025, 0.045, 0.15), red, "head")
    for side, x in (("l", -1), ("r", 1)):
        body.box(at(0.042 * x, 1.66, 0.108), (0.02, 0.022, 0.02), dark, "head")
        for bone, radii, paint, joint in (
            ("upperarm", (0.068, 0.052), cloth, (0.085, coat)),
            ("lowerarm", (0.058, 0.042), leather, (0.056, cloth)),
            ("upperleg", (0.095, 0.068), dark, (0.095, dark)),
            ("lowerleg", (0.078, 0.052), leather, (0.074, dark)),
        ):
            name = f"{bone}.{side}"
            body.limb(*BONES[name][1:], radii, paint, name)
            body.ball(BONES[name][1], [joint[0]] * 3, joint[1], name)
        body.ball(at(0.81 * x, 1.43, 0), (0.075, 0.048, 0.052), leather, f"hand.{side}")
        body.ball(at(0.1 * x, 0.06, 0.05), (0.06, 0.06, 0.14), leather, f"foot.{side}")
    made = body.done()
    made.parent = rig
    made.modifiers.new("skin", "ARMATURE").object = rig

    sword = Shape("sword")
    sword.limb(UP * -0.09, UP * 0.08, (0.017, 0.017), dark, sides=6)
    sword.ball(UP * -0.1, [0.028] * 3, gold)
    sword.box(UP * 0.09, (0.22, 0.025, 0.035), gold)
    sword.limb(UP * 0.1, UP * 0.88, (0.038, 0.028), steel, sides=4, depth=0.3)
    sword.limb(UP * 0.88, UP * 1.0, (0.028, 0), steel, sides=4, depth=0.3)
    made = sword.done()
    made.parent, made.parent_type, made.parent_bone = rig, "BONE", "hand.r"
    bpy.context.view_layer.update()
    made.matrix_world = Matrix.LocRotScale(GRIP, BLADE.to_track_quat("Z", "Y"), None)


# An arm is its yaw, its pitch and its reach from the shoulder. Feet are in the root's space.
GUARD = dict(
    root=(0,), hips=(0, 0.87, 0), tilt=(0,), chest=(-15, 6), head=(0,),
    arm_r=(12, -42, 0.42), blade=(-8, 35), arm_l=(-75, -55, 0.42),
    foot_r=(0.14, 0.09, 0.2), foot_l=(-0.16, 0.09, -0.2))


def bend(turns, upper, lower, start, end, toward):
    """Turns two bones so that they reach from `start` to `end`, with their joint out `toward` one side."""
    first, second = [BONES[bone][2] - BONES[bone][1] for bone in (upper, lower)]
    line = (end - start).normalized()
    span = min((end - start).length, (first.length + second.length) * 0.999)
    along = (first.length_squared - second.length_squared + span**2) / (2 * span)
    out = (toward - line * toward.dot(line)).normalized()
    joint = line * along + out * math.sqrt(max(0, first.length_squared - along**2))
    above = turns[BONES[upper][0]]
    turns[upper] = (above @ first).rotation_difference(joint) @ above
    turns[lower] = (turns[upper] @ second).rotation_difference(line * span - joint) @ turns[upper]


def turns_of(pose):
    """How each bone is turned from the T pose, in the model's space."""
    tilt = turn(0, pose["tilt"][0])
    yaw, lean = pose["chest"]
    turns = {"root": Quaternion(), "head": tilt @ turn(yaw * 0.2, pose["head"][0])}
    for bone, share in (("hips", 0.35), ("spine", 0.7), ("chest", 1)):
        turns[bone] = tilt @ turn(yaw * share, lean * share)
    for side, x in (("l", -1), ("r", 1)):
        arm_yaw, pitch, reach = pose[f"arm_{side}"]
        hand = tilt @ turn(arm_yaw, -pitch) @ AHEAD * reach
        bend(turns, f"upperarm.{side}", f"lowerarm.{side}", Vector(), hand, tilt @ at(0.6 * x, -0.6, -0.5))
        turns[f"hand.{side}"] = turns[f"lowerarm.{side}"]
        hip = at(*pose["hips"]) + turns["hips"] @ (BONES[f"upperleg.{side}"][1] - BONES["hips"][1])
        foot = pose[f"foot_{side}"]
        bend(turns, f"upperleg.{side}", f"lowerleg.{side}", hip, at(*foot), tilt @ at(0.15 * x, 0.2, 1))
        turns[f"foot.{side}"] = tilt @ turn(8 * x, (foot[1] - 0.09) * 150)
    blade = tilt @ turn(pose["blade"][0], -pose["blade"][1]) @ AHEAD
    turns["hand.r"] = (turns["hand.r"] @ BLADE).rotation_difference(blade) @ turns["hand.r"]
    return turns


def keyed(*keys):
    """The poses of a clip that eases through these frames. Each key has what differs from the guard."""

    def pose_at(frame):
        (start, first), (end, second) = next(pair for pair in zip(keys, keys[1:]) if frame <= pair[1][0])
        share = (frame - start) / (end - start)
        share *= share * (3 - 2 * share)
        first, second = GUARD | first, GUARD | second
        return {name: [a + (b - a) * share for a, b in zip(first[name], second[name])] for name in GUARD}

    return keys[-1][0], pose_at


def running(frame):
    phase = frame / 18 * math.tau
    swing = math.cos(phase)

    def foot(x, phase):
        return (0.1 * x, 0.09 + 0.3 * max(0, -math.sin(phase + 0.5)), 0.45 * math.cos(phase) - 0.05)

    return GUARD | dict(
        hips=(0, 0.87 + 0.03 * math.cos(2 * phase + 0.6), 0), chest=(14 * swing, 16),
        arm_r=(25, -62 - 18 * swing, 0.44), blade=(14, 32 - 8 * swing), arm_l=(-8, -78 + 48 * swing, 0.4),
        foot_r=foot(1, phase), foot_l=foot(-1, phase + math.pi))


RAISED = dict(chest=(40, 0), arm_r=(100, 15, 0.45), blade=(135, 30), arm_l=(-20, -35, 0.42), hips=(0, 0.88, -0.05))
CUT = dict(chest=(-55, 14), arm_r=(-50, -20, 0.54), blade=(-85, -8), arm_l=(-130, -45, 0.45), hips=(0, 0.82, 0.1))
DRAWN = dict(chest=(25, 0), arm_r=(70, -50, 0.27), blade=(-6, 6), hips=(0, 0.85, -0.08))
LUNGE = dict(
    root=(0.6,), chest=(-50, 18), arm_r=(-4, -2, 0.55), blade=(-3, -3), arm_l=(-150, -5, 0.53), hips=(0, 0.72, 0),
    foot_r=(0.12, 0.09, 0.42), foot_l=(-0.14, 0.09, -0.55))
REELING = dict(chest=(12, -22), head=(-25,), hips=(0, 0.85, -0.1), arm_r=(55, -25, 0.46), blade=(35, 55), arm_l=(-65, -15, 0.46))
LYING = dict(
    tilt=(-88,), chest=(0, 0), hips=(0, 0.15, -0.45), arm_r=(90, -25, 0.52), blade=(85, -40), arm_l=(-90, 15, 0.5),
    foot_r=(0.2, 0.09, 0.3), foot_l=(-0.2, 0.09, 0.38))
CLIPS = {
    "Idle": keyed((0, {}), (24, dict(hips=(0, 0.85, 0), chest=(-15, 9), blade=(-6, 31))), (48, {})),
    "Run": (18, running),
    "Hit": keyed((0, {}), (3, REELING), (12, {})),
    "Death": keyed((0, {}), (6, REELING), (20, LYING), (24, LYING | dict(tilt=(-82,))), (30, LYING)),
    "Slash": keyed((0, {}), (8, RAISED), (15, CUT), (17, CUT), (27, {})),
    "Thrust": keyed((0, {}), (10, DRAWN), (16, LUNGE), (19, LUNGE), (30, dict(root=(0.6,)))),
}


def make_clips(rig):
    rig.animation_data_create()
    for name, (frames, pose_at) in CLIPS.items():
        action = rig.animation_data.action = bpy.data.actions.new(name)
        action.use_fake_user = True
        for frame in range(0, frames + 1, 4 if name == "Idle" else 1):
            pose = pose_at(frame)
            turns = turns_of(pose)
            moves = {"root": AHEAD * pose["root"][0], "hips": at(*pose["hips"]) - BONES["hips"][1]}
            for bone in rig.pose.bones:
                rest = bone.bone.matrix_local.to_quaternion()
                above = turns[bone.parent.name] if bone.parent else Quaternion()
                own = rest.inverted() @ above.inverted() @ turns[bone.name] @ rest
                own.make_compatible(bone.rotation_quaternion)
                bone.rotation_quaternion = own
                bone.keyframe_insert("rotation_quaternion", frame=frame)
                if bone.name in moves:
                    bone.location = rest.inverted() @ moves[bone.name]
                    bone.keyframe_insert("location", frame=frame)
        for curve in action.fcurves:
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"
    rig.animation_data.action = None
    for bone in rig.pose.bones:
        bone.matrix_basis = Matrix()


def make_yard():
    grass, paving, tile = material("grass", "6f9b4e"), material("paving", "b9ad98"), material("tile", "a2957f")
    stone, trim, wood = material("stone", "9a9a9f"), material("trim", "777982"), material("wood", "8a5d36")
    leaves, roof = material("leaves", "3f7442"), material("roof", "b04a3a")
    ground = Shape("ground")
    ground.box(at(0, -0.27, 0), (30, 0.5, 30), grass)
    for x in range(-3, 4):
        for z in range(-3, 4):
            ground.box(at(2 * x, -0.05, 2 * z), (2, 0.1, 2), tile if (x + z) % 2 else paving)
    ground.done()

    walls = Shape("walls")
    for yaw in range(0, 360, 90):
        walls.box(turn(yaw) @ at(0, 1.2, 11.4), (22, 2.5, 0.8), stone, yaw=yaw)
        walls.box(turn(yaw) @ at(0, 2.5, 11.4), (22, 0.2, 1), trim, yaw=yaw)
        for x in range(-8, 9, 2):
            walls.box(turn(yaw) @ at(x, 2.85, 11.4), (1, 0.5, 0.8), stone, yaw=yaw)
        walls.box(turn(yaw) @ at(0, 1.6, 10.98), (1.2, 1.5, 0.04), roof, yaw=yaw)
        corner = turn(yaw) @ at(11.4, 0, 11.4)
        walls.limb(corner - UP * 0.05, corner + UP * 4.2, (1.7, 1.6), stone, sides=6)
        walls.limb(corner + UP * 4.2, corner + UP * 6.2, (2.1, 0), roof, sides=6)
    walls.done()

    terrace = Shape("terrace")
    terrace.box(at(9.5, 0.47, 0), (3, 1.06, 8), trim)
    for step in range(1, 4):
        terrace.box(at(6.25 + step / 2, step / 8, 0), (0.5, step / 4, 3), stone)
    terrace.done()

    props = Shape("props")
    for x, y, z, yaw in ((-9.6, 0, 3, 10), (-9.5, 0, 1.8, -15), (-9.6, 1, 2.4, 30), (3, 0, -9.7, 20)):
        props.box(at(x, y + 0.48, z), (1, 1, 1), wood, yaw=yaw)
    for x, z in ((-8.5, -7), (-7.5, 8.5), (7.5, 8.5)):
        props.limb(at(x, -0.05, z), at(x, 2.6, z), (0.25, 0.18), wood, sides=6)
        props.limb(at(x, 2.4, z), at(x, 4.4, z), (1.5, 0.4), leaves, sides=6)
        props.limb(at(x, 3.8, z), at(x, 5.6, z), (1.1, 0), leaves, sides=6)
    props.done()

    for name, ahead, yaw in (("spawn_team1", -4, 0), ("spawn", 4, 180)):
        marker = bpy.data.objects.new(name, None)
        marker.matrix_world = Matrix.LocRotScale(AHEAD * ahead, turn(yaw), None)
        bpy.context.collection.objects.link(marker)


def start():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = RATE


def save(name):
    bpy.ops.export_scene.gltf(filepath=str(HERE / name), export_texcoords=False, export_force_sampling=False)


start()
skeleton = make_skeleton()
make_body(skeleton)
make_clips(skeleton)
save("duelist.glb")
bpy.ops.export_scene.fbx(
    filepath=str(HERE.parents[1] / "tests/content/models/duelist.fbx"), add_leaf_bones=False,
    bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0.1, use_metadata=False)
start()
make_yard()
save("yard.glb")
