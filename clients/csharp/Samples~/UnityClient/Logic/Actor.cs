#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>Places and animates the view of one unit.</summary>
    public sealed class Actor
    {
        readonly Velocity velocity = new Velocity();
        readonly LayerAnimation[] layers = new LayerAnimation[Unit.Layers];

        public Actor(IUnitView view, int type, double fadeSeconds)
        {
            View = view;
            Type = type;
            if (view.Animator == null) return;
            for (int i = 0; i < layers.Length; i++) layers[i] = new LayerAnimation(view.Animator, i, fadeSeconds);
        }

        public IUnitView View { get; }
        public int Type { get; }

        /// <summary>As it was last shown.</summary>
        public DrawnUnit Drawn { get; private set; }

        /// <summary>`lacks` is told the type, the layer and the name of an animation that is missing.</summary>
        public void Show(
            DrawnUnit unit, Description pack, double matchSeconds, double seconds, Action<string, int, string> lacks)
        {
            Drawn = unit;
            View.Place(unit.Position, unit.Yaw, 0);
            if (View.Animator is not IAnimator animator) return;
            for (int i = 0; i < layers.Length; i++)
            {
                LayerPose pose = unit.Pose(i);
                if (!layers[i].Show(pose, pack, seconds)) lacks(pack.UnitTypes[Type].Id, i, pose.Animation ?? "");
            }
            velocity.Update(unit.Position, matchSeconds);
            // A rider's legs do not run.
            Vec3 own = unit.Unit.Parent != 0 ? default : Geometry.Turned(velocity.Value, -unit.Yaw);
            animator.Set("VelocityX", own.X);
            animator.Set("VelocityY", own.Y);
            animator.Set("VelocityZ", own.Z);
            animator.Set("Speed", new Vec3(own.X, 0, own.Z).Length);
            animator.Set("AimYaw", Math.IEEERemainder(unit.AimYaw - unit.Yaw, 360));
            animator.Set("AimPitch", unit.AimPitch);
            animator.Set("Grounded", unit.Unit.Grounded);
        }
    }
}
