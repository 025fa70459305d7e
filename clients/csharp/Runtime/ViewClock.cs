#nullable enable
using System;

namespace Riposte
{
    /// <summary>Chooses the tick to draw: about two snapshots behind the newest, and never going back.</summary>
    sealed class ViewClock
    {
        const double SnapshotsBehind = 2;

        // The share of its error that it makes up in a second: slow enough to hide jitter.
        const double Correction = 2;

        // Further behind than this many seconds, it jumps rather than races.
        const double MaxLag = 0.5;

        double updatedAt, arrivedAt;
        uint newest;
        bool started;

        public double Tick { get; private set; }

        public void Reset()
        {
            started = false;
            Tick = 0;
        }

        public void Arrived(uint tick, double now)
        {
            if (!started)
            {
                Tick = tick;
                updatedAt = now;
            }
            started = true;
            newest = tick;
            arrivedAt = now;
        }

        /// <summary>The pace is 1 in a live match, the speed of a playback, or 0 while nothing moves.</summary>
        public void Advance(double now, Welcome welcome, double pace)
        {
            if (!started) return;
            double elapsed = Math.Max(now - updatedAt, 0), rate = welcome.TickRate * pace;
            updatedAt = now;
            double behind = SnapshotsBehind * welcome.SnapshotInterval * Math.Max(pace, 1);
            double target = pace == 0 ? newest : newest + (now - arrivedAt) * rate - behind;
            double next = Tick + elapsed * rate, error = target - next;
            next += error > MaxLag * rate ? error : error * Math.Min(1, elapsed * Correction);
            Tick = Math.Min(Math.Max(next, Tick), newest);
        }
    }
}
