using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

static class SessionTests
{
    const double Tick = 1 / 60.0;

    public static void EachEventComesOnceAndAGapIsPassedOver()
    {
        Session session = Fake.Joined();
        var ticks = new List<uint>();
        session.EventReceived += e => ticks.Add(e.Tick);
        session.Receive(Packed.Snapshot(3, firstEvent: 1, events: new[] { 1, 2 }));
        session.Receive(Packed.Snapshot(6, firstEvent: 5, events: new[] { 5 }));
        session.Receive(Packed.Events(6, 2, 2, 3, 4));
        session.Receive(Packed.Snapshot(9, epoch: 2, firstEvent: 5, events: new[] { 9 }));
        session.Receive(Packed.Snapshot(5, firstEvent: 5, events: new[] { 1 }));
        session.Receive(Packed.Snapshot(9, firstEvent: 4, events: new[] { 4, 5 }));
        Check.Equal(string.Join(" ", ticks), "1 2 3 4 5");
    }

    public static void ThePictureRunsTwoSnapshotsBehindAndEventsWaitForIt()
    {
        Session session = Fake.Joined();
        var dueAt = new List<double>();
        var verdicts = new List<Verdict>();
        session.EventDue += e => dueAt.Add(session.Picture.Tick);
        session.EventPredicted += e => dueAt.Add(session.Picture.Tick);
        session.EventPredicted += e => verdicts.Add(e.Verdict);
        for (int tick = 3; tick <= 300; tick++)
        {
            int[] events = tick == 240 || tick == 243 ? new[] { 240 } : null;
            if (tick % 3 == 0) session.Receive(Packed.Snapshot(tick, firstEvent: 1, events: events), tick * Tick);
            double before = session.Picture.Tick;
            session.Update(tick * Tick);
            Check.That(session.Picture.Tick >= before, "a picture that never goes back");
        }
        Check.That(Math.Abs(session.Picture.Tick - 294) < 0.1, "tick 294, not " + session.Picture.Tick);
        Check.That(dueAt.Count == 2 && dueAt.All(at => at >= 240 && at < 241.1), "the event as its tick is drawn");
        Check.Equal(verdicts.Single(), Verdict.Unforeseen);
        Check.Equal(session.WhyNotPredicted, "the option Predict is off");
    }

    public static void ABaselineMayBeAnyOfTheLast32Worlds()
    {
        Session session = Fake.Joined();
        for (int tick = 1; tick <= 100; tick++) session.Receive(Packed.Snapshot(tick, back: Math.Min(tick - 1, 32)));
        Check.Equal(session.World.Tick, 100u);
        session.Receive(Packed.Snapshot(101, back: 33));
        Check.Contains(session.Reason, "baseline is unknown");
    }

    public static void AnUnknownKindIsPassedOver()
    {
        Session session = Fake.Joined();
        session.Receive(Fake.Message(200, 1, "new"));
        session.Receive(new byte[] { 11, 255, 255 });
        session.Receive(Packed.Snapshot(3).Concat(new byte[] { 255, 0, 255 }).ToArray());
        Check.Equal(session.Status, SessionStatus.Playing);
        Check.Equal(session.World.Tick, 3u);
    }

    public static void TheRoundTripIsRightWhenTheStampWrapsAround()
    {
        Session session = Fake.Joined();
        session.Receive(Packed.Snapshot(3, echo: 65500), 65.5805);
        Check.Equal(session.RoundTrip, 0.08);
    }

    public static void AfterSilenceItRejoinsThroughUnavailableWithItsMatchTokenEpochAndContent()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        Check.Equal(Fake.Number(sent[0], 8), 0);
        session.Update(10.1);
        Check.Equal(session.Status, SessionStatus.Reconnecting);
        session.Connected(11);
        session.Receive(Fake.Error(ErrorCode.Unavailable, "draining"), 11);
        session.Connected(12);
        byte[] join = sent.Last();
        Check.Equal($"{Fake.Text(join, 3)} {Fake.Text(join, 4)} {Fake.Number(join, 7)}", "m again 1");
        Check.Equal(Fake.Number(join, 8), Fake.ContentHash);
        session.Receive(Fake.Welcome(2), 12);
        session.Update(12);
        Check.Equal(session.Status, SessionStatus.Playing);
        Check.Equal(session.Description.Buttons[0], "a");
        Check.Equal(new SentInputs(sent.Last()).Epoch, 2);
    }

    public static void ContentIsKeptByItsHashOverEpochs()
    {
        Session session = Fake.Joined();
        session.Receive(Fake.Content(hash: 2, button: "b"));
        Check.Equal(session.Description.Buttons[0], "a");
        session.Receive(Fake.Welcome(2, content: 2));
        Check.Equal(session.Description.Buttons[0], "b");
        session.Receive(Fake.Welcome(3));
        Check.Equal(session.Description.Buttons[0], "a");
        session.Receive(Fake.Welcome(4, content: 3));
        Check.Contains(session.Reason, "its content has not come");
    }

    public static void PartsMakeOneMessageAndThoseOfABrokenConnectionAreForgotten()
    {
        Session session = Fake.Joined();
        byte[] content = Fake.Content(hash: 2, button: "b");
        Func<byte, IEnumerable<byte>, byte[]> part = (kind, bytes) => bytes.Prepend(kind).ToArray();
        session.Receive(part(7, content.Take(50)));
        session.Disconnected("reset", 0);
        session.Connected(0);
        session.Receive(part(7, content.Take(100)));
        session.Receive(part(7, content.Skip(100).Take(100)));
        session.Receive(part(9, content.Skip(200)));
        session.Receive(Fake.Welcome(2, content: 2));
        Check.Equal(session.Description.Buttons[0], "b");
        byte[] mebibyte = part(7, new byte[1 << 20]);
        for (int i = 0; i < 256; i++) session.Receive(mebibyte);
        Check.That(!session.IsOver, "room for the longest message that a server sends");
        session.Receive(part(7, new byte[1]));
        Check.Contains(session.Reason, "too long");
    }

    public static void AGoodbyeGivesTheMatchsNewAddressOnce()
    {
        Session session = Fake.Joined();
        session.Receive(Fake.Goodbye("moved", true, "wss://two.example.com/"), 1);
        Check.Equal(session.Status, SessionStatus.Reconnecting);
        Check.Equal(session.TakeNewAddress(), "wss://two.example.com/");
        Check.Equal(session.TakeNewAddress(), "");
    }

    public static void ItGivesUpWhenTheTimeToReconnectRunsOut()
    {
        Session session = Fake.Joined();
        session.Receive(Fake.Goodbye("suspended", true), 1);
        session.Connected(50);
        session.Disconnected("refused", 50);
        session.Update(60);
        Check.Equal(session.Status, SessionStatus.Reconnecting);
        session.Update(61);
        Check.Equal(session.Status, SessionStatus.Failed);
        Check.Equal(session.Reason, "could not reconnect: refused");
    }
}
