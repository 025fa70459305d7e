using System;
using System.Diagnostics;

namespace Riposte
{
    /// <summary>A Session over a transport. It connects at the first Poll, and again when it has to.</summary>
    public sealed class Client : IDisposable
    {
        // Seconds between tries. The wait doubles, and is spread so that a match's clients do not all come at once.
        const double FirstWait = 0.1, LongestWait = 2;

        readonly Uri url;
        readonly Func<Uri, ITransport> open;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        ITransport transport;
        double dialAt, wait = FirstWait;
        bool polling;

        /// <exception cref="ArgumentException">The address is not a ws:// or wss:// URL.</exception>
        public Client(string address, ClientOptions options = null)
        {
            if (!Uri.TryCreate(address, UriKind.Absolute, out url) || (url.Scheme != "ws" && url.Scheme != "wss"))
                throw new ArgumentException("The address must be a ws:// or wss:// URL.", nameof(address));
            options = options ?? new ClientOptions();
#if UNITY_WEBGL && !UNITY_EDITOR
            open = options.OpenTransport ?? throw new ArgumentException("WebGL needs OpenTransport.", nameof(options));
#else
            open = options.OpenTransport ?? (to => new Transport.WebSocketTransport(to, options));
#endif
            Session = new Session(options, message => transport?.Send(message));
        }

        public Session Session { get; }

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
                if (transport == null && !Session.IsOver && now >= dialAt)
                {
                    transport = open(url);
                    Session.Connected(now);
                }
                Receive(now);
                Session.Update(now);
                if (Session.Status == SessionStatus.Playing) wait = FirstWait;
                if (transport != null && !Session.IsConnected) HangUp(now);
            }
            finally
            {
                polling = false;
            }
        }

        /// <summary>Leaves the match. The connection closes in the background.</summary>
        public void Dispose()
        {
            Session.Leave();
            transport?.Dispose();
            transport = null;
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

        void HangUp(double now)
        {
            transport.Dispose();
            transport = null;
            dialAt = now + wait * (0.5 + random.NextDouble() / 2);
            wait = Math.Min(2 * wait, LongestWait);
        }
    }
}
