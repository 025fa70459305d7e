namespace Riposte
{
    public sealed class Welcome
    {
        public uint Version, Epoch;
        public int TickRate;

        /// <summary>Ticks from one snapshot to the next.</summary>
        public int SnapshotInterval;

        /// <summary>0 for a spectator.</summary>
        public int Seat;
        public Description Description;

        /// <summary>Ids. The arena and the mode are empty if the match has none.</summary>
        public string Match, Arena, Mode;

        /// <summary>Joins the same seat again, even from another process.</summary>
        public string Token;
        internal bool Waiting;
    }

    public struct Seat
    {
        public int Number, Team;
        public uint Unit;
        public string Name, Cosmetic;
    }

    public enum ErrorCode
    {
        Unknown, BadMessage, WrongVersion, NoSuchMatch, MatchFull, BadJoin, TooSlow, Internal, BadToken, Replaced,
        Kicked, Unavailable,
    }

    public enum EventKind
    {
        None, State, Cue, Hit, Guard, Death, Respawn, Overflow, Parry, GuardBreak, Start, Wave, Spawn, Result, Refusal,
        Release, Interrupt, Effect, EffectEnd, Immune, Damage, Heal, Absorb, Resource, Level, Launch, Impact, Item,
        Vanish,
    }

    /// <summary>docs/reference/protocol.md, "Events", says what each field means for each kind.</summary>
    public struct MatchEvent
    {
        public uint Tick, Unit, Other, Thing;
        public EventKind Kind;
        public int Subject, From, Layer;
        public long Amount;
        public bool Crit;

        /// <summary>For Description.HitEffect and Description.Projectile, or 0.</summary>
        public int HitEffect, Projectile;

        /// <summary>Whether there is a Point, in metres, and a Normal.</summary>
        public bool HasContact;
        public Vec3 Point, Normal;
    }

    public enum MarkKind { Note, Hit, Death, Parting }

    public struct Mark
    {
        public uint Tick;
        public MarkKind Kind;
        public string Text;
    }

    public sealed class Timeline
    {
        public uint FirstTick, LastTick;

        /// <summary>Whether the match "changed" can be joined too: the same inputs on other tables.</summary>
        public bool Compared;
        public Mark[] Marks;
    }

    public struct Playback
    {
        public bool Playing;

        /// <summary>A percentage.</summary>
        public uint Speed;

        /// <summary>The unit that Session.Own is about, or 0.</summary>
        public uint Inspected;
    }

    public enum PlaybackAction { Play = 1, Pause, Seek, Speed, Inspect }
}
