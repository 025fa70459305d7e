using System;
using System.Collections.Generic;

namespace Riposte
{
    public enum Phase { NoMode, Countdown, Playing, Over }

    /// <summary>
    /// One snapshot, in the whole numbers of docs/reference/protocol.md, "The visible world". It is reused: copy what
    /// must outlast the next Poll.
    /// </summary>
    public sealed class World
    {
        internal readonly List<Unit> UnitList = new List<Unit>();
        internal readonly List<Thing> ThingList = new List<Thing>();
        internal readonly List<Score> ScoreList = new List<Score>();
        internal readonly List<Figures> FigureList = new List<Figures>();
        readonly List<ActiveEffect> effects = new List<ActiveEffect>();

        internal World() { }

        public uint Tick { get; internal set; }
        public Phase Phase { get; internal set; }

        /// <summary>The last tick of the countdown or of the time limit, or 0.</summary>
        public uint PhaseEnds { get; internal set; }
        public int Wave { get; internal set; }

        /// <summary>The winning team, or -1. Once the match is over, -1 is a draw.</summary>
        public int Winner { get; internal set; } = -1;

        public Slice<Unit> Units => new Slice<Unit>(UnitList);
        public Slice<Thing> Things => new Slice<Thing>(ThingList);
        public Slice<Score> Scores => new Slice<Score>(ScoreList);
        public Slice<Figures> Figures => new Slice<Figures>(FigureList);

        public bool TryGetUnit(uint id, out Unit unit) => Lists.TryGet(UnitList, id, out unit);
        public bool TryGetThing(uint id, out Thing thing) => Lists.TryGet(ThingList, id, out thing);

        internal void CopyScoreboard(World from)
        {
            Phase = from.Phase;
            PhaseEnds = from.PhaseEnds;
            Wave = from.Wave;
            Winner = from.Winner;
            Lists.Copy(from.ScoreList, ScoreList);
            Lists.Copy(from.FigureList, FigureList);
        }

        /// <summary>Copies in the effects that its units point to, since their first home will be reused.</summary>
        internal void AdoptEffects()
        {
            effects.Clear();
            for (int i = 0; i < UnitList.Count; i++)
            {
                Unit unit = UnitList[i];
                int start = effects.Count;
                foreach (ActiveEffect effect in unit.Effects) effects.Add(effect);
                unit.Effects = new Slice<ActiveEffect>(effects, start, unit.Effects.Count);
                UnitList[i] = unit;
            }
        }

        internal void ReserveLike(World other)
        {
            Lists.Reserve(UnitList, other.UnitList.Capacity);
            Lists.Reserve(ThingList, other.ThingList.Capacity);
            Lists.Reserve(ScoreList, other.ScoreList.Capacity);
            Lists.Reserve(FigureList, other.FigureList.Capacity);
            Lists.Reserve(effects, other.effects.Capacity);
        }
    }

    public struct Unit : IHasId
    {
        public const int Layers = 3;

        /// <summary>Steps to a turn, of Yaw and of the aim.</summary>
        public const int YawSteps = 1024, AimSteps = 4096;

        public uint Id { get; internal set; }
        public string Name;

        /// <summary>A valid index into Description.UnitTypes.</summary>
        public int Type;

        /// <summary>Seat 0 means that no client drives it.</summary>
        public int Team, Seat;

        /// <summary>Of its feet.</summary>
        public GridVec3 Position;
        public int Yaw, AimYaw, AimPitch, Hp, LevelsGained;
        public bool Grounded;

        /// <summary>How much lower than its type's its body is, in 1/256 m.</summary>
        public int Stoop;

        /// <summary>Bit i is Description.Switches[i], or Description.Tags[i].</summary>
        public ulong Switches, Tags;

        /// <summary>The unit that it is locked onto, and the one that summoned it; or 0.</summary>
        public uint Lock, Master;

        /// <summary>For Description.Item, or 0.</summary>
        public int Weapon;
        public long HpBonus, Shield;
        public Slice<ActiveEffect> Effects;
        internal Machine Machine0, Machine1, Machine2;

        /// <summary>Layer 0 is the base layer.</summary>
        public Machine Machine(int layer) => OfLayer(layer, Machine0, Machine1, Machine2);

        internal static T OfLayer<T>(int layer, T first, T second, T third)
        {
            if (layer < 0 || layer >= Layers) throw new ArgumentOutOfRangeException(nameof(layer));
            return layer == 0 ? first : layer == 1 ? second : third;
        }
    }

    public struct Machine
    {
        public bool Running;

        /// <summary>While it is running, a valid index into Description.States.</summary>
        public int State;

        /// <summary>Counts entries to states, loops and repeats too.</summary>
        public byte Entries;

        /// <summary>In ten-thousandths of a tick.</summary>
        public long Time;

        /// <summary>What each tick adds to Time.</summary>
        public int Speed;
    }

    public struct ActiveEffect
    {
        public int Effect, Stacks;

        /// <summary>Its last tick, or 0.</summary>
        public uint Ends;
    }

    public enum ThingStage { Waiting, Flying, Returning, Stuck, Pickup }

    /// <summary>A projectile, an area or a pickup.</summary>
    public struct Thing : IHasId
    {
        public uint Id { get; internal set; }
        public ThingStage Stage;

        /// <summary>For Description.Projectile, or for a pickup Description.Item.</summary>
        public int Type;
        public uint Owner;
        public int Team, Count;
        public GridVec3 Position, Velocity;
    }

    public struct Score
    {
        public int Team;
        public long Points;
    }

    public struct Figures
    {
        public uint Unit;
        public long Kills, Deaths, Hits, Guards, DamageDealt, DamageTaken;
    }
}
