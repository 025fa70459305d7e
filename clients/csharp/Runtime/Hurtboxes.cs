#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>A capsule that can be hit, where it is in the world.</summary>
    public struct PosedHurtbox
    {
        /// <summary>For Description.Part. It is 0 for a body that has no name.</summary>
        public int Part;

        /// <summary>The ends of its axis.</summary>
        public Vec3 Base, Tip;
        public double Radius;

        /// <summary>Whether a contact with it is guarded.</summary>
        public bool Blocks;
    }

    /// <summary>Where a unit can be hit, as docs/reference/protocol.md, "Hurtboxes", has it.</summary>
    public static class Hurtboxes
    {
        /// <summary>Replaces what is in the list with the unit's hurtboxes. Parts that are gone are left out.</summary>
        public static void Pose(Description description, DrawnUnit drawn, List<PosedHurtbox> into)
        {
            into.Clear();
            UnitType type = description.UnitTypes[drawn.Unit.Type];
            double height = Math.Max(0, type.Height - drawn.Unit.Stoop / GridVec3.StepsPerMetre);
            Hurtbox[]? boxes = BoxesIn(type, drawn.Pose0.State);
            if (boxes == null)
            {
                double top = Math.Max(0, height - type.Radius);
                into.Add(new PosedHurtbox
                {
                    Base = InWorld(drawn, new Vec3(0, Math.Min(type.Radius, top), 0)),
                    Tip = InWorld(drawn, new Vec3(0, top, 0)), Radius = type.Radius,
                });
                return;
            }
            foreach (Hurtbox box in boxes)
            {
                PartType part = PartOf(type, box.Part);
                bool isBroken = IsBroken(drawn.Unit, part);
                if (isBroken && !part.Stays) continue;
                PoseOn(description.Tracks[box.Track].Keys, drawn.Pose0.Time, out Vec3 from, out Vec3 to);
                double radius = box.Radius;
                if (box.IsStill && height < type.Height)
                {
                    // One that would be lower than it is wide narrows, as the body does.
                    double share = height / type.Height;
                    radius = Math.Min(radius, Math.Max(0, (Math.Max(from.Y, to.Y) + radius) * share / 2));
                    from.Y = Math.Max(Math.Min(from.Y, radius), (from.Y + box.Radius) * share - radius);
                    to.Y = Math.Max(Math.Min(to.Y, radius), (to.Y + box.Radius) * share - radius);
                }
                into.Add(new PosedHurtbox
                {
                    Part = box.Part, Base = InWorld(drawn, from), Tip = InWorld(drawn, to), Radius = radius,
                    Blocks = part.Blocks && !isBroken,
                });
            }
        }

        static Hurtbox[]? BoxesIn(UnitType type, int state)
        {
            Hurtbox[]? usual = null;
            foreach (HurtboxSet set in type.Hurtboxes)
            {
                if (set.State == state) return set.Boxes;
                if (set.State < 0) usual = set.Boxes;
            }
            return usual;
        }

        static PartType PartOf(UnitType type, int number)
        {
            foreach (PartType part in type.Parts)
            {
                if (part.Part == number) return part;
            }
            return default;
        }

        static bool IsBroken(Unit unit, PartType part)
        {
            foreach (DamagedPart damaged in unit.PartDamage)
            {
                if (damaged.Part == part.Part) return part.Hp > 0 && damaged.Damage >= part.Hp;
            }
            return false;
        }

        // As in the simulation, the axis turns at an even pace from key to key.
        static void PoseOn(TrackKey[] keys, double time, out Vec3 from, out Vec3 to)
        {
            int next = 0;
            while (next < keys.Length && keys[next].Time <= time) next++;
            TrackKey a = keys[Math.Max(next - 1, 0)], b = keys[Math.Min(next, keys.Length - 1)];
            double share = b.Time > a.Time ? (time - a.Time) / (b.Time - a.Time) : 0;
            Vec3 start = a.Tip - a.Base, end = b.Tip - b.Base;
            Vec3 ahead = Normalized(start.Length > 0 ? start : end);
            double along = ahead.X * end.X + ahead.Y * end.Y + ahead.Z * end.Z;
            Vec3 across = end - along * ahead;
            double turn = end.Length > 0 ? share * Math.Atan2(across.Length, along) : 0;
            double length = start.Length + share * (end.Length - start.Length);
            from = a.Base + share * (b.Base - a.Base);
            to = from + length * (Math.Cos(turn) * ahead + Math.Sin(turn) * Normalized(across));
        }

        static Vec3 Normalized(Vec3 v) => v.Length > 0 ? 1 / v.Length * v : v;

        static Vec3 InWorld(DrawnUnit drawn, Vec3 own)
        {
            double sin = Math.Sin(drawn.Yaw * Math.PI / 180), cos = Math.Cos(drawn.Yaw * Math.PI / 180);
            return drawn.Position + new Vec3(own.X * cos + own.Z * sin, own.Y, own.Z * cos - own.X * sin);
        }
    }
}
