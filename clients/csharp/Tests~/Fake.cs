using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Riposte;

/// <summary>Small server messages about an empty world, and a reader of the client's.</summary>
static class Fake
{
    public const int JoinKind = 1, InputsKind = 2, LeaveKind = 3;

    // No departures, no arrivals, no scoreboard, no things.
    static readonly byte[] NoChange = { 0x03 };

    public static byte[] Welcome(uint epoch = 1, bool waiting = false) =>
        Message(1, 1, epoch, "m", 60, 3, 1, new object[0], "", "", "again", null, null, waiting);

    /// <summary>Each event is given as its tick.</summary>
    public static byte[] Snapshot(
        uint tick, uint baseline = 0, uint frameAck = 0, uint epoch = 1, uint firstEvent = 0, params int[] events) =>
        Message(2, epoch, tick, baseline, NoChange, null, firstEvent, Events(events), frameAck);

    public static byte[] Error(ErrorCode code, string text) => Message(3, (int)code, text);
    public static byte[] Goodbye(string reason, bool resumable) => Message(4, reason, resumable);
    public static byte[] EventList(uint firstEvent, params int[] events) => Message(6, 1, firstEvent, Events(events));

    public static byte[] Message(int kind, params object[] fields)
    {
        var to = new BinaryWriter(new MemoryStream());
        to.Write(0);
        to.Write(Encoding.ASCII.GetBytes("RPSV"));
        Write(to, 0, new object[] { kind, fields });
        return ((MemoryStream)to.BaseStream).ToArray();
    }

    public static Session Joined(List<byte[]> sent, bool waiting = false)
    {
        var session = new Session(new JoinOptions(), message => sent.Add(message.ToArray()));
        session.Connected(0);
        session.Receive(Welcome(waiting: waiting));
        return session;
    }

    public static int Kind(byte[] message) => message[Field(message, Follow(message, 0), 0)];
    public static int Number(byte[] message, int field) => BitConverter.ToInt32(message, BodyField(message, field));

    public static string Text(byte[] message, int field)
    {
        int at = Follow(message, BodyField(message, field));
        return Encoding.UTF8.GetString(message, at + 4, BitConverter.ToInt32(message, at));
    }

    /// <summary>The bytes of each InputFrame.</summary>
    public static List<byte[]> Frames(IEnumerable<byte[]> sent) => (
        from message in sent
        where Kind(message) == InputsKind
        let at = Follow(message, BodyField(message, 2))
        from i in Enumerable.Range(0, BitConverter.ToInt32(message, at))
        select message.Skip(at + 4 + 20 * i).Take(20).ToArray()).ToList();

    static List<object[]> Events(int[] ticks) => ticks.Select(tick => new object[] { tick }).ToList();
    static int Follow(byte[] m, int at) => at + BitConverter.ToInt32(m, at);
    static int BodyField(byte[] m, int field) => Field(m, Follow(m, Field(m, Follow(m, 0), 1)), field);

    static int Field(byte[] m, int table, int field) =>
        table + BitConverter.ToUInt16(m, table - BitConverter.ToInt32(m, table) + 4 + 2 * field);

    // An object[] is a table, and a list of them a vector. Each scalar takes four bytes.
    static void Write(BinaryWriter to, long referrer, object value)
    {
        long vtable = to.BaseStream.Position;
        var fields = value as object[];
        if (fields != null)
        {
            to.Write((ushort)(4 + 2 * fields.Length));
            to.Write((ushort)(4 + 4 * fields.Length));
            for (int i = 0; i < fields.Length; i++) to.Write((ushort)(fields[i] == null ? 0 : 4 + 4 * i));
        }
        long start = to.BaseStream.Position;
        to.BaseStream.Position = referrer;
        to.Write((int)(start - referrer));
        to.BaseStream.Position = start;

        byte[] bytes = value is string ? Encoding.UTF8.GetBytes((string)value) : value as byte[];
        object[] children = bytes != null ? new object[0] : fields ?? ((List<object[]>)value).ToArray();
        to.Write(fields != null ? (int)(start - vtable) : bytes?.Length ?? children.Length);
        if (bytes != null) to.Write(bytes);
        foreach (object child in children) to.Write(child is ValueType ? Convert.ToInt32(child) : 0);
        for (int i = 0; i < children.Length; i++)
        {
            if (children[i] != null && !(children[i] is ValueType)) Write(to, start + 4 + 4 * i, children[i]);
        }
    }
}
