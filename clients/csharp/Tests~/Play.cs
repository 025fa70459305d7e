using System;
using System.Linq;
using System.Text.RegularExpressions;
using Riposte;

/// <summary>What the players of the live tests do.</summary>
static class Play
{
    /// <summary>Runs a test thin and predicted, over the WebSocket and over UDP.</summary>
    public static void InEveryWay(Action<ClientOptions> test)
    {
        for (int way = 0; way < 4; way++)
        {
            var options = new ClientOptions { Predict = way / 2 == 1, Udp = way % 2 == 1 };
            try
            {
                test(options);
            }
            catch (Exception failure)
            {
                throw new Exception($"with Predict {options.Predict} and Udp {options.Udp}", failure);
            }
        }
    }

    /// <summary>Makes the match "m", in which the player is alone.</summary>
    public static string SeatToken(this Server server, string unit = "knight")
    {
        string match = $"{{\"id\": \"m\", \"seats\": [{{\"player\": \"p\", \"unit\": \"{unit}\", \"team\": 1}}]}}";
        return Regex.Match(server.Post("/v1/matches", match), "\"token\": *\"([^\"]+)\"").Groups[1].Value;
    }

    public static void Enter(this Client client) =>
        client.PollUntil("a unit", () => client.Session.Own != null && client.Session.Picture.Units.Any(u => u.IsOwn));

    /// <summary>Enters, and waits until it plays in the way that it asked to.</summary>
    public static void Enter(this Client client, ClientOptions options)
    {
        Session session = client.Session;
        client.Enter();
        client.PollUntil(
            "the way that was asked for",
            () => session.IsOnUdp == options.Udp && session.Picture.IsPredicted == options.Predict);
    }

    public static DrawnUnit Me(this Session session) => session.Picture.Units.Single(unit => unit.IsOwn);

    /// <summary>The server must agree, since a predicted picture would move without it.</summary>
    public static void Walk(this Client client)
    {
        client.Enter();
        Session session = client.Session;
        Func<double> told = () => session.World.Units.Single(u => u.Id == session.Own.Unit).Position.Metres.X;
        double start = told();
        session.Controls.Move(1, 0);
        client.PollUntil("a metre's walk", () => told() > start + 1 && session.Me().Position.X > start + 1);
        session.Controls.Move(0, 0);
    }

    public static void PollFor(this Client client, int ticks)
    {
        long until = client.Session.World.Tick + ticks;
        client.PollUntil($"{ticks} ticks", () => client.Session.World.Tick >= until);
    }

    /// <summary>Runs at the opponent and attacks it. It makes no garbage.</summary>
    public static bool Fight(this Session session)
    {
        if (!session.World.TryGetUnit(session.Own.Unit, out Unit own)) return false;
        Attack attack = session.Description.UnitTypes[own.Type].Attacks[0];
        foreach (Unit other in session.World.Units)
        {
            if (other.Team == own.Team) continue;
            Vec3 way = other.Position.Metres - own.Position.Metres;
            session.Controls.Move(way.X, way.Z);
            session.Controls.Hold(attack.Button, way.Length < attack.Range && session.World.Tick % 12 < 6);
        }
        return true;
    }
}
