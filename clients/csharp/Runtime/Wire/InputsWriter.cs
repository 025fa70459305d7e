#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte.Wire
{
    /// <summary>In millimetres. With no point, all three are 0.</summary>
    struct InputCursor
    {
        public int X, Y, Z;
        public bool HasPoint;
        public uint Unit;

        public bool Is(InputCursor other) =>
            X == other.X && Y == other.Y && Z == other.Z && HasPoint == other.HasPoint && Unit == other.Unit;
    }

    struct InputFrame
    {
        public uint Tick, Held, Pressed, Rewind;
        public short MoveX, MoveZ, AimPitch;
        public ushort AimYaw;
        public InputCursor Cursor;
    }

    struct InputsHead
    {
        public uint Epoch, SnapshotAck, EventAck;
        public ushort SentAt;
    }

    /// <summary>Writes Inputs, as docs/reference/packed.md has it. A result is good until the next call.</summary>
    sealed class InputsWriter
    {
        public const int MaxBytes = 1167;
        const int Kind = 1;

        readonly ByteList bytes = new ByteList(2 * MaxBytes);
        int usedBits;

        /// <summary>It writes the frames from `first` up to `end`, and lowers `end` if they do not all fit.</summary>
        public ArraySegment<byte> Write(InputsHead head, List<InputFrame> frames, int first, ref int end)
        {
            bytes.Count = usedBits = 0;
            bytes.Add(Kind, 1);
            Unsigned(head.Epoch, 0);
            Unsigned(head.SnapshotAck, 14);
            Unsigned(head.EventAck, 8);
            Flag(true);
            Unsigned(head.SentAt, 16);
            Unsigned(end - first, 2);
            var last = new InputFrame { Tick = head.SnapshotAck };
            for (int i = first; i < end; last = frames[i++])
            {
                Frame(frames[i], last);
                if (bytes.Count <= MaxBytes) continue;
                end = i;
                return Write(head, frames, first, ref end);
            }
            return bytes.All;
        }

        void Frame(InputFrame frame, InputFrame last)
        {
            long skipped = (long)frame.Tick - last.Tick - 1;
            bool moves = frame.MoveX != last.MoveX || frame.MoveZ != last.MoveZ;
            bool aims = frame.AimYaw != last.AimYaw || frame.AimPitch != last.AimPitch;
            bool holds = frame.Held != last.Held, rewinds = frame.Rewind != last.Rewind;
            bool points = !frame.Cursor.Is(last.Cursor);
            if (!Flag(skipped != 0 || moves || holds || frame.Pressed != 0 || aims || rewinds || points)) return;
            Signed(skipped, 0);
            if (Flag(moves))
            {
                Signed(frame.MoveX, 12);
                Signed(frame.MoveZ, 12);
            }
            if (Flag(holds)) Unsigned(frame.Held, 3);
            if (Flag(frame.Pressed != 0)) Unsigned(frame.Pressed, 3);
            if (Flag(aims))
            {
                Signed((short)(frame.AimYaw - last.AimYaw), 7);
                Signed(frame.AimPitch - last.AimPitch, 7);
            }
            if (Flag(rewinds)) Unsigned(frame.Rewind, 2);
            if (Flag(points)) Point(frame.Cursor, last.Cursor);
        }

        void Point(InputCursor cursor, InputCursor last)
        {
            Unsigned(cursor.Unit, 2);
            if (!Flag(cursor.HasPoint)) return;
            Signed((long)cursor.X - last.X, 7);
            Signed((long)cursor.Y - last.Y, 7);
            Signed((long)cursor.Z - last.Z, 7);
        }

        bool Flag(bool isSet)
        {
            if (usedBits == 0) bytes.Add(0, 1);
            if (isSet) bytes.Data[bytes.Count - 1] |= (byte)(1 << usedBits);
            usedBits = (usedBits + 1) % 8;
            return isSet;
        }

        void Unsigned(long value, int k)
        {
            long shifted = value + (1L << k);
            int width = k;
            while (!Flag(shifted >> width == 1)) width++;
            for (int i = 0; i < width; i++) Flag((shifted >> i & 1) != 0);
        }

        void Signed(long value, int k) => Unsigned(value < 0 ? -2 * value - 1 : 2 * value, k);
    }
}
