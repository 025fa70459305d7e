#nullable enable
using System;

namespace Riposte.Wire
{
    /// <summary>Reads the codes of docs/reference/packed.md.</summary>
    sealed class BitReader
    {
        const int MaxWidth = 48;

        readonly ByteList text = new ByteList(256);
        ArraySegment<byte> bytes;
        long position;

        public void Open(ArraySegment<byte> stream, int skippedBytes)
        {
            bytes = stream;
            position = 8L * skippedBytes;
        }

        public bool Flag()
        {
            if (position >> 3 >= bytes.Count) throw new MalformedException("it is cut short");
            int bit = bytes[(int)(position >> 3)] >> (int)(position & 7) & 1;
            position++;
            return bit != 0;
        }

        public long Unsigned(int k)
        {
            int width = k;
            while (!Flag())
            {
                if (++width > MaxWidth) throw new MalformedException("a number is too long");
            }
            return (1L << width) + Bits(width) - (1L << k);
        }

        public long Signed(int k)
        {
            long value = Unsigned(k);
            return value % 2 == 0 ? value / 2 : -(value + 1) / 2;
        }

        /// <summary>The UTF-8 is good until the next call.</summary>
        public ArraySegment<byte> Text()
        {
            text.Count = 0;
            for (long left = Unsigned(3); left > 0; left--) text.Add(Bits(8), 1);
            return text.All;
        }

        public uint UInt(int k, string what) => ToUInt(Unsigned(k), what);
        public int AtMost(int k, int most, string what) => (int)Within(Unsigned(k), 0, most, what);
        public static uint ToUInt(long value, string what) => (uint)Within(value, 0, uint.MaxValue, what);

        public static long Within(long value, long least, long most, string what)
        {
            if (value < least || value > most) throw new MalformedException(what + " is out of range");
            return value;
        }

        long Bits(int count)
        {
            long value = 0;
            for (int i = 0; i < count; i++)
            {
                if (Flag()) value |= 1L << i;
            }
            return value;
        }
    }
}
