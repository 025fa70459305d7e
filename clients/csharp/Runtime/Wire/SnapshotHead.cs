#nullable enable
namespace Riposte.Wire
{
    /// <summary>The first bytes of the server's packed messages.</summary>
    enum PackedKind { Snapshot = 1, Events = 3, Part = 7, LastPart = 9 }

    /// <summary>What a snapshot says after its epoch and its tick, and before its events.</summary>
    struct SnapshotHead
    {
        public uint Tick, Back;
        public bool IsWaiting;
        public ushort? Echo;
        public uint? FrameAck;
        public long? Slack;
        public long SlackTick;

        public SnapshotHead(uint tick, BitReader bits) : this()
        {
            Tick = tick;
            Back = bits.UInt(2, "a baseline");
            IsWaiting = bits.Flag();
            if (bits.Flag()) Echo = (ushort)bits.AtMost(16, ushort.MaxValue, "echo");
            if (bits.Flag()) FrameAck = BitReader.ToUInt(tick + bits.Signed(3), "frame_ack");
            if (!bits.Flag()) return;
            Slack = bits.Signed(1);
            SlackTick = (FrameAck ?? 0) - bits.Unsigned(0);
        }
    }
}
