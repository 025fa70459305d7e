using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Riposte;

static class StreamTests
{
    public static void AbilitiesGivesItsTranscript() => Compare("abilities");
    public static void CornersGivesItsTranscript() => Compare("corners");
    public static void SiegeGivesItsTranscript() => Compare("siege");

    public static void AWarmSessionAllocatesNothing()
    {
        foreach (string name in Golden.Names)
        {
            // Without its Goodbye, a stream can be played twice to one session.
            List<byte[]> messages = Golden.Messages(name);
            messages.RemoveAt(messages.Count - 1);
            Session session = Golden.Listener();
            int worlds = 0, due = 0;
            long cold = 0, warm = 0;
            session.SnapshotReceived += world => worlds++;
            session.EventDue += e => due++;
            session.EventPredicted += e => { };
            for (int i = 0; i < 2 * messages.Count; i++)
            {
                int worldsBefore = worlds;
                long before = GC.GetAllocatedBytesForCurrentThread();
                session.Receive(messages[i % messages.Count], i * 0.05);
                session.Update(i * 0.05);
                long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
                if (worlds == worldsBefore) continue;
                if (i < messages.Count) cold += bytes;
                else warm += bytes;
            }
            Check.That(worlds > 70 && due > 0 && cold > 0, "worlds, events, and a meter that sees the pools grow");
            Check.Equal(warm, 0);
        }
    }

    public static void DamagedMessagesNeverThrow()
    {
        var random = new Random(1);
        List<byte[]> messages = Golden.Messages("corners");
        int failures = 0;
        for (int round = 0; round < 1500; round++)
        {
            Session session = Golden.Listener();
            session.EventDue += e => { };
            int victim = round % messages.Count;
            for (int i = 0; i < Math.Min(victim + 4, messages.Count); i++)
            {
                session.Receive(i == victim ? Damage(messages[i], random) : messages[i], i * 0.05);
                if (i >= victim) session.Update(i * 0.05);
            }
            if (session.Status != SessionStatus.Failed) continue;
            failures++;
            Check.That(session.Error != null || session.Reason.Contains("malformed"), "a reason: " + session.Reason);
        }
        Check.That(failures > 500, $"that much of the damage is noticed, not {failures}");
    }

    public static void AMalformedSnapshotLeavesTheLastWorld()
    {
        Session session = Fake.Joined();
        session.Receive(Packed.Snapshot(3));
        session.Receive(Packed.Snapshot(6, back: 1));
        Check.Equal(session.Status, SessionStatus.Failed);
        Check.Contains(session.Reason, "baseline is unknown");
        Check.Equal(session.World.Tick, 3u);
    }

    public static void ACallbackThatThrowsCostsNoEvent()
    {
        Session session = Golden.Listener();
        int seen = 0, thrown = 0;
        session.EventReceived += e =>
        {
            if (++seen % 7 == 0) throw new InvalidOperationException();
        };
        var steps = Golden.Messages("siege").Select(message => (Action)(() => session.Receive(message)));
        foreach (Action step in steps.Concat(Enumerable.Repeat<Action>(() => session.Update(0), 100)))
        {
            try
            {
                step();
            }
            catch (InvalidOperationException)
            {
                thrown++;
            }
        }
        Check.Equal(seen, Expected("siege").Split('\n').Count(line => line.StartsWith("event ")));
        Check.Equal(thrown, seen / 7);
    }

    public static void TheDescriptionIsWhole()
    {
        Session session = Golden.Welcomed("siege");
        Description d = session.Description;
        Check.That(d.PackHash != 0, "a hash");
        foreach (string[] names in new[] { d.Cues, d.HitEffects, d.Slots, d.Skills, d.Effects, d.Resources, d.Tags })
            Check.That(names.Length > 0 && names.All(name => name != ""), "names in each list");
        Check.That(d.UnitTypes.All(u => u.Radius > 0 && u.Height > u.Radius && u.Hp > 0), "bodies");
        Check.That(d.UnitTypes.Any(u => u.Kind == UnitKind.Boss && u.Attacks[0].Range > 0), "a boss that attacks");
        Hitbox[] hitboxes = d.States.SelectMany(s => s.Hitboxes).ToArray();
        Check.That(hitboxes.Any() && hitboxes.All(h => h.Opens < h.Closes && h.Track < d.Tracks.Length), "hitboxes");
        Check.That(d.States.SelectMany(s => s.Windows).Any(w => w.Kind != "" && w.Opens < w.Closes), "windows");
        Check.That(d.Tracks.All(t => t.Keys.All(k => k.Time <= 1 && k.Tip.Length < 20)), "keys near the body");
        Arena arena = d.Arenas.Single(a => a.Id == session.Welcome.Arena);
        Check.That(arena.Solids.Any() && arena.Solids.All(s => s.Size.Y > 0), "solids");
        Check.That(d.ClientRows.All(r => r.Cells.Any(c => c.Column.StartsWith("client_"))), "client cells");
        Check.That(d.Movesets.SelectMany(m => m.Controls).Any(c => c.Role == ButtonRole.Jump), "a jump");
        Check.That(d.Items.Any(i => i.Magazine > 0) && d.Projectiles.Any(p => p.Radius > 0), "guns and missiles");
        Check.That(d.Skill(0) == null && d.Skill(1) == d.Skills[0], "skills numbered from 1");
    }

    static string Expected(string name) => File.ReadAllText(Runner.InRepository($"tests/streams/{name}.txt"));

    static void Compare(string name)
    {
        string[] actual = Golden.Transcript(name).Split('\n'), expected = Expected(name).Split('\n');
        for (int i = 0; i < Math.Min(actual.Length, expected.Length); i++)
            Check.That(actual[i] == expected[i], $"line {i + 1} to be\n{expected[i]}\nbut got\n{actual[i]}");
        Check.Equal(actual.Length, expected.Length);
    }

    static byte[] Damage(byte[] message, Random random)
    {
        if (random.Next(4) == 0) return message.Take(random.Next(message.Length)).ToArray();
        var copy = (byte[])message.Clone();
        for (int left = random.Next(1, 6); left > 0; left--)
            copy[random.Next(copy.Length)] = (byte)(random.Next(3) == 0 ? 255 : random.Next(256));
        return copy;
    }
}
