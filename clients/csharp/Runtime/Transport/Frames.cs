using System;
using System.IO;
using System.Security.Cryptography;
using Riposte.Wire;

namespace Riposte.Transport
{
    enum Opcode { Continuation = 0, Binary = 2, Close = 8, Ping = 9, Pong = 10 }

    /// <summary>Reads the frames of RFC 6455 from a server, and joins fragments.</summary>
    sealed class FrameReader
    {
        // A Welcome, with the description of a large pack, is the longest message.
        public const int MaxMessageBytes = 16 << 20;
        const int MaxControlBytes = 125;

        readonly Stream stream;
        readonly byte[] header = new byte[8];
        readonly ByteList message = new ByteList(64 << 10), control = new ByteList(MaxControlBytes);
        bool inMessage;

        // Mono's SslStream makes tens of kilobytes of garbage for a read of any size, so each takes all that it can.
        readonly byte[] ahead = new byte[16 << 10];
        int aheadStart, aheadEnd;

        public FrameReader(Stream stream) { this.stream = stream; }

        /// <summary>Blocks for a whole message or a control frame. The payload is good until the next call.</summary>
        public Opcode Read(out ArraySegment<byte> payload)
        {
            while (true)
            {
                Fill(header, 0, 2);
                bool isLast = (header[0] & 0x80) != 0;
                var opcode = (Opcode)(header[0] & 0x7f);
                if ((header[1] & 0x80) != 0) throw new MalformedException("it is masked");
                ulong length = ReadLength(header[1]);
                if (opcode == Opcode.Close || opcode == Opcode.Ping || opcode == Opcode.Pong)
                {
                    if (!isLast || length > MaxControlBytes)
                        throw new MalformedException("a control frame is too long");
                    control.Count = 0;
                    payload = Append(control, (int)length);
                    return opcode;
                }
                if (opcode != (inMessage ? Opcode.Continuation : Opcode.Binary))
                    throw new MalformedException("it is not the next part of a binary message");
                if (!inMessage) message.Count = 0;
                if (length > (ulong)(MaxMessageBytes - message.Count)) throw new MalformedException("it is too long");
                payload = Append(message, (int)length);
                inMessage = !isLast;
                if (isLast) return Opcode.Binary;
            }
        }

        ulong ReadLength(byte first)
        {
            if (first < 126) return first;
            int size = first == 126 ? 2 : 8;
            Fill(header, 0, size);
            ulong length = 0;
            for (int i = 0; i < size; i++) length = length << 8 | header[i];
            return length;
        }

        ArraySegment<byte> Append(ByteList list, int count)
        {
            int at = list.Extend(count);
            Fill(list.Data, at, count);
            return list.All;
        }

        void Fill(byte[] into, int at, int count)
        {
            for (int end = at + count; at < end;)
            {
                if (aheadStart == aheadEnd)
                {
                    aheadStart = 0;
                    aheadEnd = stream.Read(ahead, 0, ahead.Length);
                    if (aheadEnd == 0) throw new IOException("the server closed the connection");
                }
                int part = Math.Min(end - at, aheadEnd - aheadStart);
                Buffer.BlockCopy(ahead, aheadStart, into, at, part);
                aheadStart += part;
                at += part;
            }
        }
    }

    /// <summary>Writes a client's frames, each under a fresh mask.</summary>
    sealed class FrameWriter
    {
        static readonly RandomNumberGenerator Random = RandomNumberGenerator.Create();

        readonly byte[] masks = new byte[1024];
        int mask;

        public void Write(Opcode opcode, ArraySegment<byte> payload, ByteList to)
        {
            int count = payload.Count, lengthBytes = count < 126 ? 0 : count <= ushort.MaxValue ? 2 : 8;
            to.Add(0x80 | (int)opcode, 1);
            to.Add(0x80 | (lengthBytes == 0 ? count : lengthBytes == 2 ? 126 : 127), 1);
            for (int i = lengthBytes - 1; i >= 0; i--) to.Add((long)count >> 8 * i, 1);
            if (mask == 0)
            {
                lock (Random) Random.GetBytes(masks);
            }
            to.Add(new ArraySegment<byte>(masks, mask, 4));
            int at = to.Extend(count);
            for (int i = 0; i < count; i++)
                to.Data[at + i] = (byte)(payload.Array[payload.Offset + i] ^ masks[mask + i % 4]);
            mask = (mask + 4) % masks.Length;
        }
    }
}
