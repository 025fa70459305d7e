using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

/// <summary>A thin client's frames, and its input clock, in simulated time.</summary>
static class InputTests
{
    const double Tick = 1 / 60.0;

    public static void TwoTapsInATickGoOnTwoFrames()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        session.Controls.Tap(0);
        session.Controls.Tap(0);
        session.Controls.Hold(1, true);
        Run(session, 0, 3);
        Check.Equal(Buttons(sent), "0/1 2/3 2/0");
        Check.Equal(string.Join(" ", SentInputs.FramesOf(sent).Select(frame => frame.Tick)), "32 33 34");
    }

    public static void NoFrameIsOverASecondAheadAndPressesWaitInOrder()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        Run(session, 0, 130);
        session.Controls.Tap(1);
        Run(session, 130, 135);
        session.Controls.Tap(0);
        Run(session, 135, 140);
        Check.Equal(SentInputs.FramesOf(sent).Last().Tick, 90);
        sent.Clear();
        session.Receive(Packed.Snapshot(170, frameAck: 90), 140 * Tick);
        Run(session, 140, 141);
        Check.Equal(Buttons(sent), "0/2 0/1 0/0 0/0 0/0 0/0");
    }

    public static void ATapWaitsForTheMatchToBegin()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent, waiting: true);
        session.Receive(Packed.Snapshot(1, waiting: true));
        session.Controls.Tap(2);
        Run(session, 0, 900);
        Check.Equal(Buttons(sent), "");
        Check.Equal(new SentInputs(sent.Last()).SnapshotAck, 1);
        session.Receive(Packed.Snapshot(3), 900 * Tick);
        Run(session, 900, 901);
        Check.Equal(Buttons(sent), "0/4");
    }

    public static void ANewEpochDropsTapsAndKeepsWhatIsDown()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        session.Controls.Tap(0);
        session.Controls.Hold(1, true);
        session.Receive(Fake.Welcome(2));
        session.Receive(Packed.Snapshot(3, epoch: 2));
        Run(session, 0, 1);
        Check.Equal(Buttons(sent), "2/0");
    }

    public static void ASpectatorOnlyAcknowledges()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        session.Receive(Fake.Welcome(2, seat: 0));
        session.Receive(Packed.Snapshot(3, epoch: 2, firstEvent: 1, events: new[] { 2, 3 }));
        session.Controls.Tap(0);
        Run(session, 0, 5);
        var inputs = new SentInputs(sent.Last());
        Check.Equal($"{inputs.SnapshotAck} {inputs.EventAck} [{Buttons(sent)}]", "3 2 []");
    }

    public static void MoveAndAimAreCutToTheirRangesAndTheRewindIsFromThePicture()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        session.Controls.Move(-3, 4);
        session.Controls.Aim(-90, 200);
        Run(session, 0, 2);
        SentInputs.Frame f = SentInputs.FramesOf(sent)[1];
        Check.Equal($"{f.MoveX} {f.MoveZ} {f.AimYaw} {f.AimPitch} {f.Tick - f.Rewind}", "-6000 8000 49152 16384 30");
    }

    public static void TheCursorIsInMillimetresAndMayComeAndGo()
    {
        var sent = new List<byte[]>();
        Session session = Started(sent);
        Vec3?[] points = { new Vec3(1.2344, -2, 300), new Vec3(), null, new Vec3(double.NaN, 1e30, -1e30) };
        for (int i = 0; i < points.Length; i++)
        {
            session.Controls.Cursor(points[i], (uint)i);
            Run(session, i, i + 1);
        }
        Check.Equal(
            string.Join("; ", SentInputs.FramesOf(sent).Select(f => $"{f.Target} {f.HasPoint} {f.X} {f.Y} {f.Z}")),
            "0 True 1234 -2000 300000; 1 True 0 0 0; 2 False 0 0 0; 3 True 0 1000000000 -1000000000");
    }

    public static void TheClockStartsAheadByTheRoundTrip()
    {
        var sent = new List<byte[]>();
        Session session = Fake.Joined(sent);
        session.Receive(Packed.Snapshot(30, echo: 840), 1);
        session.Update(1);
        Check.Equal(SentInputs.FramesOf(sent).Single().Tick, 41);
    }

    public static void FramesComeJustInTimeAtEveryRoundTrip()
    {
        foreach (double roundTrip in new[] { 0, 0.08, 0.15, 0.4 })
        {
            var match = new Match { RoundTrip = roundTrip };
            match.Play(10);
            List<long> slacks = match.Play(5);
            Check.That(slacks.Count >= 299 && slacks.All(s => s == 0 || s == 1), $"{Seen(slacks)} at {roundTrip}");
        }
    }

    public static void JitterMakesFewFramesLate()
    {
        var match = new Match { RoundTrip = 0.08, Jitter = 0.02 };
        match.Play(5);
        List<long> slacks = match.Play(30);
        Check.That(slacks.Count(slack => slack < 0) < slacks.Count / 25 && slacks.Average() < 2, Seen(slacks));
    }

    public static void TheClockJumpsWhenTheRouteChangesAndCreepsWhenItDoesNot()
    {
        var match = new Match { RoundTrip = 0.05 };
        match.Play(5);
        match.RoundTrip = 0.65;
        match.Play(1.5);
        List<long> slacks = match.Play(1);
        Check.That(slacks.All(slack => slack >= 0 && slack <= 2), "a jump ahead: " + Seen(slacks));
        match.RoundTrip = 0.15;
        match.Play(1.5);
        slacks = match.Play(1);
        Check.That(slacks.All(slack => slack >= 0 && slack <= 2), "a jump back: " + Seen(slacks));
        match.RoundTrip = 0;
        match.Play(0.5);
        slacks = match.Play(1);
        Check.That(slacks.All(slack => slack >= 4), "no jump for 75 ms: " + Seen(slacks));
        match.Play(8);
        Check.That(match.Play(1).All(slack => slack == 0 || slack == 1), "a clock that has crept back");
    }

    public static void APauseOfItsOwnLeavesOutOverdueFramesAndDoesNotMoveTheClock()
    {
        var match = new Match { RoundTrip = 0.08 };
        // So soon, the target would still follow one late reading.
        match.Play(0.8);
        match.IsPaused = true;
        match.Play(0.5);
        match.IsPaused = false;
        List<long> slacks = match.Play(0.2);
        Check.That(slacks.Min() < 0 && slacks.Min() >= -6, "frames at most 0.1 s late: " + Seen(slacks));
        slacks = match.Play(2);
        Check.That(slacks.All(slack => slack >= 0 && slack <= 2), Seen(slacks));
    }

    /// <summary>Its first snapshot, of tick 30, came at time 0.</summary>
    static Session Started(List<byte[]> sent)
    {
        Session session = Fake.Joined(sent);
        session.Receive(Packed.Snapshot(30));
        return session;
    }

    // Each update is half way through its tick, so that rounding cannot move a frame.
    static void Run(Session session, int from, int to)
    {
        for (int tick = from; tick < to; tick++) session.Update((tick + 0.5) * Tick);
    }

    /// <summary>Each frame as held/pressed.</summary>
    static string Buttons(List<byte[]> sent) =>
        string.Join(" ", SentInputs.FramesOf(sent).Select(frame => frame.Held + "/" + frame.Pressed));

    static string Seen(List<long> slacks) => "slacks of " + string.Join(
        ", ", slacks.GroupBy(s => s).OrderBy(g => g.Key).Select(g => $"{g.Key} x{g.Count()}"));

    /// <summary>A client that updates every 4 ms, and a server that tells it the slack, over an ordered link.</summary>
    sealed class Match
    {
        public double RoundTrip, Jitter;
        public bool IsPaused;

        readonly Random random = new Random(1);
        readonly List<byte[]> sent = new List<byte[]>();
        readonly Queue<(double At, byte[] Bytes)> up = new Queue<(double, byte[])>();
        readonly Queue<(double At, byte[] Bytes)> down = new Queue<(double, byte[])>();
        readonly Session session;
        long milliseconds, tick, slackTick;
        long? frameAck, leastSlack;

        public Match() { session = Fake.Joined(sent); }

        /// <summary>Gives the slack of each frame that reaches the server meanwhile.</summary>
        public List<long> Play(double seconds)
        {
            var slacks = new List<long>();
            for (long end = milliseconds + (long)(seconds * 1000); milliseconds < end; milliseconds++)
            {
                double now = milliseconds / 1000.0;
                if (!IsPaused && milliseconds % 4 == 0) StepClient(now);
                while (up.Count > 0 && up.Peek().At <= now) Take(new SentInputs(up.Dequeue().Bytes), slacks);
                if (now < (tick + 1) * Tick || ++tick % 3 != 0) continue;
                Post(down, Packed.Snapshot(tick, frameAck: frameAck, slack: leastSlack, slackTick: slackTick), now);
                leastSlack = null;
            }
            Check.Equal(session.Reason, "");
            return slacks;
        }

        void StepClient(double now)
        {
            while (down.Count > 0 && down.Peek().At <= now) session.Receive(down.Dequeue().Bytes, now);
            sent.Clear();
            session.Update(now);
            foreach (byte[] message in sent) Post(up, message, now);
        }

        void Take(SentInputs inputs, List<long> slacks)
        {
            foreach (SentInputs.Frame frame in inputs.Frames)
            {
                Check.That(frameAck == null || frame.Tick > frameAck, "each frame once, and in order");
                frameAck = frame.Tick;
                slacks.Add(frame.Tick - tick - 1);
                if (leastSlack <= slacks.Last()) continue;
                leastSlack = slacks.Last();
                slackTick = frame.Tick;
            }
        }

        void Post(Queue<(double At, byte[] Bytes)> link, byte[] message, double now) =>
            link.Enqueue((now + RoundTrip / 2 + Jitter * random.NextDouble(), message));
    }
}
