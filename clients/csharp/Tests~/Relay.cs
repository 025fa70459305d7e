using System;
using System.Collections.Concurrent;
using System.Diagnostics;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;

/// <summary>A network between one client and a server on loopback. It delays TCP and UDP, and can block UDP.</summary>
sealed class Relay : IDisposable
{
    public volatile bool BlocksUdp;

    readonly IPEndPoint server;
    readonly double delay;
    readonly Stopwatch clock = Stopwatch.StartNew();
    readonly ConcurrentBag<Socket> sockets = new ConcurrentBag<Socket>();
    readonly BlockingCollection<(double At, Action Send)> queue = new BlockingCollection<(double, Action)>();
    Socket listener, front;
    volatile Socket back;
    volatile EndPoint client;
    long streamedDown, packetsDown;

    public Relay(Server to, double roundTrip = 0)
    {
        server = new IPEndPoint(IPAddress.Loopback, new Uri(to.Url).Port);
        delay = roundTrip / 2;
        Check.Eventually("a port that is free for both TCP and UDP", Bind);
        listener.Listen(4);
        ChangeAddress();
        Start(Accept);
        Start(CarryPacketsUp);
        Start(Deliver);
    }

    public string Url => "ws://" + listener.LocalEndPoint;

    /// <summary>What has gone to the client: bytes by TCP, and packets by UDP.</summary>
    public long StreamedDown => Interlocked.Read(ref streamedDown);
    public long PacketsDown => Interlocked.Read(ref packetsDown);

    /// <summary>Packets now reach the server from another port, and those to the old port are lost.</summary>
    public void ChangeAddress()
    {
        Socket next = Open(SocketType.Dgram), old = back;
        next.Connect(server);
        back = next;
        old?.Close();
        Start(() => Carry(next, packet =>
        {
            if (BlocksUdp) return;
            Interlocked.Increment(ref packetsDown);
            front.SendTo(packet, client);
        }));
    }

    public void Dispose()
    {
        queue.CompleteAdding();
        foreach (Socket socket in sockets) socket.Close();
    }

    bool Bind()
    {
        listener = Open(SocketType.Stream);
        front = Open(SocketType.Dgram);
        listener.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        return Attempt(() => front.Bind(listener.LocalEndPoint));
    }

    void Accept()
    {
        for (;;)
        {
            Socket near = listener.Accept(), far = Open(SocketType.Stream);
            sockets.Add(near);
            near.NoDelay = far.NoDelay = true;
            far.Connect(server);
            Start(() => Carry(near, bytes => far.Send(bytes)));
            Start(() => Carry(far, bytes => Interlocked.Add(ref streamedDown, near.Send(bytes))));
        }
    }

    void CarryPacketsUp()
    {
        for (var buffer = new byte[2048]; ;)
        {
            EndPoint from = new IPEndPoint(IPAddress.Loopback, 0);
            byte[] packet = buffer.Take(front.ReceiveFrom(buffer, ref from)).ToArray();
            client = from;
            if (!BlocksUdp) Later(() => back.Send(packet));
        }
    }

    void Carry(Socket from, Action<byte[]> send)
    {
        var buffer = new byte[1 << 16];
        for (int count; (count = from.Receive(buffer)) > 0;)
        {
            byte[] bytes = buffer.Take(count).ToArray();
            Later(() => send(bytes));
        }
    }

    void Later(Action send) => queue.Add((clock.Elapsed.TotalSeconds + delay, send));

    void Deliver()
    {
        foreach (var next in queue.GetConsumingEnumerable())
        {
            Thread.Sleep((int)Math.Max(0, Math.Round(1000 * (next.At - clock.Elapsed.TotalSeconds))));
            Attempt(next.Send);
        }
    }

    Socket Open(SocketType type)
    {
        var socket = new Socket(AddressFamily.InterNetwork, type, ProtocolType.Unspecified);
        sockets.Add(socket);
        return socket;
    }

    static void Start(Action work) => new Thread(() => Attempt(work)) { IsBackground = true }.Start();

    // A closed socket or queue is how each thread ends.
    static bool Attempt(Action work)
    {
        try
        {
            work();
            return true;
        }
        catch (Exception failure) when (failure is SocketException || failure is InvalidOperationException)
        {
            return false;
        }
    }
}
