using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

/// <summary>Snapshots from servers whose table of fields is not this release's.</summary>
static class FieldTests
{
    const string X = "x,unit,0,change,7,0,-9999,9999,0,0", Hp = "hp,unit,1,value,3,1,0,999,0,0";

    public static void ANewFieldListOrRecordIsPassedOver()
    {
        Session session = Fake.Joined(fields: new[]
        {
            "rain,weather,0,cipher,3,0,0,9,0,0", "fury,unit,0,change,2,0,0,99,5,0", X,
            "scars,unit,0,list,0,0,0,9,0,1", "scars.depth,unit,0,change,1,0,0,9,0,0", Hp,
            "effects,unit,1,list,0,0,0,9,0,2", "effects.glow,unit,0,value,1,0,0,9,0,0",
            "effects.stacks,unit,0,value,1,0,0,9,0,0",
        });
        session.Receive(Packed.Snapshot(3, units: to => Arrival(to).U(3, 3)
            .S(2, 90).S(7, 256).U(0, 2).S(1, 4).S(1, 9).Flag(true).U(3, 70).U(0, 2).U(1, 9).U(1, 1).U(1, 8).U(1, 2)));
        // These are in range only if the old values of the unknown fields were kept.
        session.Receive(Packed.Snapshot(
            6, back: 3, units: to => Change(to).U(3, 1).S(2, -95).S(7, 1).U(0, 1).S(1, -4)));
        Check.Equal(session.Reason, "");
        Unit unit = session.World.Units.Single();
        Check.Equal($"{session.World.Tick} {unit.Name} {unit.Position.X} {unit.Hp}", "6 Ada 257 70");
        Check.Equal(string.Join(" ", unit.Effects.Select(effect => $"{effect.Effect}x{effect.Stacks}")), "0x1 0x2");
    }

    public static void AMissingFieldHasTheInitialThatTheClientKnows()
    {
        Session session = Fake.Joined(fields: new[] { X, "cast_speed,unit,1,value,3,1,0,999,7,0" });
        session.Receive(Packed.Snapshot(3, units: to => Arrival(to).U(3, 1).S(7, -5)));
        Unit unit = session.World.Units.Single();
        Check.Equal(
            $"{unit.Position.X} {unit.Grounded} {unit.AttackSpeed} {unit.CastSpeed} {unit.Effects.Count}",
            "-5 True 10000 7 0");
        Check.Equal(session.World.Winner, -1);
    }

    public static void AClockAdvancesUnsentAndATurnWraps()
    {
        Session session = Fake.Joined(fields: new[]
        {
            "yaw,unit,0,turn,4,0,0,1023,0,0", "machines[0].speed,unit,1,value,3,0,0,999,0,0",
            "machines[0].time,unit,1,clock,3,0,0,1000,0,0",
        });
        Func<string> seen = () => $"{session.World.Units[0].Yaw} {session.World.Units[0].Machine(0).Time}";
        session.Receive(Packed.Snapshot(3, units: to => Arrival(to).U(3, 3).S(4, -4).U(3, 100).Flag(true).U(2, 2)));
        Check.Equal(seen(), "1020 200");
        session.Receive(Packed.Snapshot(6, back: 3, units: to => Change(to).U(3, 1).S(4, 1)));
        Check.Equal(seen(), "1021 500");
        // This entry's own baseline is the first world, not the snapshot's.
        session.Receive(Packed.Snapshot(
            9, back: 3, units: to => to.U(0, 0).U(1, 1).U(0, 6).Flag(true).U(2, 6).U(3, 1).S(4, 10)));
        Check.Equal(seen(), "6 800");
        session.Receive(Packed.Snapshot(12, back: 3));
        Check.Equal(seen(), "6 1000");
        session.Receive(Packed.Snapshot(15, back: 3, units: to => to.U(0, 2).U(2, 1).U(2, 4).U(1, 0)));
        Check.Equal(session.World.Units.Count, 0);
    }

    public static void ABadValueNamesItsFieldAndGivesNoneOfItsSnapshotsEvents()
    {
        Session session = Fake.Joined(fields: Packed.ReleasedFields.Where(row => row.Contains(",event,")).Append(X));
        int events = 0;
        session.EventReceived += e => events++;
        session.Receive(Packed.Snapshot(
            3, firstEvent: 1, events: new[] { 3 }, units: to => Arrival(to).U(3, 1).S(7, 10000)));
        session.Update(0);
        Check.Contains(session.Reason, "x is out of range");
        Check.That(session.World == null && events == 0, "no world and no event");
    }

    public static void ABadTableIsRefused()
    {
        Refuses("t is a clock with no rate", "t,unit,0,clock,3,0,0,9,0,0");
        Refuses("l is wider than the table", "l,unit,0,list,0,0,0,9,0,2", X);
        Refuses("m cannot be in a list", "l,unit,0,list,0,0,0,9,0,1", "m,unit,0,list,0,0,0,9,0,0");
        Refuses("c has an unknown code", "c,unit,0,cipher,3,0,0,9,0,0");
        Refuses("x is in a lower group", Hp, X);
        Refuses("r has no range", "r,unit,0,turn,3,0,-5,-1,-1,0");
        Refuses("order is out of range", "k,unit,0,value,41,0,0,9,0,0");
    }

    public static void AListThatCostsNoBitsCannotTakeAllMemory()
    {
        Session session = Fake.Joined(fields: new[] { "effects,unit,0,list,0,0,0,99999999999,0,0" });
        session.Receive(Packed.Snapshot(3, units: to => Arrival(to).U(3, 1).U(0, 2000000)));
        Check.Contains(session.Reason, "a world is too large");
    }

    // Each starts a list of units that has no departure and one entry, for unit 7.
    static Packed Change(Packed to) => to.U(0, 0).U(1, 1).U(0, 6).Flag(false);
    static Packed Arrival(Packed to) => Change(to).Text("Ada");

    static void Refuses(string reason, params string[] fields) =>
        Check.Contains(Fake.Joined(fields: fields).Reason, reason);
}
