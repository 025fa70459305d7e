#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Riposte.Wire
{
    /// <summary>A name comes again until it is acknowledged, and with each unit of a wave. One string serves.</summary>
    sealed class NameCache
    {
        const int MaxNames = 4096;

        readonly Dictionary<ArraySegment<byte>, string> names =
            new Dictionary<ArraySegment<byte>, string>(new SameBytes());

        public string Get(ArraySegment<byte> bytes)
        {
            if (bytes.Count == 0) return "";
            if (names.TryGetValue(bytes, out string? name)) return name;
            if (names.Count == MaxNames) names.Clear();
            var copy = new ByteList(bytes.Count);
            copy.Add(bytes);
            return names[copy.All] = Encoding.UTF8.GetString(copy.Data, 0, copy.Count);
        }

        sealed class SameBytes : IEqualityComparer<ArraySegment<byte>>
        {
            public bool Equals(ArraySegment<byte> a, ArraySegment<byte> b) => a.AsSpan().SequenceEqual(b);

            public int GetHashCode(ArraySegment<byte> bytes)
            {
                int hash = 0;
                for (int i = 0; i < bytes.Count; i++) hash = hash * 31 + bytes[i];
                return hash;
            }
        }
    }
}
