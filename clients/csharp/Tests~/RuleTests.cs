using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

/// <summary>These play clients/testing/trial, whose README tells the story.</summary>
static class RuleTests
{
    public static void AClientFollowsAModesRulesThroughTwoRounds() => Play.InEveryWay(options =>
    {
        using (Server server = ServeTrial())
        using (var client = new Client(server.Url, options))
        {
            Session session = client.Session;
            var events = new List<MatchEvent>();
            session.EventReceived += events.Add;
            Check.That(!session.Choose("scout"), "no choice before the match is joined");
            Check.That(session.Standing.MatchVariable("ring") == null && session.Standing.Zones.Count == 0, "nothing");
            client.Enter(options);
            client.PollUntil("the tags", () => session.Standing.HasTag(session.Me().Unit, "t69"));
            CheckTheStart(session);
            ChooseTheScout(client, events);
            EndTheFirstRound(client, events);
            BeginTheSecondRound(client, events);
            Check.Equal(session.Picture.IsPredicted, options.Predict);
            WinByAnAssist(client, events);
        }
    });

    public static void ASpectatorSeesWhatAllMaySeeAndCannotChoose()
    {
        using (Server server = ServeTrial())
        using (var player = new Client(server.Url))
        using (var watcher = new Client(server.Url, new ClientOptions { Spectate = true }))
        {
            player.Enter();
            uint unit = player.Session.Own.Unit;
            Standing standing = watcher.Session.Standing;
            watcher.PollUntil("a variable", () => standing.UnitVariable("marks", unit) == 0);
            Check.Equal(Text(standing.UnitVariable("gold", unit), standing.TeamVariable("plan", 1)), "- -");
            Check.That(!watcher.Session.Choose("scout"), "no choice without a seat");
        }
    }

    public static void ReadingTheStandingMakesNoGarbage()
    {
        using (Server server = ServeTrial())
        using (var client = new Client(server.Url))
        {
            client.Enter();
            Standing standing = client.Session.Standing;
            client.PollUntil("the tags", () => standing.HasTag(client.Session.Me().Unit, "t69"));
            Unit self = client.Session.Me().Unit;
            Func<bool> read = () => standing.MatchVariable("ring") == 1 && standing.TeamVariable("plan", 1) == 3
                && standing.UnitVariable("gold", self.Id) < 0 && standing.SecondsLeft("dusk") > 0
                && standing.HasTag(self, "t69") && standing.Zones.Count == 3 && standing.Loadouts.Count > 0;
            Check.That(read(), "every value");
            long before = GC.GetAllocatedBytesForCurrentThread();
            read();
            Check.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
        }
    }

    static void CheckTheStart(Session session)
    {
        Standing standing = session.Standing;
        Unit self = session.World.Units[0], enemy = session.World.Units[1];
        Check.That(Array.IndexOf(session.Description.Tags, "t69") >= 64, "a tag that has no bit");
        Check.That(standing.HasTag(self, "t00") && !standing.HasTag(self, "no_such"), "a tag that has a bit");
        Check.That(!standing.HasTag(enemy, "t00") && !standing.HasTag(enemy, "t69"), "an enemy with neither");
        string[] ids = { "ring", "zero", "secret", "banked", "no_such" };
        Check.Equal(Text(ids.Select(standing.MatchVariable).ToArray()), "1 0 - - -");
        Check.Equal(OfTeams(session, "banked") + ", " + OfTeams(session, "plan"), "0 0, 3 -");
        Check.Equal(OfUnits(session, "marks") + ", " + OfUnits(session, "gold"), "0 0, -2.5 -");
        Check.Equal(OfUnits(session, "plan") + ", " + OfTeams(session, "gold"), "- -, - -");
        double played = (double)session.World.Tick / session.Welcome.TickRate;
        Check.That(Math.Abs(standing.SecondsLeft("dusk").Value + played - 600) < 0.1, "a timer of 600 s");
        Check.Equal(Text(standing.SecondsLeft("dusk", 1e6), standing.SecondsLeft("doom")), "0 -");
        Check.Equal(ZoneText(session, "gate"), "Box 22 90 60 3 36 1");
        Check.Equal(ZoneText(session, "ring"), "Cylinder 0 0 8 2 8 1");
        Check.Equal(ZoneText(session, "mist"), "Box -20 0 2 3 4 -");
    }

