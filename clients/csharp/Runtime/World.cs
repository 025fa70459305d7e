#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    public enum Phase { NoMode, Countdown, Playing, Over, BetweenRounds }
    public enum ThingStage { Waiting, Flying, Returning, Stuck, Pickup }

    /// <summary>The From of a Detach event.</summary>
    public enum DetachReason { Lapsed, Thrown, Escaped, Freed, Hit, Blocked, Died, Gone }

    /// <summary>The From of a Bounce event.</summary>
    public enum BounceSurface { Ground, Wall }

    /// <summary>
    /// One snapshot, in the whole numbers of docs/reference/protocol.md, "The visible world", except that Winner is the
    /// winning team or -1. It is reused: copy what must outlast the next Poll.
    /// </summary>
    public sealed partial class World
    {
        internal readonly WorldRecords Records = new WorldRecords();
        internal readonly List<Unit> UnitList = new List<Unit>();
        internal readonly List<Thing> ThingList = new List<Thing>();
        readonly UnitElements unitElements = new UnitElements();
        readonly ThingElements thingElements = new ThingElements();
        readonly Own own = new Own();
        FieldTable? table;

        internal World() { }

        public uint Tick { get; private set; }
        public Slice<Unit> Units => new Slice<Unit>(UnitList);
        public Slice<Thing> Things => new Slice<Thing>(ThingList);
        internal Own? Own { get; private set; }

        public bool TryGetUnit(uint id, out Unit unit) => Lists.TryGet(UnitList, id, out unit);
        public bool TryGetThing(uint id, out Thing thing) => Lists.TryGet(ThingList, id, out thing);

        /// <summary>Makes all that a game sees from the records.</summary>
        internal void Fill(uint tick, FieldTable fields)
        {
            Tick = tick;
            table = fields;
            Fill(Records.Store.At(table.Scoreboard, Records.Scoreboard));
            Own = ReadOwn(own);
            UnitList.Clear();
            unitElements.Clear();
            foreach (Entry entry in Records.Units)
            {
                var unit = new Unit { Id = entry.Id, Name = entry.Name };
                unit.Fill(Records.Store.At(table.Unit, entry.Start), unitElements);
                UnitList.Add(unit);
            }
            ThingList.Clear();
            thingElements.Clear();
            foreach (Entry entry in Records.Things)
            {
                var thing = new Thing { Id = entry.Id };
                thing.Fill(Records.Store.At(table.Thing, entry.Start), thingElements);
                ThingList.Add(thing);
            }
        }

        /// <summary>Fills an Own and gives it, or gives null if the snapshot told of no unit.</summary>
        internal Own? ReadOwn(Own into)
        {
            if (table == null || Records.Own == WorldRecords.None) return null;
            into.Fill(Records.Store.At(table.Own, Records.Own));
            return into;
        }

        internal void ReserveLike(World other)
        {
            Records.ReserveLike(other.Records);
            Lists.Reserve(UnitList, other.UnitList.Capacity);
            Lists.Reserve(ThingList, other.ThingList.Capacity);
            Elements.ReserveLike(other.Elements);
            unitElements.ReserveLike(other.unitElements);
            thingElements.ReserveLike(other.thingElements);
            own.Elements.ReserveLike(other.own.Elements);
        }
    }

    /// <summary>
    /// Type is a valid index into Description.UnitTypes, as a running machine's State is into Description.States.
    /// </summary>
    public partial struct Unit : IHasId
    {
        public const int Layers = 3;

        /// <summary>Steps to a turn, of Yaw and of the aim.</summary>
        public const int YawSteps = 1024, AimSteps = 4096;

        /// <summary>Layer 0 is the base layer.</summary>
        public Machine Machine(int layer) => OfLayer(layer, Machine0, Machine1, Machine2);

        internal static T OfLayer<T>(int layer, T first, T second, T third)
        {
            if (layer < 0 || layer >= Layers) throw new ArgumentOutOfRangeException(nameof(layer));
            return layer == 0 ? first : layer == 1 ? second : third;
        }
    }

    /// <summary>
    /// A projectile, an area or a pickup. Type is for Description.Projectile, or a pickup's for Item.
    /// </summary>
    public partial struct Thing : IHasId
    {
    }
}
