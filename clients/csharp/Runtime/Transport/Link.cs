using System;
using System.IO;
using System.Threading;
using Riposte.Wire;

namespace Riposte.Transport
{
    sealed class Ending
    {
        public string Reason;
        public bool IsMalformed;
    }

    /// <summary>
    /// One WebSocket connection. One thread reads and another writes. Each trades a pair of buffers with the caller
    /// under a lock that is never held over I/O, so the caller does not block and nothing is allocated.
    /// </summary>
    sealed class Link
    {
        // With this much untaken, the reader waits, and TCP holds the server back.
        const int MaxInboxBytes = 4 << 20;
        const int MaxOutboxBytes = 1 << 20;

        // To close with the server's last bytes unread would reset the connection, and might lose our Leave.
        const int LingerMilliseconds = 1000;
        static readonly byte[] NormalClosure = { 0x03, 0xe8 };

        readonly Thread reader;

        // Guarded by the gate. The inbox has messages, each after its length; the outbox has frames.
        readonly object gate = new object();
        readonly FrameWriter frames = new FrameWriter();
        ByteList inbox = new ByteList(64 << 10), outbox = new ByteList(16 << 10);
        bool isOpen, isClosing;
        Ending ending;

        // The caller's own.
        ByteList collected = new ByteList(64 << 10);
        int taken;

        public Link(Uri url, ClientOptions options)
        {
            reader = new Thread(() => Read(url, options)) { IsBackground = true, Name = "Riposte reader" };
            reader.Start();
        }

        /// <summary>What is sent before the connection is open waits for it.</summary>
        public void Send(ArraySegment<byte> message) => Send(Opcode.Binary, message);

        /// <summary>Readies what has come for TryTake. If nothing will follow it, says why; otherwise null.</summary>
        public Ending Collect()
        {
            if (taken < collected.Count) return null;
            collected.Count = taken = 0;
            lock (gate)
            {
                if (inbox.Count >= MaxInboxBytes) Monitor.PulseAll(gate);
                Swap(ref inbox, ref collected);
                return ending;
            }
        }

        public bool TryTake(out ArraySegment<byte> message)
        {
            message = default(ArraySegment<byte>);
            if (taken == collected.Count) return false;
            message = new ArraySegment<byte>(collected.Data, taken + 4, collected.IntAt(taken));
            taken += 4 + message.Count;
            return true;
        }

        /// <summary>What was sent still goes out. Both threads then end.</summary>
        public void Close()
        {
            lock (gate)
            {
                if (isClosing) return;
                frames.Write(Opcode.Close, new ArraySegment<byte>(NormalClosure), outbox);
                isClosing = true;
                Monitor.PulseAll(gate);
            }
        }

        void Send(Opcode opcode, ArraySegment<byte> payload)
        {
            lock (gate)
            {
                if (isClosing) return;
                frames.Write(opcode, payload, outbox);
                if (outbox.Count > MaxOutboxBytes) End("the server takes nothing that is sent");
                Monitor.PulseAll(gate);
            }
        }

        void End(string reason, bool isMalformed = false)
        {
            lock (gate)
            {
                ending = ending ?? new Ending { Reason = reason, IsMalformed = isMalformed };
                Close();
            }
        }

        // Both threads catch everything: streams throw many types, and one that escaped would end the game.
        void Read(Uri url, ClientOptions options)
        {
            try
            {
                Stream stream = options.Dial != null
                    ? options.Dial(url)
                    : Handshake.Dial(url, options.CheckCertificate);
                new Thread(() => Write(stream)) { IsBackground = true, Name = "Riposte writer" }.Start();
                Handshake.Upgrade(stream, url);
                lock (gate)
                {
                    isOpen = true;
                    Monitor.PulseAll(gate);
                }
                ReadFrames(new FrameReader(stream));
                End("the server closed the connection");
            }
            catch (MalformedException malformed)
            {
                End("the server sent a malformed frame: " + malformed.Message, true);
            }
            catch (Exception failure)
            {
                End(failure.GetBaseException().Message);
            }
        }

        void ReadFrames(FrameReader from)
        {
            ArraySegment<byte> payload;
            for (Opcode opcode; (opcode = from.Read(out payload)) != Opcode.Close;)
            {
                if (opcode == Opcode.Ping) Send(Opcode.Pong, payload);
                if (opcode != Opcode.Binary) continue;
                lock (gate)
                {
                    while (inbox.Count >= MaxInboxBytes && !isClosing) Monitor.Wait(gate);
                    if (isClosing) continue;
                    inbox.Add(payload.Count, 4);
                    inbox.Add(payload);
                }
            }
        }

        void Write(Stream stream)
        {
            try
            {
                using (stream)
                {
                    WriteFrames(stream);
                    reader.Join(LingerMilliseconds);
                }
            }
            catch (Exception failure)
            {
                End(failure.GetBaseException().Message);
            }
        }

        void WriteFrames(Stream stream)
        {
            var sending = new ByteList(16 << 10);
            for (bool isLast = false; !isLast; sending.Count = 0)
            {
                lock (gate)
                {
                    while (!isClosing && !(isOpen && outbox.Count > 0)) Monitor.Wait(gate);
                    if (!isOpen) return;
                    isLast = isClosing;
                    Swap(ref outbox, ref sending);
                }
                try
                {
                    stream.Write(sending.Data, 0, sending.Count);
                    stream.Flush();
                }
                catch (IOException)
                {
                    // The server may have said why it hung up, and the reader must get that far before the end.
                    reader.Join(LingerMilliseconds);
                    throw;
                }
            }
        }

        static void Swap(ref ByteList a, ref ByteList b)
        {
            ByteList first = a;
            a = b;
            b = first;
        }
    }
}
