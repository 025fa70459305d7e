#nullable enable
using System.Collections.Generic;

namespace Riposte.Wire
{
    /// <summary>A unit or a thing in a world's store. Only a unit has a name.</summary>
    struct Entry : IHasId
    {
        public uint Id { get; set; }
        public int Start;
        public string Name;
    }

    /// <summary>
    /// A world as it came, with the fields that this release does not know. Later snapshots build on it.
    /// </summary>
    sealed class WorldRecords
    {
        public const int None = -1;

        public readonly RecordStore Store = new RecordStore();
        public readonly List<Entry> Units = new List<Entry>(), Things = new List<Entry>();

        /// <summary>Where each starts in the store. Own may be None.</summary>
        public int Scoreboard, Own;

        public void ReserveLike(WorldRecords other)
        {
            Store.ReserveLike(other.Store);
            Lists.Reserve(Units, other.Units.Capacity);
            Lists.Reserve(Things, other.Things.Capacity);
        }
    }

    /// <summary>Reads the part of a snapshot that follows its events, as docs/reference/packed.md has it.</summary>
    sealed class WorldReader
    {
        const int MaxUnits = 10000, MaxThings = 9216;

        readonly History history;
        readonly BitReader bits;
        readonly NameCache names = new NameCache();
        readonly List<Entry> staying = new List<Entry>(256);
        SnapshotHead head;
        RecordStore store = null!; // Read sets it first.

        public WorldReader(History history, BitReader bits)
        {
            this.history = history;
            this.bits = bits;
        }

        public void Read(SnapshotHead snapshot, FieldTable table, WorldRecords world)
        {
            head = snapshot;
            store = world.Store;
            store.Clear();
            WorldRecords? baseline = head.Back == 0 ? null : Earlier(head.Back);
            world.Scoreboard = ReadSingle(table.Scoreboard, baseline, baseline?.Scoreboard ?? WorldRecords.None);
            world.Own = WorldRecords.None;
            if (bits.Flag()) world.Own = ReadSingle(table.Own, baseline, baseline?.Own ?? WorldRecords.None);
            ReadList(table.Unit, true, world.Units);
            ReadList(table.Thing, false, world.Things);
        }

        int ReadSingle(Layout layout, WorldRecords? baseline, int start) => store.ReadChanges(
            baseline == null || start == WorldRecords.None ? Record.Blank(layout) : baseline.Store.At(layout, start),
            0, bits);

        void ReadList(Layout layout, bool ofUnits, List<Entry> list)
        {
            int most = ofUnits ? MaxUnits : MaxThings, next = 0;
            ReadDepartures(history.Newest == null ? null : ListOf(history.Newest.Records, ofUnits));
            list.Clear();
            uint id = 0;
            for (int left = bits.AtMost(1, most, "a count of entries"); left > 0; left--)
            {
                id = NextId(id, 0);
                while (next < staying.Count && staying[next].Id < id) list.Add(Carry(layout, staying[next++]));
                if (next < staying.Count && staying[next].Id == id) next++;
                list.Add(ReadEntry(layout, ofUnits, id));
            }
            while (next < staying.Count) list.Add(Carry(layout, staying[next++]));
            if (list.Count > most) throw new MalformedException("a world is too large");
        }

        void ReadDepartures(List<Entry>? before)
        {
            staying.Clear();
            int next = 0;
            uint id = 0;
            for (long left = bits.Unsigned(0); left > 0; left--)
            {
                id = NextId(id, 2);
                while (next < before?.Count && before[next].Id < id) staying.Add(before[next++]);
                if (next < before?.Count && before[next].Id == id) next++;
            }
            while (next < before?.Count) staying.Add(before[next++]);
        }

        Entry Carry(Layout layout, Entry entry)
        {
            World newest = history.Newest!; // Only its entries stay.
            entry.Start = store.Copy(newest.Records.Store.At(layout, entry.Start), head.Tick - newest.Tick);
            return entry;
        }

        Entry ReadEntry(Layout layout, bool isUnit, uint id)
        {
            long from = bits.Flag() ? bits.Unsigned(2) : head.Back;
            if (from == 0)
            {
                string name = isUnit ? names.Get(bits.Text()) : "";
                return new Entry { Id = id, Name = name, Start = store.ReadChanges(Record.Blank(layout), 0, bits) };
            }
            WorldRecords earlier = Earlier(from);
            if (!Lists.TryGet(ListOf(earlier, isUnit), id, out Entry entry))
                throw new MalformedException("an entry is not in its baseline");
            entry.Start = store.ReadChanges(earlier.Store.At(layout, entry.Start), from, bits);
            return entry;
        }

        uint NextId(uint last, int k) => BitReader.ToUInt(last + 1L + bits.Unsigned(k), "an id");
        WorldRecords Earlier(long ticks) => history.Find(head.Tick - ticks).Records;
        static List<Entry> ListOf(WorldRecords world, bool ofUnits) => ofUnits ? world.Units : world.Things;
    }
}
