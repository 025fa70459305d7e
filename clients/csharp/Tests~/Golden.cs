using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Riposte;

/// <summary>The golden streams, and the transcript that tests/streams/README.md describes.</summary>
static class Golden
{
    public static readonly string[] Names = { "abilities", "corners", "siege" };

    public static List<byte[]> Messages(string name)
    {
        var messages = new List<byte[]>();
        using (var file = new BinaryReader(File.OpenRead(Runner.InRepository($"tests/streams/{name}.bin"))))
        {
            while (file.BaseStream.Position < file.BaseStream.Length) messages.Add(file.ReadBytes(file.ReadInt32()));
        }
        return messages;
    }

    public static Session Listener()
    {
        var session = new Session(new JoinOptions { Predict = false }, message => { });
        session.Connected(0);
        return session;
    }

    public static Session Welcomed(string name)
    {
        Session session = Listener();
        foreach (byte[] message in Messages(name).TakeWhile(m => session.Welcome == null)) session.Receive(message);
        return session;
    }

    public static void Receive(this Session session, byte[] message, double now = 0) =>
        session.Receive(new ArraySegment<byte>(message), now);

    public static string Transcript(string name)
    {
        var text = new StringBuilder();
        var events = new List<MatchEvent>();
        Session session = Listener();
        bool isNewer = false;
        session.EventReceived += events.Add;
        session.SnapshotReceived += world => isNewer = true;
        foreach (byte[] message in Messages(name))
        {
            session.Receive(message);
            if (!isNewer) continue;
            WriteWorld(text, session.Welcome.Epoch, session.World);
            if (session.Own != null) WriteOwn(text, session.Own);
            foreach (MatchEvent e in events) WriteEvent(text, e);
            WritePicture(text, session);
            events.Clear();
            isNewer = false;
        }
        Description d = session.Description;
        Timeline t = session.Timeline;
        text.Line("pack", d.Buttons.Length, d.States.Length, d.Tracks.Length, d.Movesets.Length, d.ClientRows.Length);
        text.Line("timeline", t.FirstTick, t.LastTick, t.Marks.Length, session.Playback.Value.Speed);
        foreach (Seat seat in session.Seats) text.Line("seat", seat.Name, seat.Number, seat.Unit, seat.Team);
        text.Line("end", session.Reason);
        return text.ToString();
    }

    static void WriteWorld(StringBuilder text, uint epoch, World world)
    {
        text.Line("world", epoch, world.Tick, world.Phase, world.PhaseEnds, world.Wave, world.Winner);
        foreach (Score s in world.Scores) text.Line("score", s.Team, s.Points);
        foreach (Figures f in world.Figures)
            text.Line("figures", f.Unit, f.Kills, f.Deaths, f.Hits, f.Guards, f.DamageDealt, f.DamageTaken);
        foreach (Unit u in world.Units)
        {
            text.Line(
                "unit", u.Name, u.Id, u.Type, u.Team, u.Seat, Of(u.Position), u.Yaw, u.AimYaw, u.AimPitch, u.Hp,
                u.Grounded, u.Stoop, u.Switches, u.Lock, u.HpBonus, u.LevelsGained, u.Weapon, u.Master, u.Shield,
                u.Tags, Layers.Select(u.Machine).Select(m => Of(m.Running, m.State, m.Entries, m.Time, m.Speed)),
                u.Effects.Select(e => Of(e.Effect, e.Stacks, e.Ends)));
        }
        foreach (Thing t in world.Things)
            text.Line("thing", t.Id, t.Stage, t.Type, t.Owner, t.Team, t.Count, Of(t.Position), Of(t.Velocity));
    }

    static void WriteOwn(StringBuilder text, Own o) => text.Line(
        "own", o.Unit, o.X, o.Y, o.Z, o.Yaw, o.Combo, o.Poise, o.GuardPoints, o.Charge, o.MoveSpeed,
        o.Resources.Select(r => Of(r.Resource, r.Amount, r.Max)),
        o.Skills.Select(s => Of(s.Slot, s.Skill, s.Level, s.Charges, s.ReadyIn)),
        o.Items.Select(i => Of(i.Item, i.Count, i.Loaded, i.Equipped)));

    static void WriteEvent(StringBuilder text, MatchEvent e) => text.Line(
        "event", e.Tick, e.Kind, e.Unit, e.Other, e.Subject, e.From, e.Amount, e.Crit, e.HitEffect, e.Layer,
        e.Projectile, e.Thing, Of(e.Point), Of(e.Normal));

    static void WritePicture(StringBuilder text, Session session)
    {
        var picture = new Picture();
        session.Draw(session.World.Tick - 2.75, picture);
        foreach (DrawnUnit u in picture.Units)
        {
            text.Line(
                "drawn", u.Id, Of(u.Position), u.Yaw, u.AimYaw, u.AimPitch,
                Layers.Select(u.Pose).Select(p => Of(p.State, p.Time, p.Rate)));
        }
        foreach (DrawnThing t in picture.Things) text.Line("flying", t.Thing.Id, Of(t.Position));
    }

    static IEnumerable<int> Layers => Enumerable.Range(0, Unit.Layers);
    static object[] Of(params object[] values) => values;
    static object[] Of(GridVec3 v) => Of(v.X, v.Y, v.Z);
    static object[] Of(Vec3 v) => Of(v.X, v.Y, v.Z);

    static void Line(this StringBuilder text, params object[] values) =>
        text.Append(string.Join(" ", Words(values))).Append('\n');

    static IEnumerable<string> Words(object value)
    {
        if (value is IEnumerable<object>) return ((IEnumerable<object>)value).SelectMany(Words);
        if (value is double) value = (long)Math.Floor((double)value * 1000 + 0.123456);
        if (value is bool || value is Enum) value = Convert.ToInt32(value);
        return new[] { Convert.ToString(value, System.Globalization.CultureInfo.InvariantCulture) };
    }
}
