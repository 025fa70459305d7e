using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Riposte;

/// <summary>Small server messages, and a reader of the client's FlatBuffers.</summary>
static class Fake
{
    public const int JoinKind = 1, LeaveKind = 3, WelcomeKind = 1;
    public const long ContentHash = 0x1234_5678_9abc_def0, UdpId = 77;
    public static readonly byte[] UdpKey = Enumerable.Range(1, 32).Select(i => (byte)i).ToArray();

    /// <summary>Its description has one button, one type of unit and one state.</summary>
    public static byte[] Content(IEnumerable<string> fields = null, long hash = ContentHash, string button = "a")
    {
        var one = new List<object> { new object[0] };
        object[] description = { null, new List<object> { button }, null, one, one };
        return Message(9, hash, description, Packed.Table(fields ?? Packed.ReleasedFields));
    }

    public static byte[] Welcome(uint epoch = 1, bool waiting = false, long content = ContentHash, int seat = 1) =>
        Message(1, 2, epoch, "m", 60, 3, seat, content, "", "", "again", UdpId, UdpKey, waiting);

    public static byte[] Error(ErrorCode code, string text) => Message(3, (int)code, text);
    public static byte[] Goodbye(string reason, bool resumable, string address = "") =>
        Message(4, reason, resumable, address);

    public static byte[] Message(int kind, params object[] fields)
    {
        var to = new BinaryWriter(new MemoryStream());
        to.Write(0);
        to.Write(Encoding.ASCII.GetBytes("RPSV"));
        Write(to, 0, new object[] { kind, fields });
        return ((MemoryStream)to.BaseStream).ToArray();
    }

    /// <summary>A thin client that has been welcomed at time 0.</summary>
    public static Session Joined(
        List<byte[]> sent = null, bool waiting = false, IEnumerable<string> fields = null, List<byte[]> packets = null)
    {
        Action<ArraySegment<byte>> sendPacket = packet => packets.Add(packet.ToArray());
        var session = new Session(
            new JoinOptions { Predict = false }, message => sent?.Add(message.ToArray()),
            packets == null ? null : sendPacket);
        session.Connected(0);
        session.Receive(Content(fields));
        session.Receive(Welcome(waiting: waiting));
        return session;
    }

    public static int Kind(byte[] message) => message[Field(message, Follow(message, 0), 0)];
    public static long Number(byte[] message, int field) => BitConverter.ToInt64(message, BodyField(message, field));

    public static string Text(byte[] message, int field)
    {
        int at = Follow(message, BodyField(message, field));
        return Encoding.UTF8.GetString(message, at + 4, BitConverter.ToInt32(message, at));
    }

    static int Follow(byte[] m, int at) => at + BitConverter.ToInt32(m, at);
    static int BodyField(byte[] m, int field) => Field(m, Follow(m, Field(m, Follow(m, 0), 1)), field);

    static int Field(byte[] m, int table, int field) =>
        table + BitConverter.ToUInt16(m, table - BitConverter.ToInt32(m, table) + 4 + 2 * field);

    // An object[] is a table, and a list is a vector of tables or texts. Each scalar takes eight bytes.
    static void Write(BinaryWriter to, long referrer, object value)
    {
        long vtable = to.BaseStream.Position;
        var fields = value as object[];
        if (fields != null)
        {
            to.Write((ushort)(4 + 2 * fields.Length));
            to.Write((ushort)(4 + 8 * fields.Length));
            for (int i = 0; i < fields.Length; i++) to.Write((ushort)(fields[i] == null ? 0 : 4 + 8 * i));
        }
        long start = to.BaseStream.Position;
        to.BaseStream.Position = referrer;
        to.Write((int)(start - referrer));
        to.BaseStream.Position = start;

        byte[] bytes = value is string ? Encoding.UTF8.GetBytes((string)value) : value as byte[];
        object[] children = bytes != null ? new object[0] : fields ?? ((List<object>)value).ToArray();
        to.Write(fields != null ? (int)(start - vtable) : bytes?.Length ?? children.Length);
        if (bytes != null) to.Write(bytes);
        int size = fields != null ? 8 : 4;
        foreach (object child in children)
            to.Write(BitConverter.GetBytes(child is ValueType ? Convert.ToInt64(child) : 0), 0, size);
        for (int i = 0; i < children.Length; i++)
        {
            if (children[i] != null && !(children[i] is ValueType)) Write(to, start + 4 + size * i, children[i]);
        }
    }
}
