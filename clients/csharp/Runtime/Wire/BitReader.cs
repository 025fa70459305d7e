using System;

namespace Riposte.Wire
{
    /// <summary>The codes of docs/reference/protocol.md, "Deltas".</summary>
    sealed class BitReader
    {
        const int MaxWidth = 48;

        ArraySegment<byte> bytes;
        long position;

        public void Open(ArraySegment<byte> stream)
        {
            bytes = stream;
            position = 0;
        }

        public bool Flag()
        {
            if (position >> 3 >= bytes.Count) throw new MalformedException("a delta is cut short");
            int bit = bytes.Array[bytes.Offset + (int)(position >> 3)] >> (int)(position & 7) & 1;
            position++;
            return bit != 0;
        }

        public long Unsigned(int k)
        {
            int width = k;
            while (!Flag())
            {
                if (++width > MaxWidth) throw new MalformedException("a number in a delta is too long");
            }
            long rest = 0;
            for (int i = 0; i < width; i++)
            {
                if (Flag()) rest |= 1L << i;
            }
            return (1L << width) + rest - (1L << k);
        }

        public long Signed(int k)
        {
            long value = Unsigned(k);
            return value % 2 == 0 ? value / 2 : -(value + 1) / 2;
        }

        public uint UInt(int k) => (uint)Within(Unsigned(k), 0, uint.MaxValue);
        public int Int(int k) => (int)Within(Unsigned(k), 0, int.MaxValue);
        public void AddTo(ref int value, int k) => value = (int)Within(value + Signed(k), int.MinValue, int.MaxValue);

        public static long Within(long value, long least, long most)
        {
            if (value < least || value > most) throw new MalformedException("a number in a delta is out of range");
            return value;
        }
    }
}
