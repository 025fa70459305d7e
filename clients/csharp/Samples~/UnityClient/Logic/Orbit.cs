#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>A camera that looks over the player's right shoulder.</summary>
    public sealed class Orbit
    {
        const double SteepestPitch = 80;

        // Metres: to the right of the head, and between the camera and a wall behind it.
        const double Shoulder = 0.6, Clearance = 0.2;

        bool hasBegun;

        public double Yaw { get; private set; }
        public double Pitch { get; private set; } = -10;

        /// <summary>Degrees, to the right and upward.</summary>
        public void Turn(double yaw, double pitch)
        {
            Yaw = (Yaw + yaw) % 360;
            Pitch = Math.Clamp(Pitch + pitch, -SteepestPitch, SteepestPitch);
        }

        /// <summary>Where the camera belongs, or null while the player has no unit.</summary>
        /// <param name="session">Whose picture it looks at.</param>
        /// <param name="distance">Metres behind the head, if there is room.</param>
        /// <param name="reach">Gives the metres from a point to the level in a direction, up to a most.</param>
        public Vec3? Follow(Session session, double distance, Func<Vec3, Vec3, double, double> reach)
        {
            if (session.Welcome is not Welcome welcome || Pilot.OwnUnit(session) is not DrawnUnit self) return null;
            if (!hasBegun) Yaw = self.Yaw;
            hasBegun = true;
            Vec3 head = Geometry.HeadOf(self, welcome.Description);
            Vec3 back = Geometry.Turned(new Vec3(Shoulder, 0, 0), Yaw) - distance * Geometry.Toward(Yaw, Pitch);
            Vec3 way = 1 / back.Length * back;
            double length = reach(head, way, back.Length + Clearance) - Clearance;
            // From further away it would see round corners, where the server has sent no enemy.
            double allowed = welcome.FindArena()?.CameraDistance ?? -1;
            return head + Math.Max(0, allowed < 0 ? length : Math.Min(length, allowed)) * way;
        }
    }
}
