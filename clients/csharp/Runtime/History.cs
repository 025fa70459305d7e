using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>The epoch's recent worlds, in a fixed pool. A snapshot that is malformed changes none.</summary>
    sealed class History
    {
        const int Kept = 32;

        readonly World empty = new World();
        readonly List<World> recent = new List<World>(Kept + 1);

        // Two more than are kept: a baseline that is older than all of them, and the one being read.
        readonly List<World> spare = new List<World>(Kept + 2);
        readonly DeltaReader deltas = new DeltaReader();
        readonly NameCache names = new NameCache();
        World baseline;

        public History()
        {
            for (int i = 0; i < Kept + 2; i++) spare.Add(new World());
        }

        public World Newest => recent.Count == 0 ? null : recent[recent.Count - 1];

        public void Clear()
        {
            SetBaseline(null);
            foreach (World world in recent) spare.Add(world);
            recent.Clear();
        }

        public void Add(ref Snapshot snapshot, Description description)
        {
            World from = Find(snapshot.Baseline), world = spare[spare.Count - 1];
            world.Tick = snapshot.Tick;
            deltas.Read(snapshot.Delta.Bytes, from, world);
            Name(world, snapshot.Names);
            CheckIndices(world, description);

            spare.RemoveAt(spare.Count - 1);
            recent.Add(world);
            if (from != empty) SetBaseline(from);
            if (recent.Count > Kept)
            {
                if (recent[0] != baseline) spare.Add(recent[0]);
                recent.RemoveAt(0);
            }
            // The pool grows all at once, so that garbage comes only with a world larger than any before.
            foreach (World other in recent) other.ReserveLike(world);
            foreach (World other in spare) other.ReserveLike(world);
        }

        /// <summary>Cuts a tick to the range that is kept, and gives the worlds on either side of it.</summary>
        public double Around(double tick, out World before, out World after)
        {
            tick = tick > recent[0].Tick ? Math.Min(tick, Newest.Tick) : recent[0].Tick;
            int index = recent.Count - 1;
            while (recent[index].Tick > tick) index--;
            before = recent[index];
            after = recent[Math.Min(index + 1, recent.Count - 1)];
            return tick;
        }

        World Find(uint tick)
        {
            if (tick == 0) return empty;
            if (baseline != null && baseline.Tick == tick) return baseline;
            foreach (World world in recent)
            {
                if (world.Tick == tick) return world;
            }
            throw new MalformedException("a snapshot's baseline is unknown");
        }

        void SetBaseline(World world)
        {
            if (baseline != null && baseline != world && !recent.Contains(baseline)) spare.Add(baseline);
            baseline = world;
        }

        void Name(World world, Vector unitNames)
        {
            for (int i = 0; i < unitNames.Count; i++)
            {
                UnitName entry = Read.UnitName(unitNames.Table(i));
                int index = Lists.IndexOf(world.UnitList, entry.Unit);
                if (index < 0) continue;
                Unit unit = world.UnitList[index];
                unit.Name = names.Get(entry.Name);
                world.UnitList[index] = unit;
            }
        }

        static void CheckIndices(World world, Description description)
        {
            foreach (Unit unit in world.UnitList)
            {
                if (unit.Type >= description.UnitTypes.Length) throw new MalformedException("a unit's type is unknown");
                for (int layer = 0; layer < Unit.Layers; layer++)
                {
                    Machine machine = unit.Machine(layer);
                    if (machine.Running && machine.State >= description.States.Length)
                        throw new MalformedException("a unit's state is unknown");
                }
            }
        }
    }
}
