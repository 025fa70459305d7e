#nullable enable
namespace Riposte
{
    /// <summary>
    /// docs/reference/protocol.md, "Events", says what each field means for each kind. Point is in metres, and Normal
    /// has length 1.
    /// </summary>
    public partial struct MatchEvent
    {
        /// <summary>Whether there is a Point and a Normal.</summary>
        public bool HasContact =>
            Kind == EventKind.Hit || Kind == EventKind.Guard || Kind == EventKind.Parry || Kind == EventKind.Launch
            || Kind == EventKind.Impact;
    }

    public enum Verdict
    {
        /// <summary>It is in the picture now. One of the next two follows, with the same Id.</summary>
        Predicted,

        /// <summary>The server agrees. The event is now the server's, with its damage.</summary>
        Confirmed,

        /// <summary>It did not happen.</summary>
        Withdrawn,

        /// <summary>The server tells of one that was not predicted.</summary>
        Unforeseen,
    }

    /// <summary>A Cue, Hit, Guard, Parry, Launch or Impact. A predicted contact has no damage.</summary>
    public struct PredictedEvent
    {
        public MatchEvent Event;
        public Verdict Verdict;
        public uint Id;

        /// <summary>Play a sound or a spark when this is true, and none is ever played twice.</summary>
        public bool IsNew => Verdict == Verdict.Predicted || Verdict == Verdict.Unforeseen;
    }

    /// <summary>A snapshot disagreed with what had been predicted of the player's own unit.</summary>
    public struct Correction
    {
        public uint Tick;

        /// <summary>The first that differed, such as "position.x".</summary>
        public string Field;

        /// <summary>How many metres that moved the unit in the picture, before smoothing.</summary>
        public double Distance;
        public bool WasInputLate;
    }

    public enum PlaybackAction { Play = 1, Pause, Seek, Speed, Inspect }
}
