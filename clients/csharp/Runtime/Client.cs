using System;
using System.Diagnostics;
using Riposte.Transport;

namespace Riposte
{
    /// <summary>A Session over a WebSocket. It connects at the first Poll, and again when it has to.</summary>
    public sealed class Client : IDisposable
    {
        // Seconds between tries. The wait doubles, and is spread so that a match's clients do not all come at once.
        const double FirstWait = 0.1, LongestWait = 2;

        readonly Uri url;
        readonly ClientOptions options;
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly Random random = new Random(Guid.NewGuid().GetHashCode());
        Link link;
        double dialAt, wait = FirstWait;
        bool polling;

        /// <exception cref="ArgumentException">The address is not a ws:// or wss:// URL.</exception>
        public Client(string address, ClientOptions options = null)
        {
            if (!Uri.TryCreate(address, UriKind.Absolute, out url) || (url.Scheme != "ws" && url.Scheme != "wss"))
                throw new ArgumentException("The address must be a ws:// or wss:// URL.", nameof(address));
            this.options = options ?? new ClientOptions();
            Session = new Session(this.options, message => link?.Send(message));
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
                if (link == null && !Session.IsOver && now >= dialAt)
                {
                    link = new Link(url, options);
                    Session.Connected(now);
                }
                if (link != null) Receive(now);
                Session.Update(now);
                if (Session.Status == SessionStatus.Playing) wait = FirstWait;
                if (link != null && !Session.IsConnected) HangUp(now);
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
            link?.Close();
        }

        void Receive(double now)
        {
            Ending ending = link.Collect();
            ArraySegment<byte> message;
            while (link.TryTake(out message)) Session.Receive(message, now);
            if (ending == null || !Session.IsConnected) return;
            if (ending.IsMalformed) Session.Fail(ending.Reason);
            else Session.Disconnected(ending.Reason, now);
        }

        void HangUp(double now)
        {
            link.Close();
            link = null;
            dialAt = now + wait * (0.5 + random.NextDouble() / 2);
            wait = Math.Min(2 * wait, LongestWait);
        }
    }
}
