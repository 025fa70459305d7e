using System;
using System.Collections.Generic;
using System.Linq;
using System.Net.WebSockets;
using System.Text.RegularExpressions;
using System.Threading;
using Riposte;

/// <summary>The real predictor and the real server.</summary>
static class PredictionTests
{
    public static void APressShowsInTheVeryNextPictureWithItsCancelWindows()
    {
        using (Server server = Server.Serve())
        using (Client client = Settled(server.Url, server.SeatToken()))
        {
            Session session = client.Session;
            int idle = session.Me().Pose(0).State;
            Check.Equal(session.WhyNotPredicted, "");
            session.Controls.Tap(session.Description.Button("light"));
            // A frame of the game, in which a tick begins even if the input clock is running slow.
            Thread.Sleep(18);
            client.Poll();
            DrawnUnit me = session.Me();
            Check.That(session.Description.States[me.Pose(0).State].Hitboxes.Length > 0, "a swing in the picture");
            Check.Equal(me.Unit.Machine(0).State, me.Pose(0).State);
            Check.Equal(me.Pose(0).Animation, session.Description.States[me.Pose(0).State].Animation);
            Unit told = session.World.Units.Single();
            Check.Equal(told.Machine(0).State, idle);
            Check.Equal($"{me.Unit.Name} {me.Unit.Hp}", $"{told.Name} {told.Hp}");
            int roll = session.Description.Button("roll");
            Func<CancelWindow> window = () => session.Picture.CancelWindows.First(each => each.Button == roll);
            Check.Equal(session.Description.States[window().Target].Id, "roll");
            Check.That(Math.Abs(window().Opens - 0.65) < 0.01 && window().Closes > 0.99, "the pack's window");
            Check.Equal(window().IsOpen, session.Me().Pose(0).Time > 0.6);
            client.PollUntil("the window to open", () => window().IsOpen);
        }
    }

    public static void TwoTapsAtOnceBothReachTheServer()
    {
        using (Server server = Server.Serve())
        using (Client client = Settled(server.Url, server.SeatToken("mage")))
        {
            Session session = client.Session;
            int jump = Button(session, control => control.Role == ButtonRole.Jump);
            session.Controls.Tap(jump);
            session.Controls.Tap(jump);
            client.PollUntil("a second jump", () => session.Own.AirJumps == 1);
        }
    }

    public static void ShotsAndTheirAmmunitionShowAheadOfTheServerAndKeepTheirKeys()
    {
        using (Server server = Server.Serve())
        using (var relay = new Relay(server, 0.3))
        using (Client client = Settled(relay.Url, server.SeatToken("archer")))
        {
            Session session = client.Session;
            Func<Own, int> arrows = own => own.Items.Single(i => session.Description.Item(i.Item).Id == "arrows").Count;
            int before = arrows(session.Own);
            session.Controls.Aim(0, 45);
            session.Controls.Tap(session.Description.Button("heavy"));
            client.PollUntil("a volley", () => session.Picture.Things.Count > 0);
            DrawnThing[] shots = session.Picture.Things.ToArray();
            Check.That(shots.All(shot => shot.IsOwn) && session.World.Things.Count == 0, "arrows not yet told of");
            Check.Equal(session.Description.Projectile(shots[0].Thing.Type).Id, "arrow");
            Check.Equal($"{arrows(session.Picture.Own)} {arrows(session.Own)}", $"{before - 3} {before}");
            client.PollUntil("the server's arrows", () => session.World.Things.Count > 0);
            Check.Equal(session.Picture.Things.Count, 5);
            foreach (DrawnThing shot in shots)
            {
                DrawnThing confirmed = session.Picture.Things.Single(thing => thing.Key == shot.Key);
                Check.That(session.World.TryGetThing(confirmed.Thing.Id, out Thing told), "the server's id");
                Check.That(told.Skill != 0 && confirmed.Thing.Skill == told.Skill, "the snapshot's own fields");
                Check.That(confirmed.Position.Z > shot.Position.Z, "an arrow that has flown on");
            }
        }
    }

    public static void ACooldownAndItsCostShowAheadOfTheServer()
    {
        using (Server server = Server.Serve())
        using (var relay = new Relay(server, 0.3))
        using (Client client = Settled(relay.Url, server.SeatToken("mage")))
        {
            Session session = client.Session;
            Func<Own, OwnSkill> ward = own => own.Skills.Single(s => session.Description.Skill(s.Skill) == "ward");
            int slot = ward(session.Own).Slot + 1;
            session.Controls.Tap(Button(session, control => control.Slot == slot));
            client.PollUntil("a cooldown", () => ward(session.Picture.Own).ReadyIn > 0);
            Check.Equal(ward(session.Own).ReadyIn, 0);
            OwnResource told = session.Own.Resources[0], predicted = session.Picture.Own.Resources[0];
            Check.That(predicted.Max == told.Max && predicted.Amount < told.Amount, "mana that is spent");
        }
    }

