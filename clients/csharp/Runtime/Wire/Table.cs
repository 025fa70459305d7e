#nullable enable
using System;
using System.Text;

namespace Riposte.Wire
{
    /// <summary>The server's bytes break the protocol. It never leaves the library: it becomes a status.</summary>
    sealed class MalformedException : Exception
    {
        public MalformedException(string reason) : base(reason) { }
    }

    /// <summary>One FlatBuffer. Every read goes through here, and is checked against its bounds.</summary>
    sealed class FlatBuffer
    {
        // Offsets may share a target, so a small message could otherwise unfold into a vast one.
        const int MaxUnfolding = 16;

        ArraySegment<byte> bytes;
        long budget;

        public Table Open(ArraySegment<byte> message, string identifier)
        {
            bytes = message;
            budget = (long)message.Count * MaxUnfolding;
            for (int i = 0; i < 4; i++)
            {
                if (Number(4 + i, 1) != identifier[i]) throw new MalformedException("it is not a ServerMessage");
            }
            return new Table(this, Follow(0));
        }

        public ArraySegment<byte> Range(long at, long count)
        {
            if (at < 0 || at + count > bytes.Count) throw new MalformedException("an offset is out of bounds");
            return bytes.Slice((int)at, (int)count);
        }

        public ulong Number(long at, int size)
        {
            ArraySegment<byte> number = Range(at, size);
            ulong value = 0;
            for (int i = size - 1; i >= 0; i--) value = value << 8 | number[i];
            return value;
        }

        public long Follow(long at) => at + (long)Number(at, 4);

        public Vector VectorAt(long at, int stride)
        {
            long count = (long)Number(at, 4);
            Range(at + 4, count * stride);
            budget -= count * stride;
            if (budget < 0) throw new MalformedException("its lists overlap too much");
            return new Vector(this, at + 4, (int)count, stride);
        }
    }

    struct Vector
    {
        readonly FlatBuffer buffer;
        readonly long start;
        readonly int stride;
        public readonly int Count;

        public Vector(FlatBuffer buffer, long start, int count, int stride)
        {
            this.buffer = buffer;
            this.start = start;
            this.stride = stride;
            Count = count;
        }

        public Table Table(int index) => new Table(buffer, buffer.Follow(At(index)));
        public ArraySegment<byte> Bytes => Count == 0 ? default : buffer.Range(start, Count);
        public string Text => Count == 0 ? "" : Encoding.UTF8.GetString(Bytes.AsSpan());

        public byte[] ToBytes() => Count == 0 ? Array.Empty<byte>() : Bytes.ToArray();
        public T[] ToArray<T>(Func<Table, T> read) => Map((v, i) => read(v.Table(i)));
        public T[] Structs<T>(Func<Table, T> read) => Map((v, i) => read(new Table(v.buffer, v.At(i), true)));
        public int[] Indices() => Map((v, i) => new Table(v.buffer, v.At(i), true).Int(0));
        public string[] Texts() => Map((v, i) => v.buffer.VectorAt(v.buffer.Follow(v.At(i)), 1).Text);

        long At(int index) => start + (long)index * stride;

        T[] Map<T>(Func<Vector, int, T> read)
        {
            var all = new T[Count];
            for (int i = 0; i < Count; i++) all[i] = read(this, i);
            return all;
        }
    }

    /// <summary>A table's fields go by their ids, and a struct's by their offsets. All that is absent is 0.</summary>
    struct Table
    {
        readonly FlatBuffer buffer;
        readonly long start, vtable;
        readonly int vtableSize;

        public Table(FlatBuffer buffer, long start, bool isStruct = false) : this()
        {
            this.buffer = buffer;
            this.start = start;
            if (isStruct) return;
            vtable = start - (int)buffer.Number(start, 4);
            vtableSize = (int)buffer.Number(vtable, 2);
            if (vtableSize < 4 || vtableSize % 2 != 0) throw new MalformedException("a vtable has a bad size");
            buffer.Range(vtable, vtableSize);
        }

        public bool Exists => buffer != null;
        public Table Required => Exists ? this : throw new MalformedException("a required table is missing");

        public bool Has(int field) => At(field) != 0;
        public bool Bool(int field) => Number(field, 1) != 0;
        public byte Byte(int field) => (byte)Number(field, 1);
        public short Short(int field) => (short)Number(field, 2);
        public ushort UShort(int field) => (ushort)Number(field, 2);
        public int Int(int field) => (int)Number(field, 4);
        public uint UInt(int field) => (uint)Number(field, 4);
        public long Long(int field) => (long)Number(field, 8);
        public ulong ULong(int field) => Number(field, 8);
        public float Float(int field) => BitConverter.Int32BitsToSingle(Int(field));
        public Table Child(int field) => Has(field) ? new Table(buffer, buffer.Follow(At(field))) : default(Table);
        public Table Struct(int field) => Has(field) ? new Table(buffer, At(field), true) : default(Table);

        public Vector Vector(int field, int stride = 4) =>
            Has(field) ? buffer.VectorAt(buffer.Follow(At(field)), stride) : default(Vector);

        long At(int field)
        {
            if (vtableSize == 0) return Exists ? start + field : 0;
            int entry = 4 + 2 * field;
            long offset = entry < vtableSize ? (long)buffer.Number(vtable + entry, 2) : 0;
            return offset == 0 ? 0 : start + offset;
        }

        ulong Number(int field, int size)
        {
            long at = At(field);
            return at == 0 ? 0 : buffer.Number(at, size);
        }
    }
}
