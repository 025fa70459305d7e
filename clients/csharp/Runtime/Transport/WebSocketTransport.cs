#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.WebSockets;
using System.Threading;
using System.Threading.Tasks;
using Riposte.Wire;

namespace Riposte.Transport
{
    /// <summary>
    /// The platform's WebSocket. One thread reads and another writes. Each trades a pair of buffers with the caller
    /// under a lock that is never held over I/O, so the caller neither blocks nor allocates.
    /// </summary>
    sealed class WebSocketTransport : ITransport
    {
        // Far more than the server sends at once, since it cuts a long message into parts.
        const int MaxMessageBytes = 16 << 20, ChunkBytes = 16 << 10;

        // Mono's WebSocket gives empty parts without end for a frame whose length has its top bit set.
        const int MaxEmptyParts = 100;

        // With this much untaken, the reader waits, and TCP holds the server back.
        const int MaxInboxBytes = 4 << 20;
        const int MaxOutboxBytes = 1 << 20;

        // To close with the server's last bytes unread would reset the connection, and might lose our Leave.
        const int LingerMilliseconds = 1000;

        static readonly CancellationToken Never = CancellationToken.None;
        readonly Thread reader;
        volatile IPEndPoint? peer;

        // Guarded by the gate. Each box has messages, each after its length.
        readonly object gate = new object();
        ByteList inbox = new ByteList(64 << 10), outbox = new ByteList(16 << 10);
        WebSocket? socket;
        ReceiveResult ending;

        // The caller's own.
        ByteList collected = new ByteList(64 << 10);
        int taken;
        Task<IPAddress[]>? udpHost;

        public WebSocketTransport(Uri url, ClientOptions options)
        {
            reader = new Thread(() => Read(url, options)) { IsBackground = true, Name = "Riposte reader" };
            reader.Start();
        }

        public string Reason { get; private set; } = "";
        bool IsClosing => ending != ReceiveResult.Nothing;

        public void Send(ArraySegment<byte> message)
        {
            lock (gate)
            {
                Post(outbox, message);
                if (outbox.Count > MaxOutboxBytes) End("the server takes nothing that is sent");
                Monitor.PulseAll(gate);
            }
        }

        // Each batch ends with Nothing, so that a flood cannot keep the caller here.
        public ReceiveResult Receive(out ArraySegment<byte> message)
        {
            lock (gate)
            {
                if (taken == 0 && inbox.Count >= MaxInboxBytes) Monitor.PulseAll(gate);
                if (taken == 0) Swap(ref inbox, ref collected);
                message = taken < collected.Count ? collected.Next(ref taken) : default;
                if (message.Array != null) return ReceiveResult.Message;
                collected.Count = taken = 0;
                return inbox.Count == 0 ? ending : ReceiveResult.Nothing;
            }
        }

        /// <summary>
        /// A socket for that host and port, or null while their address is not known. If the host is empty or the port
        /// is 0, it is this connection's.
        /// </summary>
        public IPacketSocket? OpenUdp(string host, int port)
        {
            IPEndPoint? reached = peer;
            if (reached == null) return null;
            if (host == "") return new UdpSocket(new IPEndPoint(reached.Address, port == 0 ? reached.Port : port));
            udpHost ??= Task.Run(() => Dns.GetHostAddresses(host));
            if (udpHost.Status != TaskStatus.RanToCompletion || udpHost.Result.Length == 0) return null;
            // The kind of address that has reached the server once is the likelier to do so again.
            IPAddress kind = reached.Address.IsIPv4MappedToIPv6 ? IPAddress.Any : reached.Address;
            IPAddress? like = Array.Find(udpHost.Result, each => each.AddressFamily == kind.AddressFamily);
            return new UdpSocket(new IPEndPoint(like ?? udpHost.Result[0], port == 0 ? reached.Port : port));
        }

        public void Dispose() => End("closed");

        void Post(ByteList box, ArraySegment<byte> message)
        {
            if (IsClosing) return;
            box.Add(message.Count, 4);
            box.Add(message);
        }

        void End(string reason, ReceiveResult result = ReceiveResult.Closed)
        {
            lock (gate)
            {
                if (IsClosing) return;
                Reason = reason;
                ending = result;
                Monitor.PulseAll(gate);
            }
        }

