using System;
using System.Collections.Generic;
using System.Text;

namespace Riposte.Wire
{
    struct InputFrame
    {
        public short MoveX, MoveZ, AimPitch;
        public ushort AimYaw;
        public uint Held, Pressed, ViewTick;
    }

    /// <summary>
    /// Writes the messages of proto/client.fbs, front to back. Every field gets four bytes, so all stay aligned.
    /// A result is good until the next call.
    /// </summary>
    sealed class MessageWriter
    {
        const uint ClientIdentifier = 'R' | 'P' << 8 | 'C' << 16 | 'L' << 24;

        enum Body { Join = 1, Inputs, Leave, PlaybackControl }

        readonly ByteList bytes = new ByteList(4096);
        int table;

        public ArraySegment<byte> Join(JoinOptions options, string token, uint epoch)
        {
            Begin(Body.Join, 8);
            Set(0, Session.ProtocolVersion);
            SetText(1, options.Name);
            SetText(2, options.Unit);
            SetText(3, options.Match);
            SetText(4, token);
            Set(5, options.Spectate ? 1 : 0);
            Set(7, epoch);
            return bytes.All;
        }

        public ArraySegment<byte> Inputs(
            uint epoch, uint firstFrame, List<InputFrame> frames, uint snapshotAck, uint eventAck, uint sentAt)
        {
            Begin(Body.Inputs, 6);
            Set(0, epoch);
            Set(1, firstFrame);
            Set(3, snapshotAck);
            Set(4, eventAck);
            Set(5, sentAt);
            PointHere(Field(2));
            bytes.Add(frames.Count, 4);
            foreach (InputFrame frame in frames)
            {
                bytes.Add(frame.MoveX, 2);
                bytes.Add(frame.MoveZ, 2);
                bytes.Add(frame.Held, 4);
                bytes.Add(frame.Pressed, 4);
                bytes.Add(frame.AimYaw, 2);
                bytes.Add(frame.AimPitch, 2);
                bytes.Add(frame.ViewTick, 4);
            }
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
            bytes.Add(4 + 4 * fields, 2);
            for (int i = 0; i < fields; i++) bytes.Add(4 + 4 * i, 2);
            Align();
            PointHere(referrer);
            table = bytes.Count;
            bytes.Add(table - vtable, 4);
            for (int i = 0; i < fields; i++) bytes.Add(0, 4);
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

        int Field(int field) => table + 4 + 4 * field;
        void Set(int field, long value) => bytes.Set(Field(field), value, 4);
        void PointHere(int referrer) => bytes.Set(referrer, bytes.Count - referrer, 4);
        void Align() => bytes.Add(0, -bytes.Count & 3);
    }
}
