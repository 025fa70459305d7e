using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using Riposte;

/// <summary>Client over a transport in memory, and over its WebSocket to a listener that the test scripts.</summary>
static class TransportTests
{
    public static void AGamesOwnTransportCarriesAJoinAReconnectionAndALeave()
    {
        var opened = new List<InMemory>();
        Func<Uri, ITransport> open = url => new InMemory(opened, Fake.Content(), Fake.Welcome(), Packed.Snapshot(3));
        var client = new Client("ws://127.0.0.1", new ClientOptions { OpenTransport = open });
        client.Poll();
        Check.Equal(Fake.Kind(opened[0].Sent[0]), Fake.JoinKind);
        Check.Equal(client.Session.World.Tick, 3u);
        Check.Equal(client.Session.WhyNotOnUdp, "this transport has no UDP");
        opened[0].AtTheEnd = ReceiveResult.Closed;
        client.Poll();
        Check.Equal($"{client.Session.Status}: {client.Session.Reason}", "Reconnecting: unplugged");
        client.Session.Welcomed += welcome => client.Dispose();
        client.PollUntil("the end", () => client.Session.IsOver);
        client.Dispose();
        Check.Equal(Fake.Text(opened[1].Sent[0], 4), "again");
        Check.Equal(Fake.Kind(opened[1].Sent.Last()), Fake.LeaveKind);
        Check.Equal(string.Join(" ", opened.Select(transport => transport.Disposals)), "1 1");
    }

    public static void AMessageInPartsArrivesAndACloseIsAnsweredAndItReconnects()
    {
        using (var peer = new Peer())
        {
            peer.Upgrade();
            peer.Write(Frame(0x82, Fake.Content()));
            peer.Write(Frame(0x02, Fake.Welcome()));
            // A ping, the message's empty last part, and a close.
            peer.Write(0x89, 0, 0x80, 0, 0x88, 0);
            peer.Client.PollUntil("a retry", () => peer.Client.Session.Status == SessionStatus.Reconnecting);
            Check.Equal(peer.ReadToClose(), WebSocketCloseStatus.NormalClosure);
            peer.Accept();
        }
    }

    public static void BadFramesFailEvenInPlay()
    {
        Refuses("malformed frame", 0x82, 127, 255, 255, 255, 255, 255, 255, 255, 255);
        Refuses("malformed frame", 0x82, 0x80, 0, 0, 0, 0);
        Refuses("malformed frame", 0x89, 126, 1, 0);
        Refuses("malformed frame", 0x80, 0);
        Refuses("malformed frame", 0xc2, 0);
        Refuses("not binary", 0x81, 0);
        Refuses("out of bounds", 0x82, 0);
        Refuses("not a ServerMessage", 0x82, 8, 2, 2, 3, 4, 5, 6, 7, 8);
    }

    public static void AMessageIsRefusedAtItsFirstByteOver16MiB()
    {
        Refuses("not a ServerMessage", Frame(0x82, new byte[16 << 20]));
        Refuses("too long", Frame(0x02, new byte[(16 << 20) + 1]));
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

    static byte[] Frame(byte first, byte[] payload) => new byte[] { first, 127 }
        .Concat(BitConverter.GetBytes((long)payload.Length).Reverse()).Concat(payload).ToArray();

    static void Refuses(string reason, params byte[] bytes)
    {
        using (var peer = new Peer())
        {
            peer.Upgrade();
            peer.Write(Frame(0x82, Fake.Content()));
            peer.Write(Frame(0x82, Fake.Welcome()));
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

    sealed class InMemory : ITransport
    {
        public readonly List<byte[]> Sent = new List<byte[]>();
        public ReceiveResult AtTheEnd;
        public int Disposals;
        readonly Queue<byte[]> coming;

        public InMemory(List<InMemory> opened, params byte[][] messages)
        {
            coming = new Queue<byte[]>(messages);
            opened.Add(this);
        }

        public string Reason => "unplugged";
        public void Send(ArraySegment<byte> message) => Sent.Add(message.ToArray());
        public void Dispose() => Disposals++;

        public ReceiveResult Receive(out ArraySegment<byte> message)
        {
            message = coming.Count > 0 ? new ArraySegment<byte>(coming.Dequeue()) : default(ArraySegment<byte>);
            return message.Array != null ? ReceiveResult.Message : AtTheEnd;
        }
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
            Client = new Client("ws://" + listener.LocalEndpoint, new ClientOptions { Udp = false });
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

        public void Write(params byte[] bytes) => from.BaseStream.Write(bytes, 0, bytes.Length);

        public WebSocketCloseStatus? ReadToClose()
        {
            WebSocket socket = WebSocket.CreateFromStream(from.BaseStream, true, null, Timeout.InfiniteTimeSpan);
            var buffer = new ArraySegment<byte>(new byte[1024]);
            var patience = new CancellationTokenSource(Check.PatienceMilliseconds);
            while (socket.State == WebSocketState.Open) socket.ReceiveAsync(buffer, patience.Token).Wait();
            return socket.CloseStatus;
        }

        public void Dispose()
        {
            Client.Dispose();
            from.Dispose();
            listener.Stop();
        }
    }
}
