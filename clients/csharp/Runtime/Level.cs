#nullable enable
using System;
using System.Text;

namespace Riposte
{
    /// <summary>What a triangle stops. A solid's Passes has the same bits, for what it lets through.</summary>
    [Flags]
    public enum Blocks : byte { Bodies = 1, Shots = 2, Sight = 4, All = Bodies | Shots | Sight }

    /// <summary>A mesh level. Its triangles have two sides, and their winding means nothing.</summary>
    public sealed class Level
    {
        const string Signature = "RIPLEVEL";
        const int Version = 1;
        const double GridStepsPerMetre = 1024;

        // No vertex is further from the origin along any axis, in steps of the grid.
        const int Reach = 4000 * 1024;

        /// <summary>In metres.</summary>
        public Vec3[] Vertices { get; }

        /// <summary>Three indices of vertices for each.</summary>
        public int[] Triangles { get; }

        /// <summary>One for each triangle.</summary>
        public Blocks[] Blocks { get; }

        Level(Varints numbers)
        {
            long vertices = numbers.Next(), triangles = numbers.Next();
            // Each number takes a byte at least, so a false count cannot fill the memory.
            if (triangles == 0 || vertices > 3 * triangles || 3 * vertices + 4 * triangles > numbers.BytesLeft)
                throw Damaged();
            Vertices = new Vec3[vertices];
            Triangles = new int[3 * triangles];
            Blocks = new Blocks[triangles];
            ReadVertices(numbers);
            ReadTriangles(numbers);
            if (numbers.BytesLeft > 0) throw Damaged();
        }

        /// <summary>Reads an arena's Level.</summary>
        /// <exception cref="FormatException">The bytes are no level, are of a newer format, or are damaged.</exception>
        public static Level Read(byte[] bytes)
        {
            if (bytes == null) throw new ArgumentNullException(nameof(bytes));
            if (bytes.Length <= Signature.Length || Encoding.ASCII.GetString(bytes, 0, Signature.Length) != Signature)
                throw new FormatException("The bytes are not a Riposte level.");
            if (bytes[Signature.Length] != Version) throw new FormatException("The level is from a newer release.");
            return new Level(new Varints(bytes, Signature.Length + 1));
        }

        static FormatException Damaged() => new FormatException("The level is damaged.");

        void ReadVertices(Varints numbers)
        {
            for (int i = 0, x = 0, y = 0, z = 0; i < Vertices.Length; i++)
            {
                x = numbers.Change(x, -Reach, Reach);
                y = numbers.Change(y, -Reach, Reach);
                z = numbers.Change(z, -Reach, Reach);
                Vertices[i] = 1 / GridStepsPerMetre * new Vec3(x, y, z);
            }
        }

        void ReadTriangles(Varints numbers)
        {
            for (int i = 0; i < Blocks.Length; i++)
            {
                // A first corner counts from the first corner before it, and the others from their neighbour.
                int index = i == 0 ? 0 : Triangles[3 * i - 3];
                for (int corner = 0; corner < 3; corner++)
                    Triangles[3 * i + corner] = index = numbers.Change(index, 0, Vertices.Length - 1);
                Blocks[i] = (Blocks)numbers.Change(0, 1, (int)Riposte.Blocks.All);
            }
        }

        sealed class Varints
        {
            // Every number of a sound level fits five bytes of seven bits.
            const int MaxShift = 28;

            readonly byte[] bytes;
            int at;

            public Varints(byte[] bytes, int at)
            {
                this.bytes = bytes;
                this.at = at;
            }

            public int BytesLeft => bytes.Length - at;

            public long Next()
            {
                long value = 0;
                for (int shift = 0; BytesLeft > 0 && shift <= MaxShift; shift += 7)
                {
                    value |= (bytes[at] & 127L) << shift;
                    if (bytes[at++] < 128) return value;
                }
                throw Damaged();
            }

            /// <summary>Adds the next number, which is zigzag-coded, to a value.</summary>
            public int Change(int value, int least, int most)
            {
                long code = Next(), sum = value + (code >> 1 ^ -(code & 1));
                return least <= sum && sum <= most ? (int)sum : throw Damaged();
            }
        }
    }
}
