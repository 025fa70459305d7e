#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>
    /// Takes each numbered event once. An event leaves its queue before its callback runs, so a callback that throws
    /// neither repeats it nor loses those after it.
    /// </summary>
    sealed class EventFeed
    {
        // A blank event takes five bits on the wire, and over a hundred bytes here.
        const int MaxCount = 65536;

        struct Numbered
        {
            public uint Number;
            public MatchEvent Event;

            /// <summary>Whether no predictor will give it a verdict.</summary>
            public bool IsUnforeseen;
        }

        readonly RecordStore store = new RecordStore();
        readonly List<Numbered> unread = new List<Numbered>(256);
        readonly Queue<Numbered> fresh = new Queue<Numbered>(256), held = new Queue<Numbered>(256);
        readonly Queue<Numbered> unforeseen = new Queue<Numbered>(256);

        public uint LastNumber { get; private set; }

        public void Reset()
        {
            LastNumber = 0;
            held.Clear();
            unforeseen.Clear();
        }

        /// <summary>Reads a message's events. They count only once Accept says that the rest of it was sound.</summary>
        public void Read(BitReader bits, uint tick, Layout layout)
        {
            unread.Clear();
            long number = bits.UInt(8, "an event's number");
            for (int left = bits.AtMost(1, MaxCount, "a count of events"); left > 0; left--, number++)
            {
                uint happened = BitReader.ToUInt(tick - bits.Unsigned(1), "an event's tick");
                store.Clear();
                int start = store.ReadChanges(Record.Blank(layout), 0, bits);
                if (number != LastNumber + 1L + unread.Count) continue;
                var next = new Numbered { Number = (uint)number, Event = new MatchEvent { Tick = happened } };
                next.Event.Fill(store.At(layout, start));
                unread.Add(next);
            }
        }

        public void Accept(bool isPredicted)
        {
            for (int i = 0; i < unread.Count; i++, LastNumber++)
            {
                Numbered next = unread[i];
                next.IsUnforeseen = !isPredicted && (next.Event.HasContact || next.Event.Kind == EventKind.Cue);
                fresh.Enqueue(next);
            }
            unread.Clear();
        }

        public void DeliverFresh(Action<MatchEvent>? received, bool holdForDue, bool holdForPredicted)
        {
            while (fresh.Count > 0)
            {
                Numbered next = fresh.Dequeue();
                if (holdForDue) held.Enqueue(next);
                if (holdForPredicted && next.IsUnforeseen) unforeseen.Enqueue(next);
                received?.Invoke(next.Event);
            }
        }

        public void DeliverHeld(Action<MatchEvent>? due, Action<PredictedEvent>? predicted, double upToTick)
        {
            while (held.Count > 0 && held.Peek().Event.Tick <= upToTick)
            {
                Numbered next = held.Dequeue();
                due?.Invoke(next.Event);
            }
            while (unforeseen.Count > 0 && unforeseen.Peek().Event.Tick <= upToTick)
            {
                Numbered next = unforeseen.Dequeue();
                predicted?.Invoke(
                    new PredictedEvent { Id = next.Number, Verdict = Verdict.Unforeseen, Event = next.Event });
            }
        }
    }
}
