using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;

/// <summary>The live ones play clients/testing/bodies, whose README tells the story.</summary>
static class BodyTests
{
    public static void AStillHurtboxTurnsAndCrouchesWithItsUnit()
    {
        Check.Equal(Posed(new Unit { Type = 0 }), "0: 10 0.5 0, 10 1.5 0");
        Check.Equal(Posed(new Unit { Type = 0, Stoop = 320 }), "0: 10 0.25 0, 10 0.25 0");
        Check.Equal(Posed(new Unit { Type = 1 }, yaw: 90), "1: 10 0.1 0, 10.5 1.8 0");
        Check.Equal(Posed(new Unit { Type = 1, Stoop = 256 }), "1: 10 0.1 0, 10 0.8 0.5");
    }

    public static void SkillsAreAimedAtThePointAndTheChosenUnit() => InTheField(field =>
    {
        Session session = field.Session;
        Check.That(session.Description.UsesCursor, "a pack that uses the cursor");
        session.Controls.Cursor(new Vec3(-3, 0, -3));
        field.Press("sweep", EventKind.Launch);
        field.Client.PollUntil("the cone", () => session.Picture.Things.Count > 0);
        DrawnThing cone = session.Picture.Things[0];
        Check.That((cone.Position - new Vec3(-3, 0, -3)).Length < 0.01, "a cone at the point");
        Check.Equal(Math.Round(cone.Yaw), 225);
        Check.Equal(session.Description.Projectile(cone.Thing.Type).Shape, AreaShape.Cone);

        field.Press("mark", EventKind.Refusal);
        session.Controls.Cursor(null, field.Find("drake").Id);
        Check.Equal(field.Press("mark", EventKind.Effect).Other, field.Find("drake").Id);
    });

    public static void EachPartIsHitWhereItIsPosedAndTheTailBreaksOff() => InTheField(field =>
    {
        Check.Equal(field.Shoot("head", EventKind.Hit), "head");
        Check.That(field.BoxesOf("shield").Single().Blocks, "a shield that blocks");
        Check.Equal(field.Shoot("shield", EventKind.Guard), "shield");
        // By then the tail has risen far from its first key.
        field.Client.PollUntil("a sway", () => field.Find("drake").Pose(0).Time > 0.2);
        PosedHurtbox tail = field.BoxesOf("tail").Single();
        Check.That(tail.Tip.Y > 1 && Math.Abs((tail.Tip - tail.Base).Length - 2.46) < 0.02, "a tail that swings up");
        Check.Equal(field.Shoot("tail", EventKind.Hit), "tail");
        field.Client.PollUntil("no tail", () => !field.BoxesOf("tail").Any());
        MatchEvent broken = field.Events.Single(e => e.Kind == EventKind.PartBreak);
        Check.Equal(field.Session.Description.Part(broken.Subject), "tail");
    });

    public static void ADriverIsDrawnInItsSeat() => InTheField(field =>
    {
        Session session = field.Session;
        MatchEvent attached = field.Press("mount", EventKind.Attach);
        Check.Equal(session.Description.Attachment(attached.Subject).Kind, AttachmentKind.Drive);
        session.Controls.Move(-1, 0);
        field.Client.PollUntil("a drive", () => session.World.Units.Any(unit => unit.Position.Metres.X < -12));
        DrawnUnit ranger = session.Me(), cart = field.Find("cart");
        Check.Equal($"{ranger.Unit.Parent} {ranger.Unit.Attachment}", $"{cart.Id} {attached.Subject}");
        Check.That((ranger.Position - cart.Position - new Vec3(0, 0.9, 0)).Length < 0.05, "a driver in the seat");
    });

    /// <summary>Type 0 is a plain capsule, and type 1 has one still part.</summary>
    static string Posed(Unit unit, double yaw = 0)
    {
        var key = new TrackKey { Base = new Vec3(0, 0.1, 0), Tip = new Vec3(0, 1.8, 0.5) };
        var head = new Hurtbox { Part = 1, Radius = 0.2f, IsStill = true };
        var set = new HurtboxSet { State = -1, Boxes = new[] { head } };
        Func<HurtboxSet[], UnitType> type =
            sets => new UnitType { Radius = 0.5f, Height = 2, Hurtboxes = sets, Parts = new PartType[0] };
        var description = new Description
        {
            Tracks = new[] { new Track { Keys = new[] { key } } },
            UnitTypes = new[] { type(new HurtboxSet[0]), type(new[] { set }) },
        };
        var boxes = new List<PosedHurtbox>();
        Hurtboxes.Pose(description, new DrawnUnit { Unit = unit, Position = new Vec3(10, 0, 0), Yaw = yaw }, boxes);
        Func<Vec3, string> text = v => FormattableString.Invariant($"{v.X:0.###} {v.Y:0.###} {v.Z:0.###}");
        return $"{boxes.Single().Part}: {text(boxes[0].Base)}, {text(boxes[0].Tip)}";
    }

    static void InTheField(Action<Field> test)
    {
        string flags = $"--content \"{Runner.InRepository("clients/testing/bodies")}\" --mode bodies --arena field";
        foreach (bool predicts in new[] { true, false })
        {
            var options = new ClientOptions { Predict = predicts, Udp = false };
            using (Server server = Server.Serve(flags))
            using (var client = new Client(server.Url, options))
            {
                client.Enter(options);
                client.PollUntil("three units", () => client.Session.Picture.Units.Count == 3);
                test(new Field(client));
            }
        }
    }

    sealed class Field
    {
        public readonly Client Client;
        public readonly List<MatchEvent> Events = new List<MatchEvent>();

        public Field(Client client)
        {
            Client = client;
            Session.EventReceived += Events.Add;
        }

        public Session Session => Client.Session;

        public DrawnUnit Find(string type) =>
            Session.Picture.Units.Single(each => Session.Description.UnitTypes[each.Unit.Type].Id == type);

        public IEnumerable<PosedHurtbox> BoxesOf(string part)
        {
            var boxes = new List<PosedHurtbox>();
            Hurtboxes.Pose(Session.Description, Find("drake"), boxes);
            return boxes.Where(box => Session.Description.Part(box.Part) == part);
        }

        /// <summary>Presses once the ranger is free, and gives the next event of that kind.</summary>
        public MatchEvent Press(string button, EventKind kind)
        {
            Func<Unit> own = () => Session.World.Units.Single(unit => unit.Id == Session.Own.Unit);
            Client.PollUntil("rest", () => Session.Description.States[own().Machine(0).State].Id == "idle");
            Events.Clear();
            Session.Controls.Tap(Session.Description.Button(button));
            Client.PollUntil($"{kind} after {button}", () => Events.Any(e => e.Kind == kind));
            return Events.First(e => e.Kind == kind);
        }

        /// <summary>Aims from the ranger's chest at a part's middle, and gives the part that is met.</summary>
        public string Shoot(string part, EventKind kind)
        {
            PosedHurtbox box = BoxesOf(part).Single();
            Vec3 way = 0.5 * (box.Base + box.Tip) - new Vec3(0, 1.2, 0);
            const double Degrees = 180 / Math.PI;
            Session.Controls.Aim(Degrees * Math.Atan2(way.X, way.Z), Degrees * Math.Asin(way.Y / way.Length));
            return Session.Description.Part(Press("shoot", kind).From);
        }
    }
}
