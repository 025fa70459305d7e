using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Riposte;

/// <summary>The live ones play clients/testing/lifts, whose README tells the story.</summary>
static class LevelTests
{
    // The counts; three vertices, as zigzag changes; and a triangle's corners and what it blocks.
    static readonly byte[] OneTriangle = { 3, 1, 0xff, 0x0f, 0, 0, 0x80, 0x10, 2, 0, 0, 1, 0x80, 0x08, 0, 2, 2, 6 };

    public static void ALevelsBytesGiveItsVerticesInMetresAndItsTriangles()
    {
        Level level = Level.Read(FileOf(OneTriangle));
        Vec3[] vertices = { new Vec3(-1, 0, 0), new Vec3(0, 1.0 / 1024, 0), new Vec3(0, 0, 0.5) };
        Check.That(level.Vertices.SequenceEqual(vertices), "the three vertices");
        Check.Equal(string.Join(" ", level.Triangles), "0 1 2");
        Check.Equal(level.Blocks.Single(), Blocks.Bodies | Blocks.Shots);
    }

    public static void BytesThatAreNoLevelAreNewerOrAreDamagedEachGiveTheirOwnError()
    {
        byte[] sound = FileOf(OneTriangle);
        Func<int, byte, byte[]> changed = (at, value) => sound.Select((old, i) => i == at ? value : old).ToArray();
        Refuses("not a Riposte level", new byte[0], changed(0, 0));
        Refuses("newer release", changed(8, 2));
        int end = sound.Length;
        Refuses("damaged", changed(end - 2, 4), changed(end - 4, 1), changed(end - 1, 0), changed(end - 1, 16));
        Refuses("damaged", FileOf(OneTriangle.Append((byte)0)), FileOf(new byte[2]));
        Refuses("damaged", FileOf(new byte[] { 3, 0xff, 0xff, 0xff, 0xff, 0x7f }.Concat(OneTriangle.Skip(2))));
        Refuses("damaged", FileOf(new byte[] { 3, 1, 0xff, 0xff, 0xff, 0x7f }.Concat(OneTriangle.Skip(4))));
        for (int size = 9; size < end; size++) Refuses("damaged", sound.Take(size).ToArray());
    }

    public static void AClientReadsTheHallAndItsNavigationMesh()
    {
        using (Server server = ServeLifts())
        using (var client = new Client(server.Url))
        {
            client.Enter();
            Arena arena = client.Session.Welcome.FindArena();
            Level level = Level.Read(arena.Level);
            Vec3[] corners = level.Triangles.Select(index => level.Vertices[index]).ToArray();
            var furthest = new Vec3(corners.Min(v => v.X), corners.Max(v => v.Y), corners.Max(v => v.Z));
            Check.Equal(furthest, new Vec3(-15, 9, 21));
            Check.That(arena.NavPolygons.Any(corner => corner.Y == 4), "polygons upstairs");
            Check.That(arena.NavLinks.Length > 0, "links");
            Check.Equal(arena.CameraDistance, 6);
        }
    }

    public static void ACameraHasNoLimitOnAnOpenFloor()
    {
        string trial = Runner.InRepository("clients/testing/trial");
        using (Server server = Server.Serve($"--content :builtin --content \"{trial}\" --mode trial --arena yard"))
        using (var client = new Client(server.Url))
        {
            client.Enter();
            Check.Equal(client.Session.Welcome.FindArena().CameraDistance, -1);
        }
    }

    public static void ALiftIsUnderItsRiderAndADoorComesAndGoes()
    {
        foreach (bool predicts in new[] { true, false })
        {
            var options = new ClientOptions { Predict = predicts, Udp = false };
            using (Server server = ServeLifts())
            using (var client = new Client(server.Url, options))
            {
                client.Enter(options);
                Ride(client, client.Session.Welcome.FindArena().Solids);
            }
        }
    }

    public static void AUnitSaysWhenItIsStealthy()
    {
        using (Server server = ServeLifts())
        using (var client = new Client(server.Url))
        {
            client.Enter();
            Check.That(!client.Session.Me().Unit.IsStealthy, "no stealth at first");
            client.Session.Controls.Move(0, -1);
            client.PollUntil("stealth", () => client.Session.Me().Unit.IsStealthy);
        }
    }

    static void Ride(Client client, Solid[] solids)
    {
        Session session = client.Session;
        Solid lift = solids.Single(each => each.Travel.Y == 4);
        Solid door = solids.Single(each => (Blocks)each.Passes == Blocks.Sight);
        Check.Equal(session.PlaceOf(door), new Vec3(7, 0, 3));
        var gaps = new List<double>();
        client.PollUntil("a ride", () =>
        {
            double feet = session.Me().Position.Y;
            if (feet > 2 && feet < 4) gaps.Add(Math.Abs(feet - 0.25 - session.PlaceOf(lift).Value.Y));
            return gaps.Count >= 100;
        });
        // A tick's travel is 33 mm.
        Check.That(gaps.OrderBy(gap => gap).ElementAt(50) < 0.01, "no gap, but " + string.Join(" ", gaps));
        client.PollUntil("the top", () => session.PlaceOf(lift).Value.Y == 4 && session.PlaceOf(door) == null);
        client.PollUntil("the door", () => session.PlaceOf(door) != null);
    }

    static Server ServeLifts() => Server.Serve(
        $"--content :builtin --content \"{Runner.InRepository("clients/testing/lifts")}\" --mode lifts --arena hall");

    static byte[] FileOf(IEnumerable<byte> body) => Encoding.ASCII.GetBytes("RIPLEVEL\u0001").Concat(body).ToArray();

    static void Refuses(string why, params byte[][] files)
    {
        foreach (byte[] file in files)
        {
            try
            {
                Level.Read(file);
            }
            catch (FormatException error)
            {
                Check.Contains(error.Message, why);
                continue;
            }
            Check.That(false, "a refusal of " + BitConverter.ToString(file));
        }
    }
}
