using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Security.Cryptography.X509Certificates;
using System.Threading;
using System.Threading.Tasks;
using Riposte;

static class LiveTests
{
    public static void APlayerHitsItsOpponentAndHearsOfItOnceOnItsOwnThread() => Play.InEveryWay(options =>
    {
        options.Name = "Ada 剑";
        using (Server server = Server.Serve())
        using (var client = new Client(server.Url, options))
        {
            Session session = client.Session;
            List<MatchEvent> received = new List<MatchEvent>(), due = new List<MatchEvent>();
            var threads = new HashSet<Thread>();
            session.StatusChanged += status => threads.Add(Thread.CurrentThread);
            session.Welcomed += welcome => threads.Add(Thread.CurrentThread);
            session.SnapshotReceived += world => threads.Add(Thread.CurrentThread);
            session.EventReceived += e => threads.Add(Thread.CurrentThread);
            session.EventReceived += received.Add;
            session.EventDue += due.Add;
            var shown = new List<PredictedEvent>();
            session.EventPredicted += shown.Add;
            client.Enter(options);
            Check.Equal(session.Seats.Single().Name, "Ada 剑");
            Predicate<MatchEvent> isOurHit = e => e.Kind == EventKind.Hit && e.Unit == session.Own.Unit;
            client.PollUntil("a hit", () => session.Fight() && due.Exists(isOurHit));
            MatchEvent hit = due.Find(isOurHit);
            Check.That(hit.Amount > 0 && hit.HasContact, "damage and a contact");

            // Snapshots repeat their events until they are acknowledged, which only Poll does.
            Thread.Sleep(300);
            client.PollUntil("more ticks", () => session.World.Tick > hit.Tick + 60);
            Check.Equal(received.Count(e => e.Equals(hit)), 1);
            Check.That(due.SequenceEqual(received.Take(due.Count)), "the same events from both callbacks");
            Check.Equal(threads.Single(), Thread.CurrentThread);
            uint id = shown.Single(e => e.Event.Kind == hit.Kind && e.Event.Tick == hit.Tick && e.Event.Unit == hit.Unit
                && e.Event.Amount == hit.Amount).Id;
            Check.Equal(shown.Count(e => e.Id == id && e.IsNew), 1);
        }
    });

