#nullable enable
using System;
using System.Net;
using System.Net.Sockets;

namespace Riposte.Transport
{
    /// <summary>
    /// Datagrams to and from one address. It never waits and never throws: a packet that cannot go is a lost packet,
    /// and the session falls back to the WebSocket.
    /// </summary>
    sealed class UdpSocket : IPacketSocket
    {
        // Seconds between one socket and the next.
        const double ReopenTime = 1;

        readonly IPEndPoint server;

        // One byte more than any packet, so that a longer one is seen to be too long.
        readonly byte[] buffer = new byte[Udp.Sealer.MaxPacketBytes + 1];
        Socket? socket;
        double reopenAt;

        public UdpSocket(IPEndPoint server)
        {
            // .NET reaches an IPv4 address from a socket of both families, and gives it in the form of IPv6.
            bool isMapped = server.Address.IsIPv4MappedToIPv6;
            this.server = isMapped ? new IPEndPoint(server.Address.MapToIPv4(), server.Port) : server;
        }

        /// <summary>
        /// A socket keeps the local address that it began with, and fails once the device has moved to another
        /// network or has slept. A new one takes the new address, which the server then challenges.
        /// </summary>
        public void KeepOpen(double now)
        {
            if (socket != null || now < reopenAt) return;
            reopenAt = now + ReopenTime;
            try
            {
                socket = new Socket(server.AddressFamily, SocketType.Dgram, ProtocolType.Udp) { Blocking = false };
                socket.Connect(server);
            }
            catch (SocketException)
            {
                Dispose();
            }
        }

        public void Send(ArraySegment<byte> packet)
        {
            if (socket == null) return;
            socket.Send(packet.Array!, packet.Offset, packet.Count, SocketFlags.None, out SocketError error);
            Note(error);
        }

        public bool Receive(out ArraySegment<byte> packet)
        {
            packet = default;
            if (socket == null) return false;
            int count = socket.Receive(buffer, 0, buffer.Length, SocketFlags.None, out SocketError error);
            Note(error);
            if (error == SocketError.Success) packet = new ArraySegment<byte>(buffer, 0, count);
            return error == SocketError.Success;
        }

        public void Dispose()
        {
            socket?.Dispose();
            socket = null;
        }

        void Note(SocketError error)
        {
            bool isSound = error == SocketError.Success || error == SocketError.WouldBlock
                || error == SocketError.MessageSize || error == SocketError.NoBufferSpaceAvailable
                || error == SocketError.ConnectionRefused || error == SocketError.ConnectionReset;
            if (!isSound) Dispose();
        }
    }
}
