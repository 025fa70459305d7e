#nullable enable
using System;

namespace Riposte.Wire
{
    /// <summary>Puts the parts of a long message together.</summary>
    sealed class PartJoiner
    {
        // The server's own limit. The largest levels take tens of megabytes.
        const int MaxMessageBytes = 256 << 20;

        readonly ByteList parts = new ByteList(4096);

        public void Reset() => parts.Count = 0;

        /// <summary>Whether there is a whole message now. A last part gives way to it, until the next call.</summary>
        public bool Take(ref ArraySegment<byte> message)
        {
            if (!IsPart(message)) return true;
            if (parts.Count + message.Count - 1 > MaxMessageBytes) throw new MalformedException("it is too long");
            parts.Add(message.Slice(1));
            if (message[0] == (byte)PackedKind.Part) return false;
            message = parts.All;
            Reset();
            return true;
        }

        public static bool IsPart(ArraySegment<byte> message)
        {
            var kind = (PackedKind)(message.Count == 0 ? 0 : message[0]);
            return kind == PackedKind.Part || kind == PackedKind.LastPart;
        }
    }
}
