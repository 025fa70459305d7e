#nullable enable
using System;
using Riposte.Wire;

namespace Riposte.Udp
{
    enum PacketKind : byte { Message = 1, Ping, Pong, Challenge, Response }

    /// <summary>
    /// The packets of docs/reference/protocol.md, "UDP". A result is good until the next of its sort.
    /// </summary>
    sealed class Sealer : IDisposable
    {
        public const int MaxPacketBytes = 1200;
        const int HeadBytes = 16, OverheadBytes = HeadBytes + 1 + Ciphers.TagBytes;

        // A packet this far behind the newest is dropped.
        const uint Window = 256;

        readonly ulong id;
        readonly ICipher cipher;
        readonly ByteList outgoing = new ByteList(MaxPacketBytes), incoming = new ByteList(MaxPacketBytes);
        readonly ByteList nonce = new ByteList(Ciphers.NonceBytes);

        // The number of the last packet to open, for each remainder of the window.
        readonly ulong[] opened = new ulong[Window];
        ulong lastSealed, newest;

        public Sealer(ulong id, ICipher cipher)
        {
            this.id = id;
            this.cipher = cipher;
        }

        public ArraySegment<byte> Seal(PacketKind kind, ArraySegment<byte> body)
        {
            outgoing.Count = 0;
            outgoing.Add((long)id, 8);
            outgoing.Add((long)++lastSealed, 8);
            outgoing.Add((long)kind, 1);
            outgoing.Add(body);
            outgoing.Extend(Ciphers.TagBytes);
            cipher.Seal(Nonce(false, lastSealed), outgoing.Data, HeadBytes, 1 + body.Count);
            return outgoing.All;
        }

        /// <summary>It gives false for a packet that is not the server's, or that has opened before.</summary>
        public bool Open(ArraySegment<byte> packet, out PacketKind kind, out ArraySegment<byte> body)
        {
            kind = 0;
            body = default;
            if (packet.Count < OverheadBytes || packet.Count > MaxPacketBytes) return false;
            incoming.Count = 0;
            incoming.Add(packet);
            ulong number = incoming.Get(8, 8);
            if (incoming.Get(0, 8) != id || number <= opened[number % Window]) return false;
            if (number < newest && newest - number >= Window) return false;
            int bodyBytes = packet.Count - OverheadBytes;
            if (!cipher.Open(Nonce(true, number), incoming.Data, HeadBytes, 1 + bodyBytes)) return false;
            opened[number % Window] = number;
            newest = Math.Max(newest, number);
            kind = (PacketKind)incoming.Data[HeadBytes];
            body = new ArraySegment<byte>(incoming.Data, HeadBytes + 1, bodyBytes);
            return true;
        }

        public void Dispose() => cipher.Dispose();

        byte[] Nonce(bool isFromServer, ulong number)
        {
            nonce.Set(0, isFromServer ? 1 : 0, 4);
            nonce.Set(4, (long)number, 8);
            return nonce.Data;
        }
    }
}