        // Both threads catch everything: streams throw many types, and one that escaped would end the game.
        void Read(Uri url, ClientOptions options)
        {
            try
            {
                Stream stream = Dial(url, options);
                new Thread(() => Write(stream)) { IsBackground = true, Name = "Riposte writer" }.Start();
                WebSocket opened = Dialer.Upgrade(new BlockingStream(stream), url);
                lock (gate)
                {
                    socket = opened;
                    Monitor.PulseAll(gate);
                }
                ReadMessages(opened);
                End("the server closed the connection");
            }
            catch (Exception failure)
            {
                Exception cause = CauseOf(failure);
                if ((cause as WebSocketException)?.WebSocketErrorCode == WebSocketError.Faulted)
                    cause = new MalformedException("it breaks RFC 6455");
                if (cause is MalformedException)
                    End("the server sent a malformed frame: " + cause.Message, ReceiveResult.Malformed);
                else End(cause.Message);
            }
        }

        // A name may have several addresses, so UDP takes the one that TCP reached, if that can be known.
        Stream Dial(Uri url, ClientOptions options)
        {
            if (options.Dial != null)
            {
                if (options.Udp) Task.Run(() => peer = Dialer.Resolve(url));
                return options.Dial(url);
            }
            Stream stream = Dialer.Dial(url, options.CheckCertificate, out IPEndPoint? reached);
            peer = reached;
            return stream;
        }

        void ReadMessages(WebSocket opened)
        {
            var message = new ByteList(64 << 10);
            for (int emptyParts = 0; ;)
            {
                int at = message.Extend(ChunkBytes);
                var reading = opened.ReceiveAsync(new Memory<byte>(message.Data, at, ChunkBytes), Never);
                ValueWebSocketReceiveResult part = reading.IsCompleted ? reading.Result : reading.AsTask().Result;
                message.Count = at + part.Count;
                if (part.MessageType == WebSocketMessageType.Close) return;
                if (part.MessageType == WebSocketMessageType.Text) throw new MalformedException("it is not binary");
                if (message.Count > MaxMessageBytes) throw new MalformedException("it is too long");
                emptyParts = part.Count == 0 ? emptyParts + 1 : 0;
                if (emptyParts > MaxEmptyParts) throw new MalformedException("it has no end");
                if (!part.EndOfMessage) continue;
                lock (gate)
                {
                    while (inbox.Count >= MaxInboxBytes && !IsClosing) Monitor.Wait(gate);
                    Post(inbox, message.All);
                }
                message.Count = 0;
            }
        }

        void Write(Stream stream)
        {
            try
            {
                using (stream)
                {
                    // If a write fails, the server may have said why it hung up, and the reader must get that far.
                    try { WriteMessages(); }
                    finally { reader.Join(LingerMilliseconds); }
                }
            }
            catch (Exception failure)
            {
                End(CauseOf(failure).Message);
            }
        }

        void WriteMessages()
        {
            var sending = new ByteList(16 << 10);
            WebSocket? opened;
            lock (gate)
            {
                while (!IsClosing && socket == null) Monitor.Wait(gate);
                opened = socket;
            }
            if (opened == null) return;
            for (bool isLast = false; !isLast; sending.Count = 0)
            {
                lock (gate)
                {
                    while (!IsClosing && outbox.Count == 0) Monitor.Wait(gate);
                    isLast = IsClosing;
                    Swap(ref outbox, ref sending);
                }
                for (int at = 0; at < sending.Count;)
                {
                    ReadOnlyMemory<byte> message = sending.Next(ref at);
                    opened.SendAsync(message, WebSocketMessageType.Binary, true, Never).AsTask().Wait();
                }
            }
            // This may wait for the server to hang up, which it might never do.
            Task.Run(() => opened.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", Never))
                .Wait(LingerMilliseconds);
        }

        // GetBaseException stops just inside the AggregateException of a task that had to be waited for.
        static Exception CauseOf(Exception failure) =>
            failure.InnerException == null ? failure : CauseOf(failure.InnerException);

        static void Swap(ref ByteList a, ref ByteList b)
        {
            ByteList first = a;
            a = b;
            b = first;
        }
    }
}
