#nullable enable
using System;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>
    /// Says when to make the frame of each tick, so that it reaches the server just in time. The rules are under "Time"
    /// in docs/reference/protocol.md. The offset and the readings are in ticks.
    /// </summary>
    sealed class InputClock
    {
        const int ReadingsKept = 60, ReadingsPerOutlier = 25, FewReadings = 4, FramesRemembered = 512;

        // Shares of the time that passes.
        const double FastestRise = 0.1, FastestFall = 0.03;

        // Seconds.
        const double RouteChange = 0.1, MaxOverdue = 0.1, Lost = 0.2, LeastLead = 1, SpareLead = 0.5, MaxLead = 3;

        struct Made
        {
            public long Tick;
            public double Offset;
        }

        readonly Made[] made = new Made[FramesRemembered];

        // The latest is first.
        readonly double[] readings = new double[ReadingsKept];
        int readingCount, rate;
        double offset, target, steeredAt;
        double? tooFarSince;
        long newestSnapshot, latestTick, lastFrame;

        public bool IsRunning { get; private set; }

        public void Reset(int tickRate)
        {
            rate = tickRate;
            lastFrame = 0;
            IsRunning = false;
        }

        /// <summary>The round trip is in seconds, and is 0 if it is not known.</summary>
        public void Arrived(SnapshotHead snapshot, double roundTrip, double now)
        {
            double gap = IsRunning ? Math.Min(1, (double)(snapshot.Tick - newestSnapshot) / rate) : 0;
            newestSnapshot = snapshot.Tick;
            latestTick = newestSnapshot + (long)(Math.Max(LeastLead, Math.Min(SpareLead + roundTrip + gap, MaxLead)) * rate);
            if (!snapshot.IsWaiting && !IsRunning) Start(snapshot.Tick + 1 + roundTrip * rate, now);
            else if (IsRunning && IsLost(now)) Start(snapshot.Tick + 1, now);
            // Those are the frames of a predictor that has stopped.
            lastFrame = Math.Max(lastFrame, snapshot.FrameAck ?? 0);
            IsRunning = !snapshot.IsWaiting;
            if (!IsRunning || !snapshot.Slack.HasValue || snapshot.SlackTick <= 0) return;
            Made frame = made[snapshot.SlackTick % FramesRemembered];
            if (frame.Tick == snapshot.SlackTick) TakeReading(frame.Offset - snapshot.Slack.Value, now);
        }

        /// <summary>The ticks for which to make a frame now. There are none if `first` is after `last`.</summary>
        public void TakeDue(double now, out long first, out long last)
        {
            first = lastFrame + 1;
            last = lastFrame;
            if (!IsRunning) return;
            Steer(now);
            double clock = now * rate + offset;
            first = Math.Max(first, (long)Math.Ceiling(clock + 1 - MaxOverdue * rate));
            last = Math.Min((long)Math.Floor(clock) + 1, latestTick);
            bool isCatchingUp = first > lastFrame + 1;
            for (long tick = first; tick <= last; lastFrame = tick++)
            {
                if (!isCatchingUp) made[tick % FramesRemembered] = new Made { Tick = tick, Offset = offset };
            }
        }

        /// <summary>
        /// After a long stall of the server no frame may be made, and so no reading would bring the clock back. Snapshots
        /// that were only held up on the way look the same, but they all come at once.
        /// </summary>
        bool IsLost(double now)
        {
            double clock = now * rate + offset;
            tooFarSince = clock > latestTick ? tooFarSince ?? now : (double?)null;
            return now - (tooFarSince ?? now) >= Lost || clock < newestSnapshot - RouteChange * rate;
        }

        void Start(double clock, double now)
        {
            tooFarSince = null;
            offset = target = clock - now * rate;
            lastFrame = Math.Max(lastFrame, (long)clock);
            steeredAt = now;
            readingCount = 0;
            Array.Clear(made, 0, made.Length);
        }

        void Steer(double now)
        {
            double passed = Math.Max(now - steeredAt, 0) * rate;
            steeredAt = now;
            offset += Math.Max(-FastestFall * passed, Math.Min(target - offset, FastestRise * passed));
        }

        void TakeReading(double reading, double now)
        {
            Steer(now);
            Array.Copy(readings, 0, readings, 1, ReadingsKept - 1);
            readings[0] = reading;
            readingCount = Math.Min(readingCount + 1, ReadingsKept);
            target = Greatest(readingCount, readingCount / ReadingsPerOutlier);
            if (readingCount < FewReadings)
            {
                offset = Math.Max(offset, target);
                return;
            }
            double highest = Greatest(FewReadings, 0), lowest = Greatest(FewReadings, FewReadings - 1);
            if (lowest <= offset + RouteChange * rate && highest >= target - RouteChange * rate) return;
            readingCount = FewReadings;
            target = highest;
            if (Math.Abs(target - offset) > RouteChange * rate) offset = target;
        }

        /// <summary>The greatest of the latest readings, once some are left out. Array.Sort may make garbage.</summary>
        double Greatest(int count, int leftOut)
        {
            double greatest = double.NegativeInfinity;
            for (int i = 0; i < count; i++)
            {
                int asGreat = 0;
                for (int j = 0; j < count; j++) asGreat += readings[j] >= readings[i] ? 1 : 0;
                if (asGreat > leftOut) greatest = Math.Max(greatest, readings[i]);
            }
            return greatest;
        }
    }
}
