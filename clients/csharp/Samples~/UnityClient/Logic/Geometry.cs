#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>Angles are degrees. Yaw turns from +z toward +x, and pitch is positive upward.</summary>
    public static class Geometry
    {
        const double Radians = Math.PI / 180;

        public static double Dot(Vec3 a, Vec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;
        public static double YawOf(Vec3 way) => Math.Atan2(way.X, way.Z) / Radians;
        public static double PitchOf(Vec3 way) => Math.Atan2(way.Y, Math.Sqrt(way.X * way.X + way.Z * way.Z)) / Radians;

        public static Vec3 Toward(double yaw, double pitch) =>
            Turned(new Vec3(0, Math.Sin(pitch * Radians), Math.Cos(pitch * Radians)), yaw);

        public static Vec3 Turned(Vec3 v, double yaw)
        {
            double sin = Math.Sin(yaw * Radians), cos = Math.Cos(yaw * Radians);
            return new Vec3(v.X * cos + v.Z * sin, v.Y, v.Z * cos - v.X * sin);
        }

        public static Vec3 HeadOf(DrawnUnit unit, Description pack) => Above(unit, pack, 1);

        /// <summary>Shots start there.</summary>
        public static Vec3 ChestOf(DrawnUnit unit, Description pack) => Above(unit, pack, 2.0 / 3);

        static Vec3 Above(DrawnUnit unit, Description pack, double share)
        {
            double stoop = new GridVec3 { Y = unit.Unit.Stoop }.Metres.Y;
            return unit.Position + new Vec3(0, share * (pack.UnitTypes[unit.Unit.Type].Height - stoop), 0);
        }
    }
}
