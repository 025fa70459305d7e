#nullable enable
using System;

namespace Riposte
{
    /// <summary>Metres, left-handed with y up, as in Unity. For Godot, negate X and every yaw.</summary>
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(double scale, Vec3 v) => new Vec3(scale * v.X, scale * v.Y, scale * v.Z);
    }

    /// <summary>A position or a velocity as snapshots have it, in 1/256 m.</summary>
    public struct GridVec3
    {
        internal const double StepsPerMetre = 256;

        public int X, Y, Z;

        public Vec3 Metres => new Vec3(X / StepsPerMetre, Y / StepsPerMetre, Z / StepsPerMetre);

        internal static int Nearest(double metres) => (int)Math.Round(metres * StepsPerMetre);
        internal static GridVec3 Nearest(Vec3 v) =>
            new GridVec3 { X = Nearest(v.X), Y = Nearest(v.Y), Z = Nearest(v.Z) };
    }
}
