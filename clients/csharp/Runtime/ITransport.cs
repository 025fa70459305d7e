#nullable enable
using System;

namespace Riposte
{
    /// <summary>After Closed, a client may reconnect. After Malformed, it fails.</summary>
    public enum ReceiveResult { Nothing, Message, Closed, Malformed }

    /// <summary>
    /// One connection that carries whole messages in order. Client calls it from one thread, and no call may wait for
    /// the network. Dispose comes once and last, and what was sent before it should still go out.
    /// </summary>
    public interface ITransport : IDisposable
    {
        /// <summary>Why Receive gave Closed or Malformed.</summary>
        string Reason { get; }

        /// <summary>Copy the bytes, which are reused. What is sent before the connection opens waits for it.</summary>
        void Send(ArraySegment<byte> message);

        /// <summary>Gives each message, good until the next call, before it tells of the connection's end.</summary>
        ReceiveResult Receive(out ArraySegment<byte> message);
    }

    /// <summary>
    /// Datagrams to and from the server. It is an interface so that a WebGL build can leave sockets out.
    /// </summary>
    interface IPacketSocket : IDisposable
    {
        /// <summary>Call it often, and first.</summary>
        void KeepOpen(double now);
        void Send(ArraySegment<byte> packet);

        /// <summary>The packet is good until the next call.</summary>
        bool Receive(out ArraySegment<byte> packet);
    }
}