    public static void InAFightEachEventIsNewOnceAndEachPredictionIsSettled()
    {
        using (Server server = Server.Serve())
        using (var relay = new Relay(server, 0.1))
        using (var client = new Client(relay.Url))
        {
            Session session = client.Session;
            var told = new List<MatchEvent>();
            var given = new List<PredictedEvent>();
            var corrections = new List<Correction>();
            session.EventReceived += told.Add;
            session.EventPredicted += given.Add;
            session.Corrected += corrections.Add;
            client.Enter();
            client.PollUntil("a confirmed contact and a correction", () => session.Fight() && corrections.Count > 0
                && given.Exists(e => e.Verdict == Verdict.Confirmed && e.Event.HasContact));
            session.Leave();
            client.Poll();

            foreach (var verdicts in given.GroupBy(e => e.Id, e => e.Verdict).Select(g => string.Join(" ", g)))
                Check.Contains("|Predicted Confirmed|Predicted Withdrawn|Unforeseen|", $"|{verdicts}|");
            Func<MatchEvent, string> text = e =>
                $"{e.Tick} {e.Kind} {e.Unit} {e.Other} {e.Subject} {e.Amount} {e.HitEffect} {Math.Round(e.Point.Y, 3)}";
            var shown = told.Where(e => e.HasContact || e.Kind == EventKind.Cue);
            var real = given.Where(e => e.Verdict == Verdict.Confirmed || e.Verdict == Verdict.Unforeseen);
            Check.Equal(
                string.Join("\n", real.Select(e => text(e.Event)).OrderBy(line => line)),
                string.Join("\n", shown.Select(text).OrderBy(line => line)));
            Check.That(
                corrections.All(c => c.Tick > 0 && c.Distance >= 0 && Regex.IsMatch(c.Field, @"^[\w.\[\] ]+$")),
                "corrections that name their fields");
        }
    }

    public static void IfThePredictorFailsTheClientPlaysOnThinAndSaysWhy()
    {
        using (Server server = Server.Serve())
        using (Client client = Settled(server.Url, server.SeatToken()))
        {
            // Tables, which only the predictor reads.
            client.Session.Receive(new byte[] { 5, 0 });
            client.Walk();
            Check.That(!client.Session.Picture.IsPredicted, "a thin picture");
            Check.Contains(client.Session.WhyNotPredicted, "the predictor could not read a message: ");
        }
    }

    public static void ASnapshotThatOutrunsItsWelcomeIsNotAcknowledged()
    {
        var sent = new List<byte[]>();
        var session = new Session(new JoinOptions(), message => sent.Add(message.ToArray()));
        session.Connected(0);
        List<byte[]> opening = OpeningFor(sent.Single());
        byte[] snapshot = opening.Last();
        int welcome = opening.FindIndex(message => message[0] % 2 == 0 && Fake.Kind(message) == Fake.WelcomeKind);
        opening.RemoveAt(opening.Count - 1);
        opening.Insert(welcome, snapshot);
        foreach (byte[] message in opening) session.Receive(message);
        session.Update(0);
        Check.Equal(new SentInputs(sent.Last()).SnapshotAck, 0);
        session.Receive(snapshot);
        session.Update(0.2);
        Check.Equal(new SentInputs(sent.Last()).SnapshotAck, session.World.Tick);
        Check.Equal(session.WhyNotPredicted, "");
        session.Leave();
    }

    public static void AnEventThatOutrunsTheFirstSnapshotIsGivenOnce()
    {
        var sent = new List<byte[]>();
        var session = new Session(new JoinOptions(), message => sent.Add(message.ToArray()));
        var given = new List<PredictedEvent>();
        session.EventPredicted += given.Add;
        session.Connected(0);
        List<byte[]> opening = OpeningFor(sent.Single());
        opening.Insert(opening.Count - 1, Packed.Events(1, 1, 1));
        foreach (byte[] message in opening) session.Receive(message);
        session.Update(0);
        Check.That(session.Picture.IsPredicted, "a predicted picture");
        // The snapshot has cues of its own. Only the early one is of no unit.
        Check.Equal(string.Join(" ", given.Where(e => e.Event.Unit == 0).Select(e => e.Verdict)), "Unforeseen");
        session.Leave();
    }

    /// <summary>The server's answer to a Join, up to its first snapshot.</summary>
    static List<byte[]> OpeningFor(byte[] join)
    {
        CancellationToken patience = new CancellationTokenSource(Check.PatienceMilliseconds).Token;
        var messages = new List<byte[]>();
        var buffer = new byte[1 << 16];
        using (Server server = Server.Serve())
        using (var socket = new ClientWebSocket())
        {
            socket.Options.Proxy = null;
            socket.ConnectAsync(new Uri(server.Url), patience).Wait();
            socket.SendAsync(new ArraySegment<byte>(join), WebSocketMessageType.Binary, true, patience).Wait();
            for (int count = 0; messages.Count == 0 || messages.Last()[0] != 1;)
            {
                var room = new ArraySegment<byte>(buffer, count, buffer.Length - count);
                WebSocketReceiveResult part = socket.ReceiveAsync(room, patience).Result;
                count += part.Count;
                if (!part.EndOfMessage) continue;
                messages.Add(buffer.Take(count).ToArray());
                count = 0;
            }
        }
        return messages;
    }

    static int Button(Session session, Func<ButtonControl, bool> fits) =>
        session.Description.Movesets.SelectMany(moveset => moveset.Controls).First(fits).Button;

    /// <summary>A client whose input clock has found its place.</summary>
    static Client Settled(string url, string token)
    {
        var options = new ClientOptions { Token = token };
        var client = new Client(url, options);
        client.Enter(options);
        client.PollFor(90);
        return client;
    }
}
