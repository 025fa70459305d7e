#nullable enable
using System;
using System.Diagnostics;

namespace Riposte
{
    /// <summary>A Session over a transport and UDP. It connects at the first Poll, and again when it has to.</summary>
    public sealed class Client : IDisposable
    {
        // Seconds between tries. The wait doubles, and is spread so that a match's clients do not all come at once.
        const double FirstWait = 0.1, LongestWait = 1;

        // A flood of packets must not keep the game in Poll.
        const int MaxPacketsAPoll = 256;

        readonly Route route;
        readonly string match;
        readonly Func<Uri, ITransport> open;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        ITransport? transport;
        IPacketSocket? packets;
        double dialAt, wait = FirstWait;
        bool polling;

        /// <exception cref="ArgumentException">The address is not a ws:// or wss:// URL.</exception>
        public Client(string address, ClientOptions? options = null)
        {
            Uri url = Route.Parse(address)
                ?? throw new ArgumentException("The address must be a ws:// or wss:// URL.", nameof(address));
            options ??= new ClientOptions();
            route = new Route(url, options.Locate);
            match = options.Match;
#if UNITY_WEBGL && !UNITY_EDITOR
            open = options.OpenTransport ?? throw new ArgumentException("WebGL needs OpenTransport.", nameof(options));
#else
            open = options.OpenTransport ?? (to => new Transport.WebSocketTransport(to, options));
#endif
            Action<ArraySegment<byte>> sendPacket = packet => packets?.Send(packet);
            Session = new Session(
                options, message => transport?.Send(message), options.OpenTransport == null ? sendPacket : null);
        }

        public Session Session { get; }

        /// <summary>Of the server that it is connected to, or is trying.</summary>
        public Uri Url => route.Url;

        /// <summary>
        /// Call this each frame. Every callback runs inside it. It never waits for the network, and throws only what a
        /// callback throws. Called from a callback, it does nothing.
        /// </summary>
        public void Poll()
        {
            if (polling) return;
            polling = true;
            try
            {
                double now = clock.Elapsed.TotalSeconds;
                if (transport == null && !Session.IsOver && now >= dialAt
                    && route.Choose(Session.Welcome?.Match ?? match, now))
                {
                    transport = open(route.Url);
                    Session.Connected(now);
                }
                Receive(now);
                ReceivePackets(now);
                Session.Update(now);
                if (Session.Status == SessionStatus.Playing)
                {
                    wait = FirstWait;
                    route.NoteWelcome();
                }
                if (transport != null && !Session.IsConnected) HangUp(now);
            }
            finally
            {
                polling = false;
            }
        }

        /// <summary>Leaves the match and frees the predictor. The connection closes in the background.</summary>
        public void Dispose()
        {
            Session.Leave();
            Close();
        }

        void Receive(double now)
        {
            while (transport != null && Session.IsConnected)
            {
                ReceiveResult result = transport.Receive(out ArraySegment<byte> message);
                if (result == ReceiveResult.Nothing) return;
                if (result == ReceiveResult.Message) Session.Receive(message, now);
                else if (result == ReceiveResult.Closed) Session.Disconnected(transport.Reason, now);
                else Session.Fail(transport.Reason);
            }
        }

        void ReceivePackets(double now)
        {
            if (!Session.HasUdpKey) return;
#if !UNITY_WEBGL || UNITY_EDITOR
            packets ??= (transport as Transport.WebSocketTransport)
                ?.OpenUdp(Session.Welcome!.UdpHost, Session.Welcome.UdpPort);
#endif
            packets?.KeepOpen(now);
            for (int i = 0; i < MaxPacketsAPoll && packets != null && packets.Receive(out ArraySegment<byte> next); i++)
                Session.ReceivePacket(next, now);
        }

        void Close()
        {
            transport?.Dispose();
            packets?.Dispose();
            transport = null;
            packets = null;
        }

        void HangUp(double now)
        {
            Close();
            bool goesAtOnce = route.NoteLoss(Session.TakeNewAddress()) && wait == FirstWait;
            dialAt = goesAtOnce ? now : now + wait * (0.5 + random.NextDouble() / 2);
            wait = Math.Min(2 * wait, LongestWait);
        }
    }
}
