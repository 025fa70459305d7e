using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

static class SessionTests
{
    const double Tick = 1 / 60.0;

    public static void TwoTapsInATickGoOnTwoFrames()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        session.Controls.Tap(0);
        session.Controls.Tap(0);
        session.Controls.Hold(1, true);
        Run(session, 0, 3);
        Check.Equal(Buttons(sent), "0/1 2/3 2/0");
    }

    public static void PressesWaitInOrderWhile120FramesAreUnacknowledged()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        Run(session, 0, 130);
        session.Controls.Tap(1);
        Run(session, 130, 135);
        session.Controls.Tap(0);
        Run(session, 135, 140);
        Check.Equal(Fake.Frames(sent).Count, 120);
        sent.Clear();
        session.Receive(Fake.Snapshot(3, frameAck: 120), 140 * Tick);
        Run(session, 140, 143);
        Check.Equal(Fake.Number(sent[0], 1), 121);
        Check.Equal(Buttons(sent), "0/2 0/1 0/0");
    }

    public static void ATapWaitsForTheMatchToBegin()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent, waiting: true);
        session.Controls.Tap(2);
        Run(session, 0, 900);
        Check.Equal(Buttons(sent), "");
        session.Receive(Fake.Snapshot(3), 900 * Tick);
        Run(session, 900, 901);
        Check.Equal(Buttons(sent), "0/4");
    }

    public static void MoveAndAimAreCutToTheirRanges()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        session.Controls.Move(-3, 4);
        session.Controls.Aim(-90, 200);
        session.Receive(Fake.Snapshot(30));
        Run(session, 0, 2);
        byte[] frame = Fake.Frames(sent)[1];
        var values = new[] { 0, 2, 12, 14, 16 }.Select(at => BitConverter.ToInt16(frame, at));
        Check.Equal(string.Join(" ", values), "-6000 8000 -16384 16384 30");
    }

    public static void EachEventComesOnceAndAGapIsPassedOver()
    {
        Session session = Fake.Joined(new List<byte[]>());
        var ticks = new List<uint>();
        session.EventReceived += e => ticks.Add(e.Tick);
        session.Receive(Fake.Snapshot(3, 0, 0, 1, 1, 1, 2));
        session.Receive(Fake.Snapshot(6, 0, 0, 1, 5, 5));
        session.Receive(Fake.EventList(2, 2, 3, 4));
        session.Receive(Fake.Snapshot(9, 0, 0, 2, 5, 99));
        session.Receive(Fake.Snapshot(9, 0, 0, 1, 4, 4, 5));
        Check.Equal(string.Join(" ", ticks), "1 2 3 4 5");
    }

    public static void ThePictureRunsTwoSnapshotsBehindAndEventsWaitForIt()
    {
        Session session = Fake.Joined(new List<byte[]>());
        var dueAt = new List<double>();
        session.EventDue += e => dueAt.Add(session.Picture.Tick);
        for (int tick = 3; tick <= 300; tick++)
        {
            int[] events = tick == 240 ? new[] { tick } : new int[0];
            if (tick % 3 == 0) session.Receive(Fake.Snapshot((uint)tick, 0, 0, 1, 1, events), tick * Tick);
            double before = session.Picture.Tick;
            session.Update(tick * Tick);
            Check.That(session.Picture.Tick >= before, "a picture that never goes back");
        }
        Check.That(Math.Abs(session.Picture.Tick - 294) < 0.1, "tick 294, not " + session.Picture.Tick);
        Check.That(dueAt.Count == 1 && dueAt[0] >= 240 && dueAt[0] < 241.1, "the event as its tick is drawn");
    }

    public static void ABaselineOutlivesTheLast32Worlds()
    {
        Session session = Fake.Joined(new List<byte[]>());
        session.Receive(Fake.Snapshot(1));
        for (uint tick = 2; tick <= 200; tick++) session.Receive(Fake.Snapshot(tick, tick < 100 ? 1u : 99u));
        Check.Equal(session.World.Tick, 200u);
    }

    public static void AnUnknownKindIsPassedOver()
    {
        Session session = Fake.Joined(new List<byte[]>());
        session.Receive(Fake.Message(200, 1, "new"));
        Check.Equal(session.Status, SessionStatus.Playing);
    }

    public static void AfterSilenceItRejoinsThroughUnavailableWithItsTokenAndEpoch()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        session.Update(10.1);
        Check.Equal(session.Status, SessionStatus.Reconnecting);
        session.Connected(11);
        session.Receive(Fake.Error(ErrorCode.Unavailable, "draining"), 11);
        session.Connected(12);
        Check.Equal(Fake.Text(sent.Last(), 4), "again");
        Check.Equal(Fake.Number(sent.Last(), 7), 1);
        session.Receive(Fake.Welcome(2), 12);
        session.Update(12);
        Check.Equal(session.Status, SessionStatus.Playing);
        Check.Equal(Fake.Number(sent.Last(), 0), 2);
    }

    public static void ItGivesUpWhenTheTimeToReconnectRunsOut()
    {
        Session session = Fake.Joined(new List<byte[]>());
        session.Receive(Fake.Goodbye("suspended", true), 1);
        session.Connected(50);
        session.Disconnected("refused", 50);
        session.Update(60);
        Check.Equal(session.Status, SessionStatus.Reconnecting);
        session.Update(61);
        Check.Equal(session.Status, SessionStatus.Failed);
        Check.Equal(session.Reason, "could not reconnect: refused");
    }

    // Each update is half way through its tick, so that rounding cannot move a frame.
    static void Run(Session session, int from, int to)
    {
        for (int tick = from; tick < to; tick++) session.Update((tick + 0.5) * Tick);
    }

    /// <summary>Each frame as held/pressed.</summary>
    static string Buttons(List<byte[]> sent) => string.Join(" ", Fake.Frames(sent).Select(f => f[4] + "/" + f[8]));
}
