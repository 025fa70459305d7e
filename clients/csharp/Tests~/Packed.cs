using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

/// <summary>Writes the server's packed messages, as docs/reference/packed.md has them.</summary>
sealed class Packed
{
    static readonly string[] Records = { "unit", "thing", "scoreboard", "own", "event", "weather" };
    static readonly string[] Codes = { "change", "turn", "value", "clock", "list", "cipher" };
    const int Cue = 2;

    readonly List<bool> bits = new List<bool>();

    public static IEnumerable<string> ReleasedFields =>
        File.ReadAllLines(Runner.InRepository("proto/fields.csv")).Skip(1);

    public byte[] Bytes
    {
        get
        {
            var bytes = new byte[(bits.Count + 7) / 8];
            new System.Collections.BitArray(bits.ToArray()).CopyTo(bytes, 0);
            return bytes;
        }
    }

    /// <summary>From rows like those of proto/fields.csv.</summary>
    public static byte[] Table(IEnumerable<string> rows)
    {
        Packed to = new Packed().U(6, rows.Count());
        foreach (string[] cells in rows.Select(row => row.Split(',')))
        {
            Func<int, long> at = column => long.Parse(cells[column]);
            to.Text(cells[0]).U(1, Array.IndexOf(Records, cells[1])).U(2, at(2)).U(1, Array.IndexOf(Codes, cells[3]))
                .U(2, at(4)).Flag(at(5) == 1).S(0, at(6)).S(0, at(7)).S(0, at(8)).U(0, at(9));
        }
        return to.Bytes;
    }

    /// <summary>
    /// Each event is a Cue, given as its tick. `units` writes their list, which is otherwise unchanged.
    /// </summary>
    public static byte[] Snapshot(
        long tick, long back = 0, int epoch = 1, bool waiting = false, long? echo = null, long? frameAck = null,
        long? slack = null, long slackTick = 0, int firstEvent = 0, int[] events = null, Action<Packed> units = null)
    {
        Packed to = new Packed().Bits(8, 1).U(0, epoch).U(14, tick).U(2, back).Flag(waiting).Flag(echo.HasValue);
        if (echo.HasValue) to.U(16, echo.Value);
        to.Flag(frameAck.HasValue);
        if (frameAck.HasValue) to.S(3, frameAck.Value - tick);
        to.Flag(slack.HasValue);
        if (slack.HasValue) to.S(1, slack.Value).U(0, frameAck.Value - slackTick);
        to.Cues(tick, firstEvent, events ?? new int[0]).U(3, 0).Flag(false);
        if (units != null) units(to);
        else to.U(0, 0).U(1, 0);
        return to.U(0, 0).U(1, 0).Bytes;
    }

    public static byte[] Events(long tick, int firstEvent, params int[] events) =>
        new Packed().Bits(8, 3).U(0, 1).U(14, tick).Cues(tick, firstEvent, events).Bytes;

    public Packed Flag(bool isSet) => Bits(1, isSet ? 1 : 0);
    public Packed S(int k, long value) => U(k, value < 0 ? -2 * value - 1 : 2 * value);

    public Packed U(int k, long value)
    {
        int width = Convert.ToString(value + (1L << k), 2).Length - 1;
        return Bits(width - k, 0).Flag(true).Bits(width, value + (1L << k));
    }

    public Packed Text(string text)
    {
        U(3, Encoding.UTF8.GetByteCount(text));
        foreach (byte next in Encoding.UTF8.GetBytes(text)) Bits(8, next);
        return this;
    }

    Packed Bits(int count, long value)
    {
        for (int i = 0; i < count; i++) bits.Add((value >> i & 1) != 0);
        return this;
    }

    // The first group of the released table's events: the kind, and then fields that stay 0.
    Packed Cues(long tick, int firstEvent, int[] ticks)
    {
        U(8, firstEvent).U(1, ticks.Length);
        var group = ReleasedGroup.Value;
        foreach (int happened in ticks)
        {
            U(1, tick - happened).U(3, 1);
            foreach (string[] field in group)
            {
                if (field[5] == "1") Flag(false);
                else U(int.Parse(field[4]), field[0] == "kind" ? Cue : 0);
            }
        }
        return this;
    }

    static readonly Lazy<string[][]> ReleasedGroup = new Lazy<string[][]>(() =>
        ReleasedFields.Select(row => row.Split(',')).Where(cells => cells[1] == "event" && cells[2] == "0").ToArray());
}
