#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>The epoch's recent worlds, in a fixed pool. A snapshot that is malformed changes none.</summary>
    sealed class History
    {
        const int Kept = 32;

        readonly List<World> recent = new List<World>(Kept + 1);

        // One more than are kept, for the one being read.
        readonly List<World> spare = new List<World>(Kept + 1);
        readonly WorldReader reader;

        public History(BitReader bits)
        {
            reader = new WorldReader(this, bits);
            for (int i = 0; i < Kept + 1; i++) spare.Add(new World());
        }

        public World? Newest => recent.Count == 0 ? null : recent[recent.Count - 1];

        /// <summary>The oldest first.</summary>
        public Slice<World> Worlds => new Slice<World>(recent);

        public void Clear()
        {
            foreach (World world in recent) spare.Add(world);
            recent.Clear();
        }

        /// <summary>Reads the rest of a snapshot from the reader that it was made with.</summary>
        public void Add(SnapshotHead head, FieldTable table, Description description)
        {
            World world = spare[spare.Count - 1];
            reader.Read(head, table, world.Records);
            world.Fill(head.Tick, table);
            CheckIndices(world, description);

            spare.RemoveAt(spare.Count - 1);
            recent.Add(world);
            if (recent.Count > Kept)
            {
                spare.Add(recent[0]);
                recent.RemoveAt(0);
            }
            // The pool grows all at once, so that garbage comes only with a world larger than any before.
            foreach (World other in recent) other.ReserveLike(world);
            foreach (World other in spare) other.ReserveLike(world);
        }

        /// <summary>Cuts a tick to the range that is kept, and gives the worlds on either side of it.</summary>
        public double Around(double tick, out World before, out World after)
        {
            tick = tick > recent[0].Tick ? Math.Min(tick, recent[recent.Count - 1].Tick) : recent[0].Tick;
            int index = recent.Count - 1;
            while (recent[index].Tick > tick) index--;
            before = recent[index];
            after = recent[Math.Min(index + 1, recent.Count - 1)];
            return tick;
        }

        public World Find(long tick)
        {
            foreach (World world in recent)
            {
                if (world.Tick == tick) return world;
            }
            throw new MalformedException("a snapshot's baseline is unknown");
        }

        static void CheckIndices(World world, Description description)
        {
            foreach (Unit unit in world.UnitList)
            {
                if ((uint)unit.Type >= description.UnitTypes.Length)
                    throw new MalformedException("a unit's type is unknown");
                for (int layer = 0; layer < Unit.Layers; layer++)
                {
                    Machine machine = unit.Machine(layer);
                    if (machine.Running && (uint)machine.State >= description.States.Length)
                        throw new MalformedException("a unit's state is unknown");
                }
            }
        }
    }
}
