#nullable enable
using System;

namespace Riposte.Udp
{
    /// <summary>
    /// The client's end of UDP, with no socket or clock. It knows whether packets get through both ways.
    /// </summary>
    sealed class UdpPath
    {
        // Seconds. A pong is the only proof of both ways, so pings never stop. Unanswered ones come faster, and then,
        // once UDP is plainly blocked, slower.
        const double UsualPingTime = 0.5, UrgentPingTime = 0.1, BlockedPingTime = 2, DownTime = 1.5;
        const int UrgentPings = 30;

        // The server answers no packet that is shorter than its challenge.
        static readonly ArraySegment<byte> Padding = new ArraySegment<byte>(new byte[8]);

        readonly Action<ArraySegment<byte>>? send;
        readonly Func<byte[], ICipher>? makeCipher;
        Sealer? sealer;
        double pongAt, pingAt;
        int unanswered;

        public UdpPath(bool isWanted, Action<ArraySegment<byte>>? send)
        {
            this.send = send;
            string reason = isWanted ? "this transport has no UDP" : "the option Udp is off";
            if (isWanted && send != null) makeCipher = Ciphers.Find(out reason);
            Reason = reason;
            Close();
        }

        /// <summary>Whether to ask the server for a key.</summary>
        public bool IsPossible => makeCipher != null;
        public bool IsOpen => sealer != null;
        public bool IsUp => Reason == "";

        /// <summary>Why it is not up, as of the last Update.</summary>
        public string Reason { get; private set; }

        /// <summary>A connection has one key, whose numbers go on through all its epochs.</summary>
        public void Open(Welcome welcome, double now)
        {
            if (makeCipher == null || IsOpen) return;
            Reason = "the server does not offer UDP";
            if (welcome.UdpKey.Length != Ciphers.KeyBytes) return;
            sealer = new Sealer(welcome.UdpId, makeCipher(welcome.UdpKey));
            pongAt = double.NegativeInfinity;
            pingAt = now;
            unanswered = 0;
            Judge(now);
        }

        public void Close()
        {
            sealer?.Dispose();
            sealer = null;
            if (IsPossible) Reason = "no match is joined";
        }

        public void Update(double now)
        {
            if (!IsOpen) return;
            Judge(now);
            if (now < pingAt) return;
            unanswered = Math.Min(unanswered + 1, UrgentPings);
            pingAt = now + (unanswered < UrgentPings ? UrgentPingTime : BlockedPingTime);
            Send(PacketKind.Ping, Padding);
        }

        public void Send(ArraySegment<byte> message) => Send(PacketKind.Message, message);

        /// <summary>Whether the packet had a message in it.</summary>
        public bool Take(ArraySegment<byte> packet, double now, out ArraySegment<byte> body)
        {
            body = default;
            if (sealer == null || !sealer.Open(packet, out PacketKind kind, out body)) return false;
            if (kind == PacketKind.Challenge) Send(PacketKind.Response, body);
            if (kind == PacketKind.Pong)
            {
                pongAt = now;
                pingAt = now + UsualPingTime;
                unanswered = 0;
            }
            return kind == PacketKind.Message;
        }

        void Send(PacketKind kind, ArraySegment<byte> body)
        {
            if (sealer != null) send?.Invoke(sealer.Seal(kind, body));
        }

        void Judge(double now) => Reason = now - pongAt < DownTime ? "" : "the server does not answer by UDP";
    }
}
