#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>
    /// A thin client's Inputs. It makes a frame for each tick, and keeps it until it is acknowledged or of no use.
    /// </summary>
    sealed class InputSender
    {
        const int MaxWaiting = 120;

        // Seconds. With no new frame, Inputs still go this often, to acknowledge and to repeat what may be lost.
        public const double IdleTime = 0.1;

        // Seconds. A frame in which no button goes down or up is repeated for this long, and in three datagrams at the
        // least. By then it would come too late.
        const double RepeatTime = 0.05;

        readonly Controls controls;
        readonly InputClock clock = new InputClock();
        readonly InputsWriter writer = new InputsWriter();
        readonly List<InputFrame> waiting = new List<InputFrame>(MaxWaiting + 1);

        // What was down before the first frame that waits, and the last frame to go by the stream, which loses none.
        uint heldBefore, streamed;
        uint acknowledged, repeatTicks;

        // The newest frame of each of the last three datagrams, the oldest first.
        (uint, uint, uint) inDatagrams;
        bool hasSeat;
        double sentAt;

        public InputSender(Controls controls) { this.controls = controls; }

        public void Reset(Welcome welcome)
        {
            clock.Reset(welcome.TickRate);
            waiting.Clear();
            heldBefore = streamed = acknowledged = 0;
            inDatagrams = default;
            repeatTicks = (uint)Math.Floor(RepeatTime * welcome.TickRate + 0.5);
            hasSeat = welcome.Seat != 0;
            sentAt = double.NegativeInfinity;
        }

        public void Arrived(SnapshotHead snapshot, double roundTrip, double now)
        {
            if (hasSeat) clock.Arrived(snapshot, roundTrip, now);
            while (waiting.Count > 0 && waiting[0].Tick <= snapshot.FrameAck) DropFirst();
        }

        /// <summary>Gives the Inputs that are due, or an empty message.</summary>
        public ArraySegment<byte> Update(InputsHead head, double viewTick, double now, bool byStream)
        {
            clock.TakeDue(now, out long firstTick, out long lastTick);
            for (long tick = firstTick; tick <= lastTick; tick++)
            {
                InputFrame frame = controls.TakeFrame(now);
                frame.Tick = (uint)tick;
                frame.Rewind = (uint)Math.Max(Math.Round(tick - viewTick), 0);
                waiting.Add(frame);
                if (waiting.Count > MaxWaiting) DropOne();
            }
            bool hasNews = clock.IsRunning ? firstTick <= lastTick : head.SnapshotAck != acknowledged;
            if (!hasNews && now - sentAt < IdleTime) return default;
            sentAt = now;
            acknowledged = head.SnapshotAck;
            DropStale();
            int first = 0, end = waiting.Count;
            while (byStream && first < end && waiting[first].Tick <= streamed) first++;
            ArraySegment<byte> message = writer.Write(head, waiting, first, ref end);
            if (byStream && end > first) streamed = waiting[end - 1].Tick;
            if (!byStream && end > first) inDatagrams = (inDatagrams.Item2, inDatagrams.Item3, waiting[end - 1].Tick);
            return message;
        }

        void DropStale()
        {
            if (waiting.Count == 0) return;
            long stale = Math.Min(inDatagrams.Item1, (long)waiting[waiting.Count - 1].Tick - repeatTicks);
            uint held = heldBefore;
            for (int i = 0; i < waiting.Count - 1 && waiting[i].Tick <= stale;)
            {
                if (waiting[i].Pressed == 0 && waiting[i].Held == held) waiting.RemoveAt(i);
                else held = waiting[i++].Held;
            }
        }

        // The oldest in which no button goes down or up. If there is none, the oldest hands its presses on.
        void DropOne()
        {
            uint held = heldBefore;
            for (int i = 0; i < waiting.Count - 1; held = waiting[i++].Held)
            {
                if (waiting[i].Pressed != 0 || waiting[i].Held != held) continue;
                waiting.RemoveAt(i);
                return;
            }
            InputFrame next = waiting[1];
            if (waiting[0].Tick > streamed) next.Pressed |= waiting[0].Pressed;
            waiting[1] = next;
            DropFirst();
        }

        void DropFirst()
        {
            heldBefore = waiting[0].Held;
            waiting.RemoveAt(0);
        }
    }
}
