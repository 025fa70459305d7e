#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte.Samples
{
    /// <summary>The line from the camera through the crosshair, or through the cursor.</summary>
    public struct Sight
    {
        // Metres by which the line may miss a hurtbox, and still be on its unit.
        const double Tolerance = 0.2;

        public Vec3 Origin;

        /// <summary>Its length is 1.</summary>
        public Vec3 Direction;

        /// <summary>Metres to the level, or to as far as a player may point.</summary>
        public double Reach;

        /// <summary>Degrees. The player moves as the camera faces.</summary>
        public double CameraYaw;
        public bool IsCursor;

        public Vec3 At(double metres) => Origin + metres * Direction;

        /// <summary>Metres to where it passes nearest to one of the capsules that it meets, or infinity.</summary>
        public double DistanceTo(List<PosedHurtbox> boxes)
        {
            double nearest = double.PositiveInfinity;
            foreach (PosedHurtbox box in boxes)
            {
                // Seen along the line, the line is a point and the capsule's axis is a segment.
                Vec3 start = Across(box.Base - Origin), axis = Across(box.Tip - box.Base);
                double squared = Geometry.Dot(axis, axis);
                double share = squared > 0 ? Math.Clamp(-Geometry.Dot(start, axis) / squared, 0, 1) : 0;
                double along = Geometry.Dot(box.Base + share * (box.Tip - box.Base) - Origin, Direction);
                if (along > 0 && (start + share * axis).Length < box.Radius + Tolerance)
                    nearest = Math.Min(nearest, along);
            }
            return nearest;
        }

        Vec3 Across(Vec3 v) => v - Geometry.Dot(v, Direction) * Direction;
    }
}
