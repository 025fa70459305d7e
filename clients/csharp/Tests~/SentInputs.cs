using System.Collections.Generic;
using System.Linq;

/// <summary>An Inputs message, read as docs/reference/packed.md has it.</summary>
sealed class SentInputs
{
    public struct Frame
    {
        public long Tick, MoveX, MoveZ, Held, Pressed, AimYaw, AimPitch, Rewind, Target, X, Y, Z;
        public bool HasPoint;
    }

    public readonly long Epoch, SnapshotAck, EventAck, SentAt;
    public readonly List<Frame> Frames = new List<Frame>();
    readonly byte[] bytes;
    int position = 8;

    public SentInputs(byte[] message)
    {
        bytes = message;
        Check.That(message[0] == 1 && message.Length <= 1167, "Inputs that fit a datagram");
        Epoch = U(0);
        SnapshotAck = U(14);
        EventAck = U(8);
        if (Flag()) SentAt = U(16);
        var frame = new Frame { Tick = SnapshotAck };
        for (long left = U(2); left > 0; left--)
        {
            frame.Tick++;
            frame.Pressed = 0;
            if (Flag()) ReadChanges(ref frame);
            Frames.Add(frame);
        }
        Check.That(Frames.Count <= 120 && (position + 7) / 8 == message.Length, "at most 120 frames, and no more");
    }

    public static List<Frame> FramesOf(IEnumerable<byte[]> sent) =>
        sent.Where(message => message[0] == 1).SelectMany(message => new SentInputs(message).Frames).ToList();

    void ReadChanges(ref Frame frame)
    {
        frame.Tick += S(0);
        if (Flag())
        {
            frame.MoveX = S(12);
            frame.MoveZ = S(12);
        }
        if (Flag()) frame.Held = U(3);
        if (Flag()) frame.Pressed = U(3);
        if (Flag())
        {
            frame.AimYaw = (frame.AimYaw + S(7)) & 0xffff;
            frame.AimPitch += S(7);
        }
        if (Flag()) frame.Rewind = U(2);
        if (!Flag()) return;
        frame.Target = U(2);
        frame.HasPoint = Flag();
        frame.X = frame.HasPoint ? frame.X + S(7) : 0;
        frame.Y = frame.HasPoint ? frame.Y + S(7) : 0;
        frame.Z = frame.HasPoint ? frame.Z + S(7) : 0;
    }

    bool Flag() => (bytes[position / 8] >> position++ % 8 & 1) != 0;

    long U(int k)
    {
        int width = k;
        while (!Flag()) width++;
        long rest = 0;
        for (int i = 0; i < width; i++) rest |= Flag() ? 1L << i : 0;
        return (1L << width) + rest - (1L << k);
    }

    long S(int k)
    {
        long value = U(k);
        return value % 2 == 0 ? value / 2 : -(value + 1) / 2;
    }
}
