#nullable enable
using System;
using System.Text;

namespace Riposte.Wire
{
    /// <summary>
    /// Writes the messages of proto/client.fbs, front to back. Every field gets eight bytes, so all stay aligned.
    /// A result is good until the next call.
    /// </summary>
    sealed class MessageWriter
    {
        const uint ClientIdentifier = 'R' | 'P' << 8 | 'C' << 16 | 'L' << 24;

        enum Body { Join = 1, Leave = 3, PlaybackControl, Choose, CustomMessage }

        readonly ByteList bytes = new ByteList(4096);
        int table;

        /// <summary>`last` is the last Welcome, if this is to come back.</summary>
        public ArraySegment<byte> Join(JoinOptions options, Welcome? last, bool udp, bool predict)
        {
            Begin(Body.Join, 10);
            Set(0, Session.ProtocolVersion);
            SetText(1, options.Name);
            SetText(2, options.Unit);
            SetText(3, last?.Match ?? options.Match);
            SetText(4, string.IsNullOrEmpty(last?.Token) ? options.Token : last.Token);
            Set(5, options.Spectate ? 1 : 0);
            Set(6, udp ? 1 : 0);
            Set(7, last?.Epoch ?? 0);
            Set(8, (long)(last?.Content ?? 0));
            Set(9, predict ? 1 : 0);
            return bytes.All;
        }

        public ArraySegment<byte> Leave()
        {
            Begin(Body.Leave, 0);
            return bytes.All;
        }

        public ArraySegment<byte> PlaybackControl(PlaybackAction action, uint value)
        {
            Begin(Body.PlaybackControl, 2);
            Set(0, (long)action);
            Set(1, value);
            return bytes.All;
        }

        public ArraySegment<byte> Choose(uint epoch, int loadout)
        {
            Begin(Body.Choose, 2);
            Set(0, epoch);
            Set(1, loadout);
            return bytes.All;
        }

        public ArraySegment<byte> CustomMessage(MessageTarget target, int seat, string text)
        {
            Begin(Body.CustomMessage, 3);
            Set(0, (long)target);
            Set(1, seat);
            SetText(2, text);
            return bytes.All;
        }

        void Begin(Body body, int fields)
        {
            bytes.Count = 0;
            bytes.Add(0, 4);
            bytes.Add(ClientIdentifier, 4);
            AddTable(0, 2);
            Set(0, (long)body);
            AddTable(Field(1), fields);
        }

        void AddTable(int referrer, int fields)
        {
            int vtable = bytes.Count;
            bytes.Add(4 + 2 * fields, 2);
            bytes.Add(8 + 8 * fields, 2);
            for (int i = 0; i < fields; i++) bytes.Add(8 + 8 * i, 2);
            Align();
            PointHere(referrer);
            table = bytes.Count;
            bytes.Add(table - vtable, 8);
            for (int i = 0; i < fields; i++) bytes.Add(0, 8);
        }

        void SetText(int field, string text)
        {
            byte[] utf8 = Encoding.UTF8.GetBytes(text ?? "");
            PointHere(Field(field));
            bytes.Add(utf8.Length, 4);
            bytes.Add(new ArraySegment<byte>(utf8));
            bytes.Add(0, 1);
            Align();
        }

        int Field(int field) => table + 8 + 8 * field;
        void Set(int field, long value) => bytes.Set(Field(field), value, 8);
        void PointHere(int referrer) => bytes.Set(referrer, bytes.Count - referrer, 4);
        void Align() => bytes.Add(0, -bytes.Count & 7);
    }
}
