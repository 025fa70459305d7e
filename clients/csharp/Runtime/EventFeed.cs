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
        readonly Queue<MatchEvent> fresh = new Queue<MatchEvent>(256), held = new Queue<MatchEvent>(256);

        public uint LastNumber { get; private set; }

        public void Reset()
        {
            LastNumber = 0;
            held.Clear();
        }

        public void Take(uint firstNumber, Vector events)
        {
            long known = LastNumber + 1L - firstNumber;
            if (known < 0) return;
            for (long i = known; i < events.Count; i++)
            {
                fresh.Enqueue(Read.MatchEvent(events.Table((int)i)));
                LastNumber++;
            }
        }

        public void DeliverFresh(Action<MatchEvent> deliver, bool hold)
        {
            while (fresh.Count > 0)
            {
                MatchEvent next = fresh.Dequeue();
                if (hold) held.Enqueue(next);
                deliver?.Invoke(next);
            }
        }

        public void DeliverHeld(Action<MatchEvent> deliver, double upToTick)
        {
            while (held.Count > 0 && held.Peek().Tick <= upToTick)
            {
                MatchEvent next = held.Dequeue();
                deliver?.Invoke(next);
            }
        }
    }
}
