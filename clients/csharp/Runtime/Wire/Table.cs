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
        const uint ServerIdentifier = 'R' | 'P' << 8 | 'S' << 16 | 'V' << 24;

        // Offsets may share a target, so a small message could otherwise unfold into a vast one.
        const int MaxUnfolding = 16;

        ArraySegment<byte> bytes;
        long budget;

        public Table Open(ArraySegment<byte> message)
        {
            bytes = message;
            budget = (long)message.Count * MaxUnfolding;
            if (Number(4, 4) != ServerIdentifier) throw new MalformedException("it is not a ServerMessage");
            return new Table(this, Follow(0));
        }

        public ArraySegment<byte> Range(long at, long count)
        {
            if (at < 0 || at + count > bytes.Count) throw new MalformedException("an offset is out of bounds");
            return new ArraySegment<byte>(bytes.Array, bytes.Offset + (int)at, (int)count);
        }

        public ulong Number(long at, int size)
        {
            int start = Range(at, size).Offset;
            ulong value = 0;
            for (int i = size - 1; i >= 0; i--) value = value << 8 | bytes.Array[start + i];
            return value;
        }

        public float Float(long at) => BitConverter.Int32BitsToSingle((int)Number(at, 4));

        public Vec3 Point(long at) => new Vec3(Float(at), Float(at + 4), Float(at + 8));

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

        public long At(int index) => start + (long)index * stride;

        public Table Table(int index) => new Table(buffer, buffer.Follow(At(index)));

        public ArraySegment<byte> Bytes => Count == 0 ? default(ArraySegment<byte>) : buffer.Range(start, Count);

        public string Text => Count == 0 ? "" : Encoding.UTF8.GetString(Bytes.Array, Bytes.Offset, Count);
    }

    /// <summary>Fields go by their order in the schema, from 0. A union takes two. One that is absent is 0.</summary>
    struct Table
    {
        public readonly FlatBuffer Buffer;
        readonly long start, vtable;
        readonly int vtableSize;

        public Table(FlatBuffer buffer, long start)
        {
            Buffer = buffer;
            this.start = start;
            vtable = start - (int)buffer.Number(start, 4);
            vtableSize = (int)buffer.Number(vtable, 2);
            if (vtableSize < 4 || vtableSize % 2 != 0) throw new MalformedException("a vtable has a bad size");
            buffer.Range(vtable, vtableSize);
        }

        /// <summary>Where the field is in the message, or 0.</summary>
        public long At(int field)
        {
            int entry = 4 + 2 * field;
            long offset = entry < vtableSize ? (long)Buffer.Number(vtable + entry, 2) : 0;
            return offset == 0 ? 0 : start + offset;
        }

        public bool Has(int field) => At(field) != 0;
        public bool Bool(int field) => Number(field, 1) != 0;
        public byte Byte(int field) => (byte)Number(field, 1);
        public ushort UShort(int field) => (ushort)Number(field, 2);
        public uint UInt(int field) => (uint)Number(field, 4);
        public int Int(int field) => (int)Number(field, 4);
        public long Long(int field) => (long)Number(field, 8);
        public float Float(int field) => BitConverter.Int32BitsToSingle(Int(field));
        public Vec3 Point(int field) => Has(field) ? Buffer.Point(At(field)) : default(Vec3);
        public string Text(int field) => Vector(field, 1).Text;

        public Table Child(int field)
        {
            if (!Has(field)) throw new MalformedException("a required table is missing");
            return new Table(Buffer, Buffer.Follow(At(field)));
        }

        public Vector Vector(int field, int stride = 4) =>
            Has(field) ? Buffer.VectorAt(Buffer.Follow(At(field)), stride) : default(Vector);

        public T[] Tables<T>(int field, Func<Table, T> read)
        {
            Vector vector = Vector(field);
            var all = new T[vector.Count];
            for (int i = 0; i < all.Length; i++) all[i] = read(vector.Table(i));
            return all;
        }

        public string[] Texts(int field)
        {
            Vector vector = Vector(field);
            var all = new string[vector.Count];
            for (int i = 0; i < all.Length; i++) all[i] = Buffer.VectorAt(Buffer.Follow(vector.At(i)), 1).Text;
            return all;
        }

        ulong Number(int field, int size)
        {
            long at = At(field);
            return at == 0 ? 0 : Buffer.Number(at, size);
        }
    }
}
