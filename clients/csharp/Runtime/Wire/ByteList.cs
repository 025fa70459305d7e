#nullable enable
using System;

namespace Riposte.Wire
{
    /// <summary>Bytes that keep their room when cleared. Numbers are little-endian.</summary>
    sealed class ByteList
    {
        public byte[] Data;
        public int Count;

        public ByteList(int capacity) { Data = new byte[capacity]; }

        public ArraySegment<byte> All => new ArraySegment<byte>(Data, 0, Count);

        /// <summary>Adds bytes of any value, and gives where they start. It may replace Data.</summary>
        public int Extend(int count)
        {
            if (Count + count > Data.Length) Array.Resize(ref Data, Math.Max(Count + count, 2 * Data.Length));
            Count += count;
            return Count - count;
        }

        public void Add(ArraySegment<byte> bytes)
        {
            int at = Extend(bytes.Count);
            if (bytes.Count > 0) bytes.CopyTo(Data, at);
        }

        public void Add(long value, int size) => Set(Extend(size), value, size);

        public void Set(int at, long value, int size)
        {
            for (int i = 0; i < size; i++) Data[at + i] = (byte)(value >> 8 * i);
        }

        public ulong Get(int at, int size)
        {
            ulong value = 0;
            for (int i = 0; i < size; i++) value |= (ulong)Data[at + i] << 8 * i;
            return value;
        }

        /// <summary>Gives the bytes that follow their length at a position, and moves that past them.</summary>
        public ArraySegment<byte> Next(ref int at)
        {
            int count = (int)Get(at, 4);
            at += 4 + count;
            return new ArraySegment<byte>(Data, at - count, count);
        }
    }
}