    static void ChooseTheScout(Client client, List<MatchEvent> events)
    {
        Session session = client.Session;
        Check.Equal(session.Description.Loadouts.Except(session.Standing.Loadouts).Single().Id, "elsewhere");
        Check.Throws<ArgumentException>(() => session.Choose("elsewhere"));
        Check.Throws<ArgumentException>(() => session.Choose("scuot"));
        Check.That(session.Choose("locked"), "a choice that is sent");
        MatchEvent refusal = client.Hear(events, EventKind.Loadout, e => e.From == (int)LoadoutOutcome.Refused);
        Check.Equal(session.Description.Loadout(refusal.Subject).Id, "locked");
        session.Choose("scout");
        client.Hear(events, EventKind.Loadout, e => e.From == (int)LoadoutOutcome.Chosen);
        client.PollUntil("the next loadout", () => session.Standing.NextLoadout?.Id == "scout");
        Check.That(session.Standing.Loadout == null, "no loadout yet");
    }

    static void EndTheFirstRound(Client client, List<MatchEvent> events)
    {
        Session session = client.Session;
        session.Controls.Move(1, 0);
        client.PollUntil("the pause", () => session.World.Phase == Phase.BetweenRounds);
        session.Controls.Move(0, 0);
        Check.Equal(Text(session.Standing.Round, session.Standing.SecondsLeft("dusk")), "1 -");
        Check.Equal(OfTeams(session, "banked") + ", " + OfUnits(session, "marks"), "4 0, 1 0");
        Check.Equal(ZoneText(session, "ring"), "Cylinder 0 0 4 2 4 0.5");
        client.Hear(events, EventKind.Zone, e => session.Description.Zone(e.Subject) == "gate" && e.Amount == 1);
        client.Hear(events, EventKind.Score, e => e.From == 1 && e.Amount == 2);
        client.Hear(events, EventKind.RoundEnd, e => e.Amount == 1);
        client.Hear(events, EventKind.DivisionByZero, e => session.Description.Formula(e.Subject).EndsWith("].value"));
    }

    static void BeginTheSecondRound(Client client, List<MatchEvent> events)
    {
        Session session = client.Session;
        client.Hear(events, EventKind.Round, e => e.Amount == 2);
        client.Hear(events, EventKind.Loadout, e => e.From == (int)LoadoutOutcome.Taken);
        client.Hear(events, EventKind.Team, e => e.Unit == session.Own.Unit && e.Amount == 3);
        client.PollUntil("the new team", () => session.Me().Unit.Team == 3 && session.Seats.Single().Team == 3);
        Check.Equal(session.Description.UnitTypes[session.Me().Unit.Type].Id, "archer");
        Check.Equal(session.Standing.Round, 2);
        Check.That(session.Standing.Loadout.Id == "scout" && session.Standing.NextLoadout == null, "the scout");
    }

    static void WinByAnAssist(Client client, List<MatchEvent> events)
    {
        Session session = client.Session;
        session.Controls.Move(1, 0);
        client.Hear(events, EventKind.Cue, e => e.Unit == 0 && session.Description.Cues[e.Subject] == "doom_falls");
        client.Hear(events, EventKind.Assist, e => e.Unit == session.Own.Unit);
        client.PollUntil("the end", () => session.World.Phase == Phase.Over);
        Check.Equal(string.Join(" ", session.World.Figures.Select(each => each.Assists)), "1 0");
    }

    static Server ServeTrial() => Server.Serve(
        $"--content :builtin --content \"{Runner.InRepository("clients/testing/trial")}\" --mode trial --arena yard");

    static MatchEvent Hear(this Client client, List<MatchEvent> events, EventKind kind, Predicate<MatchEvent> fits)
    {
        Predicate<MatchEvent> isWanted = e => e.Kind == kind && fits(e);
        client.PollUntil($"an event {kind}", () => events.Exists(isWanted));
        return events.Find(isWanted);
    }

    static string Text(params double?[] values) =>
        string.Join(" ", values.Select(value => value.HasValue ? FormattableString.Invariant($"{value}") : "-"));

    static string OfTeams(Session session, string id) =>
        Text(session.Standing.TeamVariable(id, 1), session.Standing.TeamVariable(id, 2));

    static string OfUnits(Session session, string id) =>
        Text(session.World.Units.Select(unit => session.Standing.UnitVariable(id, unit.Id)).ToArray());

    static string ZoneText(Session session, string id)
    {
        Zone zone = session.Standing.Zones.Single(each => each.Id == id);
        return zone.Shape + " " + Text(zone.Base.X, zone.Yaw, zone.Size.X, zone.Size.Y, zone.Size.Z, zone.Scale);
    }
}