    public static void AWarmClientAllocatesOnlyWhatTheWebSocketDoesInTheBackground() => Play.InEveryWay(options =>
    {
        int bytesPerReceive = Runner.IsMono ? 128 : 0, bytesPerSend = Runner.IsMono ? 40 : 0;
        MeteredStream meter = null;
        options.Dial = url => meter = new MeteredStream(new TcpClient(url.Host, url.Port));
        using (Server server = Server.Serve("--snapshot-rate 60"))
        using (var client = new Client(server.Url, options))
        {
            client.Enter(options);
            Session session = client.Session;
            int snapshots = 0;
            long polled = 0;
            bool isAsAsked = true;
            session.SnapshotReceived += world => snapshots++;
            session.EventDue += e => { };
            session.EventPredicted += e => { };
            session.Corrected += correction => { };
            Func<bool> step = () =>
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                client.Poll();
                session.Fight();
                isAsAsked &= (session.WhyNotPredicted == "") == options.Predict && session.IsOnUdp == options.Udp;
                polled += GC.GetAllocatedBytesForCurrentThread() - before;
                return snapshots >= 120;
            };
            // A world may be the largest yet at any time, so one stretch with no garbage is what shows it warm.
            Check.Eventually("120 snapshots with no other garbage", () =>
            {
                long read = meter.ReaderBytes, written = meter.WriterBytes, writes = meter.Writes;
                polled = snapshots = 0;
                isAsAsked = true;
                Check.Eventually("snapshots", step);
                Check.That(read > 0 && written > 0, "a meter that saw the threads start");
                return isAsAsked && polled == 0 && meter.ReaderBytes - read <= bytesPerReceive * snapshots
                    && meter.WriterBytes - written <= bytesPerSend * (meter.Writes - writes);
            });
        }
    });

    public static void ASpectatorSeesAPlayerComeAndLeave()
    {
        using (Server server = Server.Serve())
        using (var player = new Client(server.Url, new ClientOptions { Name = "Ada" }))
        using (var stayer = new Client(server.Url))
        using (var watcher = new Client(server.Url, new ClientOptions { Spectate = true }))
        {
            stayer.Enter();
            player.Enter();
            uint id = player.Session.Own.Unit;
            Func<bool> seesPlayer = () => watcher.Session.Picture.Units.Any(unit => unit.Id == id);
            watcher.PollUntil("the player", seesPlayer);
            Check.That(watcher.Session.Welcome.Seat == 0 && watcher.Session.Own == null, "no seat");
            Check.That(!watcher.Session.Picture.IsPredicted && watcher.Session.WhyNotPredicted != "", "a thin picture");
            Check.That(!watcher.Session.Control(PlaybackAction.Pause), "no playback in a live match");
            player.Dispose();
            Check.Equal(player.Session.Status, SessionStatus.Ended);
            watcher.PollUntil("the player to go", () => !seesPlayer());
        }
    }

    public static void RefusalsAreFinalAndHaveTheirCodes()
    {
        using (Server server = Server.Serve())
        {
            ExpectRefusal(new Client(server.Url, new ClientOptions { Unit = "nobody" }), ErrorCode.BadJoin);
            var altered = new ClientOptions { Token = new string('x', 300) };
            ExpectRefusal(new Client(server.Url, altered), ErrorCode.BadToken);
            var options = new ClientOptions { Token = server.SeatToken() };
            Client first = new Client(server.Url, options), second = new Client(server.Url, options);
            first.Enter();
            second.Enter();
            ExpectRefusal(first, ErrorCode.Replaced);
            server.Post("/v1/matches/m/kick", "{\"seat\": 1, \"reason\": \"idle\"}");
            ExpectRefusal(second, ErrorCode.Kicked);
            Check.Equal(second.Session.Reason, "idle");
        }
    }

    public static void APlayerWalksOnAfterTheServerIsRestartedAndAfterItIsKilled()
    {
        using (Server server = Server.Serve())
        using (var client = new Client(server.Url, new ClientOptions { Token = server.SeatToken() }))
        {
            Session session = client.Session;
            var statuses = new List<SessionStatus>();
            session.StatusChanged += statuses.Add;
            client.Walk();
            foreach (bool gently in new[] { true, false })
            {
                uint unit = session.Own.Unit, epoch = session.Welcome.Epoch;
                server.Stop(gently);
                client.PollUntil("the loss", () => session.Status == SessionStatus.Reconnecting);
                server.StartAgain();
                client.PollUntil("a new epoch", () => session.Welcome.Epoch > epoch);
                client.Walk();
                Check.Equal(session.Own.Unit, unit);
                client.PollUntil("prediction and UDP again", () => session.Picture.IsPredicted && session.IsOnUdp);
            }
            Check.Equal(string.Join(" ", statuses), "Playing Reconnecting Playing Reconnecting Playing");
        }
    }

    public static void AfterACrashAPlayerAsksTheGameWhereItsMatchIs()
    {
        using (Server server = Server.Serve())
        {
            var asked = new HashSet<string>();
            var options = new ClientOptions { Token = server.SeatToken() };
            options.Locate = match =>
            {
                asked.Add(match);
                return Task.FromResult(server.Url);
            };
            using (var client = new Client(server.Url, options))
            {
                client.Walk();
                uint epoch = client.Session.Welcome.Epoch;
                server.Stop(false);
                server.StartAgain(port: 0);
                client.PollUntil("a new epoch", () => client.Session.Welcome.Epoch > epoch);
                client.Walk();
                Check.Equal(client.Url, new Uri(server.Url));
                Check.Equal(asked.Single(), "m");
            }
        }
    }

    public static void UdpGoesWhereTheWelcomeSays()
    {
        using (Server server = Server.Serve())
        using (var relay = new Relay(server))
        {
            server.Stop(true);
            server.StartAgain("--udp-address 127.0.0.1:" + new Uri(relay.Url).Port);
            using (var client = new Client(server.Url))
            {
                client.PollUntil("UDP", () => client.Session.IsOnUdp);
                Check.That(relay.PacketsDown > 0 && relay.StreamedDown == 0, "only packets through the relay");
            }
        }
    }

    public static void CustomMessagesComeFromPlayersAndFromTheBackend()
    {
        using (Server server = Server.Serve())
        using (var client = new Client(server.Url, new ClientOptions { Token = server.SeatToken() }))
        {
            var heard = new List<string>();
            client.Session.MessageReceived += message => heard.Add($"{message.Sender} {message.Text}");
            Check.That(!client.Session.SendMessage(MessageTarget.All, "early"), "nothing sent before the welcome");
            client.Enter();
            Check.That(client.Session.SendMessage(MessageTarget.Seat, "gg 剑", 1), "a message sent");
            client.PollUntil("its own message", () => heard.Count == 1);
            server.Post("/v1/matches/m/messages", "{\"text\": \"time is up\"}");
            client.PollUntil("the backend's", () => heard.Count == 2);
            Check.Equal(string.Join(", ", heard), "1 gg 剑, 0 time is up");
        }
    }

    public static void TlsNeedsACertificateThatIsTrusted()
    {
        string cert = Path.Combine(Runner.Scratch, "cert.pem"), key = Path.Combine(Runner.Scratch, "key.pem");
        string hash = new X509Certificate2(cert).GetCertHashString();
        var pinned = new ClientOptions { Udp = false };
        pinned.CheckCertificate = (s, seen, c, e) => seen.GetCertHashString() == hash;
        using (Server server = Server.Serve($"--tls-cert \"{cert}\" --tls-key \"{key}\""))
        using (var wary = new Client(server.Url))
        using (var trusting = new Client(server.Url, pinned))
        {
            Check.Contains(server.Url, "wss://");
            wary.PollUntil("a failure", () => wary.Session.Status == SessionStatus.Failed);
            Check.Contains(wary.Session.Reason.ToLowerInvariant(), "certificate");
            trusting.Walk();
            Check.That(trusting.Session.Own.FrameApplied > 0, "input over TLS");
        }
    }

    public static void ARecordingCanBePausedSoughtInspectedAndSpedUp()
    {
        using (Server server = Server.View("tests/golden/duel.rpl"))
        using (var client = new Client(server.Url))
        {
            Session session = client.Session;
            var events = new List<MatchEvent>();
            session.EventDue += events.Add;
            client.PollUntil("a timeline", () => session.Timeline != null && session.World != null);
            session.Control(PlaybackAction.Pause);
            client.PollUntil("a pause", () => session.IsWaiting);
            Mark hit = session.Timeline.Marks.First(mark => mark.Kind == MarkKind.Hit);
            events.Clear();
            session.Control(PlaybackAction.Seek, hit.Tick);
            client.PollUntil("the marked tick", () => session.Picture.Tick == hit.Tick);
            Check.That(events.Exists(e => e.Kind == EventKind.Hit && e.Tick == hit.Tick), "the marked hit");

            uint unit = session.World.Units[0].Id;
            session.Control(PlaybackAction.Inspect, unit);
            session.Control(PlaybackAction.Speed, 1600);
            session.Control(PlaybackAction.Play);
            client.PollUntil("the new speed", () => session.Playback.Value.Speed == 1600);
            client.PollUntil("the end", () => session.Picture.Tick == session.Timeline.LastTick && session.IsWaiting);
            Check.Equal(session.Own.Unit, unit);
        }
    }

    public static void TheReadmesExampleLandsABlow()
    {
        using (Server server = Server.Serve())
        {
            string said = Server.Run(Runner.Runtime, $"\"{Runner.Scratch}/Example.dll\" {server.Url}");
            Check.Contains(said, "Hit unit ");
            Check.That(!said.Contains("Not predicted") && !said.Contains("Not on UDP"), "both by default: " + said);
        }
    }

    static void ExpectRefusal(Client client, ErrorCode code)
    {
        using (client) client.PollUntil("a refusal", () => client.Session.IsOver);
        Check.Equal(client.Session.Status, SessionStatus.Refused);
        Check.Equal(client.Session.Error, code);
    }

    /// <summary>Notes how much the threads that read and write it have ever allocated.</summary>
    sealed class MeteredStream : NetworkStream
    {
        public long ReaderBytes, WriterBytes, Writes;

        public MeteredStream(TcpClient tcp) : base(tcp.Client, true) { tcp.NoDelay = true; }

        public override int Read(byte[] buffer, int offset, int count)
        {
            Interlocked.Exchange(ref ReaderBytes, GC.GetAllocatedBytesForCurrentThread());
            return base.Read(buffer, offset, count);
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            Interlocked.Exchange(ref WriterBytes, GC.GetAllocatedBytesForCurrentThread());
            Interlocked.Increment(ref Writes);
            base.Write(buffer, offset, count);
        }
    }
}
