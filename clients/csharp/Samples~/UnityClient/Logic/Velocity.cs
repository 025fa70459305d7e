#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>A unit's velocity, from where the pictures put it. It counts root motion and knockback too.</summary>
    public sealed class Velocity
    {
        // Metres a second. A unit that goes faster was put there, as by a blink or a respawn.
        const double Fastest = 60;

        // Positions come in steps of 4 mm, which a blend tree would show as a tremble.
        const double SmoothingSeconds = 0.06;

        Vec3 last;
        double? lastAt;

        /// <summary>In the world, in metres to a second of the match.</summary>
        public Vec3 Value { get; private set; }

        public void Update(Vec3 position, double matchSeconds)
        {
            double elapsed = matchSeconds - (lastAt ?? matchSeconds);
            if (lastAt.HasValue && elapsed == 0) return;
            Vec3 moved = position - last;
            (last, lastAt) = (position, matchSeconds);
            if (elapsed <= 0 || moved.Length > Fastest * elapsed) return;
            Value += (1 - Math.Exp(-elapsed / SmoothingSeconds)) * (1 / elapsed * moved - Value);
        }
    }
}
