#nullable enable
using System;

namespace Riposte
{
    /// <summary>Where doors and lifts are, between snapshots and beyond the newest.</summary>
    static class Movers
    {
        const double TenThousandths = 10000;

        public static Vec3? PlaceOf(Solid solid, Slice<World> worlds, double tick)
        {
            if (solid.Variable == 0 || worlds.Count == 0) return solid.Base;
            double share = Math.Max(0, Math.Min(ValueAt(worlds, tick, solid.Variable), 1));
            if (share >= 0.5 && solid.Travel.Length == 0) return null;
            return solid.Base + share * solid.Travel;
        }

        static double ValueAt(Slice<World> worlds, double tick, int variable)
        {
            tick = Math.Max(tick, worlds[0].Tick);
            int index = worlds.Count - 1;
            while (index > 0 && worlds[index - 1].Tick >= tick) index--;
            double pace = PaceTo(worlds, index, variable), beyond = tick - worlds[index].Tick;
            // One change may be a rule's jump. Only a second the same way shows a movement that will go on.
            bool isKnown = beyond <= 0 || pace * PaceTo(worlds, index - 1, variable) > 0;
            return ValueIn(worlds[index], variable) + (isKnown ? pace * beyond : 0);
        }

        /// <summary>What a tick adds to the variable on the way to the world at that index.</summary>
        static double PaceTo(Slice<World> worlds, int index, int variable)
        {
            if (index < 1) return 0;
            World from = worlds[index - 1], to = worlds[index];
            return (ValueIn(to, variable) - ValueIn(from, variable)) / (to.Tick - from.Tick);
        }

        static double ValueIn(World world, int variable)
        {
            foreach (BoardVariable held in world.Variables)
            {
                if (held.Variable == variable) return held.Value / TenThousandths;
            }
            return 0;
        }
    }
}
