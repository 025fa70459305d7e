using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>Makes one numbered frame a tick. Over a WebSocket each goes only once, so none is kept.</summary>
    sealed class InputSender
    {
        const int MaxUnacknowledged = 120;

        // Seconds of ticks that are made up for after a stall. The server's buffer holds no more.
        const double MaxCatchUp = 0.1;

        readonly Controls controls;
        uint numbered, acknowledged;
        double nextTickAt;

        public InputSender(Controls controls) { this.controls = controls; }

        public List<InputFrame> Frames { get; } = new List<InputFrame>(MaxUnacknowledged);
        public uint FirstFrame => numbered - (uint)Frames.Count + 1;

        public void Reset(double now)
        {
            numbered = acknowledged = 0;
            nextTickAt = now;
        }

        public void Acknowledge(uint frame) => acknowledged = Math.Min(Math.Max(acknowledged, frame), numbered);

        /// <summary>Whether a tick has come. If so, Frames has those to send, which may be none.</summary>
        public bool Advance(double now, Welcome welcome, bool waiting, uint viewTick)
        {
            if (now < nextTickAt) return false;
            Frames.Clear();
            if (welcome.Seat == 0) controls.DropChanges();
            controls.EndTick();
            for (nextTickAt = Math.Max(nextTickAt, now - MaxCatchUp); nextTickAt <= now;)
            {
                nextTickAt += 1.0 / welcome.TickRate;
                if (welcome.Seat == 0 || waiting || numbered - acknowledged == MaxUnacknowledged) continue;
                Frames.Add(controls.TakeFrame(viewTick));
                numbered++;
            }
            return true;
        }
    }
}
