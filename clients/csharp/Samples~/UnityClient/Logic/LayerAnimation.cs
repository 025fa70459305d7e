#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>Keeps one layer of an animator at the server's state and time, and fades from state to state.</summary>
    public sealed class LayerAnimation
    {
        readonly IAnimator animator;
        readonly int layer;
        readonly double fadeSeconds;
        LayerPose shown, leaving;
        double weight;
        bool hasBegun;

        public LayerAnimation(IAnimator animator, int layer, double fadeSeconds)
        {
            this.animator = animator;
            this.layer = layer;
            this.fadeSeconds = fadeSeconds;
        }

        /// <summary>It gives false if the animator lacks the pose's animation.</summary>
        public bool Show(LayerPose pose, Description pack, double seconds)
        {
            string animation = pose.Animation ?? "";
            bool plays = animation != "" && layer < animator.Layers && animator.HasState(layer, animation);
            double fade = hasBegun ? FadeInto(pose, pack) : 0;
            hasBegun = true;
            if (plays && animation != shown.Animation)
            {
                // A layer that has no weight yet has no pose to fade from.
                animator.Play(layer, animation, weight > 0 ? fade : 0);
                leaving = shown;
            }
            if (plays) animator.SetTime(layer, animation, (shown = pose).Time);
            if (leaving.Animation != null && leaving.Time < 1)
            {
                // The server has left this state. It runs on, so that it does not freeze while it fades.
                leaving.Time = Math.Min(1, leaving.Time + leaving.Rate * seconds);
                animator.SetTime(layer, leaving.Animation, leaving.Time);
            }
            double step = layer > 0 && fade > 0 ? seconds / fade : 1;
            if (plays || layer > 0) weight = Math.Clamp(weight + (plays ? step : -step), 0, 1);
            if (layer > 0 && layer < animator.Layers) animator.SetWeight(layer, weight);
            return plays || animation == "";
        }

        /// <summary>A fade ends before the first hitbox opens, so that a blade is drawn where it hits.</summary>
        double FadeInto(LayerPose pose, Description pack)
        {
            double fade = fadeSeconds;
            if (!pose.Running || pose.Rate <= 0) return fade;
            foreach (Hitbox hitbox in pack.States[pose.State].Hitboxes)
            {
                if (pose.Time < hitbox.Closes) fade = Math.Min(fade, Math.Max(0, hitbox.Opens - pose.Time) / pose.Rate);
            }
            return fade;
        }
    }
}
