using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Text;
using Riposte;

/// <summary>Frames that the real server never sends, from a listener on loopback.</summary>
static class TransportTests
{
    public static void FragmentsAreJoinedAroundAPing()
    {
        using (var peer = new Peer())
        {
            peer.Upgrade();
            Check.Equal(Fake.Kind(peer.ReadUntil(0x82)), Fake.JoinKind);
            byte[] welcome = Fake.Welcome();
            peer.Send(0x02, welcome.Take(9).ToArray());
            peer.Send(0x89, 7, 8);
            peer.Send(0x00);
            peer.Send(0x80, welcome.Skip(9).ToArray());
            peer.Client.PollUntil("to join", () => peer.Client.Session.Status == SessionStatus.Playing);
            Check.Equal(string.Join(" ", peer.ReadUntil(0x8a)), "7 8");
        }
    }

    public static void ACloseFrameIsAnsweredAndItReconnects()
    {
        using (var peer = new Peer())
        {
            peer.Upgrade();
            peer.Send(0x82, Fake.Welcome());
            peer.Send(0x88);
            peer.Client.PollUntil("a retry", () => peer.Client.Session.Status == SessionStatus.Reconnecting);
            Check.Equal(string.Join(" ", peer.ReadUntil(0x88)), "3 232");
            peer.Accept();
            peer.Upgrade();
            Check.Equal(Fake.Text(peer.ReadUntil(0x82), 4), "again");
        }
    }

    public static void BadFramesFailWithAReason()
    {
        Refuses("too long", 0x82, 127, 255, 255, 255, 255, 255, 255, 255, 255);
        Refuses("too long", 0x82, 127, 0, 0, 0, 0, 1, 0, 0, 1);
        Refuses("control frame", 0x89, 126, 1, 0);
        Refuses("masked", 0x82, 0x80);
        Refuses("binary message", 0x81, 0);
        Refuses("binary message", 0x80, 0);
        Refuses("binary message", 0xc2, 0);
        Refuses("out of bounds", 0x82, 0);
        Refuses("not a ServerMessage", 0x82, 8, 1, 2, 3, 4, 5, 6, 7, 8);
    }

    public static void AnAnswerThatIsNoUpgradeFails()
    {
        Answers("HTTP/1.1 404 Not Found\r\n\r\n", "404");
        Answers("HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: wrong\r\n\r\n", "key");
    }

    public static void AFirstDialThatFailsIsFinal()
    {
        var options = new ClientOptions { Dial = url => { throw new IOException("no route"); } };
        using (var client = new Client("ws://127.0.0.1", options))
        {
            client.PollUntil("a failure", () => client.Session.Status == SessionStatus.Failed);
            Check.Equal(client.Session.Reason, "no route");
        }
    }

    public static void AnAddressMustBeAWebSocketUrl() =>
        Check.Throws<ArgumentException>(() => new Client("http://127.0.0.1"));

    static void Refuses(string reason, params byte[] bytes)
    {
        using (var peer = new Peer())
        {
            peer.Upgrade();
            peer.Write(bytes);
            ExpectFailure(peer.Client, reason);
        }
    }

    static void Answers(string answer, string reason)
    {
        using (var peer = new Peer())
        {
            peer.Write(Encoding.ASCII.GetBytes(answer));
            ExpectFailure(peer.Client, reason);
        }
    }

    static void ExpectFailure(Client client, string reason)
    {
        client.PollUntil("a failure", () => client.Session.Status == SessionStatus.Failed);
        Check.Contains(client.Session.Reason, reason);
    }

    sealed class Peer : IDisposable
    {
        public readonly Client Client;
        readonly TcpListener listener = new TcpListener(IPAddress.Loopback, 0);
        BinaryReader from;
        string key;

        public Peer()
        {
            listener.Start();
            Client = new Client("ws://" + listener.LocalEndpoint);
            Accept();
        }

        public void Accept()
        {
            from?.Dispose();
            Client.PollUntil("a connection", listener.Pending);
            TcpClient tcp = listener.AcceptTcpClient();
            tcp.ReceiveTimeout = Check.PatienceMilliseconds;
            from = new BinaryReader(tcp.GetStream());
            string request = "";
            while (!request.EndsWith("\r\n\r\n", StringComparison.Ordinal)) request += (char)from.ReadByte();
            key = System.Text.RegularExpressions.Regex.Match(request, @"Sec-WebSocket-Key: (\S+)").Groups[1].Value;
        }

        public void Upgrade()
        {
            byte[] hash = SHA1.Create().ComputeHash(
                Encoding.ASCII.GetBytes(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"));
            Write(Encoding.ASCII.GetBytes(
                $"HTTP/1.1 101 Switching Protocols\r\nsec-websocket-accept: {Convert.ToBase64String(hash)}\r\n\r\n"));
        }

        public void Write(byte[] bytes) => from.BaseStream.Write(bytes, 0, bytes.Length);

        public void Send(byte first, params byte[] payload)
        {
            int count = payload.Length;
            var length = count < 126 ? new[] { (byte)count } : new byte[] { 126, (byte)(count >> 8), (byte)count };
            Write(new List<byte> { first }.Concat(length).Concat(payload).ToArray());
        }

        /// <summary>The payload of the next frame with that first byte.</summary>
        public byte[] ReadUntil(byte first)
        {
            while (true)
            {
                byte[] header = { from.ReadByte(), from.ReadByte() };
                Check.That(header[1] >= 0x80, "a masked frame");
                int count = header[1] == 0xfe ? from.ReadByte() << 8 | from.ReadByte() : header[1] & 0x7f;
                byte[] mask = from.ReadBytes(4), payload = from.ReadBytes(count);
                if (header[0] == first) return payload.Select((b, i) => (byte)(b ^ mask[i % 4])).ToArray();
            }
        }

        public void Dispose()
        {
            Client.Dispose();
            from.Dispose();
            listener.Stop();
        }
    }
}
