using System;
using Riposte;

/// <summary>UDP to the real server, through a network that changes.</summary>
static class UdpTests
{
    public static void PlayMovesToTheWebSocketWhileUdpIsBlockedAndBackAgain()
    {
        foreach (bool predict in new[] { false, true })
        {
            var options = new ClientOptions { Predict = predict };
            using (Server server = Server.Serve())
            using (var relay = new Relay(server) { BlocksUdp = true })
            using (var client = new Client(relay.Url, options))
            {
                options.Token = server.SeatToken();
                int welcomes = 0;
                client.Session.Welcomed += welcome => welcomes++;
                foreach (bool isBlocked in new[] { true, false, true, false })
                {
                    relay.BlocksUdp = isBlocked;
                    client.PollUntil("a change of way", () => client.Session.IsOnUdp != isBlocked);
                    client.Walk();
                    Check.Equal(client.Session.WhyNotOnUdp, isBlocked ? "the server does not answer by UDP" : "");
                    if (!isBlocked) ExpectUdpAlone(client, relay);
                }
                Check.Equal(welcomes, 1);
                Check.Equal(client.Session.Picture.IsPredicted, predict);
            }
        }
    }

    public static void UdpSurvivesAChangeOfAddress()
    {
        using (Server server = Server.Serve())
        using (var relay = new Relay(server))
        using (var client = new Client(relay.Url, new ClientOptions { Token = server.SeatToken() }))
        {
            client.Walk();
            ExpectUdpAlone(client, relay);
            uint epoch = client.Session.Welcome.Epoch;
            relay.ChangeAddress();
            ExpectUdpAlone(client, relay);
            client.Walk();
            Check.Equal(client.Session.Welcome.Epoch, epoch);
        }
    }

    public static void ItSaysWhenTheServerOrTheGameHasTurnedUdpOff()
    {
        using (Server server = Server.Serve("--no-udp"))
        using (var willing = new Client(server.Url))
        using (var unwilling = new Client(server.Url, new ClientOptions { Udp = false }))
        {
            willing.Enter();
            Check.Equal(willing.Session.WhyNotOnUdp, "the server does not offer UDP");
            Check.Equal(unwilling.Session.WhyNotOnUdp, "the option Udp is off");
        }
    }

    static void ExpectUdpAlone(Client client, Relay relay) => Check.Eventually("snapshots by UDP alone", () =>
    {
        long streamed = relay.StreamedDown, packets = relay.PacketsDown;
        client.PollFor(30);
        return relay.StreamedDown == streamed && relay.PacketsDown >= packets + 8;
    });
}
