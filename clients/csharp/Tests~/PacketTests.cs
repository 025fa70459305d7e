using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Riposte;

/// <summary>A session's UDP in simulated time, against packets that the test seals and opens.</summary>
static class PacketTests
{
    const byte Message = 1, Ping = 2, Pong = 3, Challenge = 4, Response = 5;

    public static void InputsGoByUdpOnlyWithinASecondAndAHalfOfAPong()
    {
        var link = new Link();
        link.Run(0.5);
        Check.Equal(link.Session.WhyNotOnUdp, "the server does not answer by UDP");
        Check.That(link.Take(Message).Count == 0 && SentInputs.FramesOf(link.Streamed).Count == 30, "the stream");
        link.Give(Pong);
        link.Streamed.Clear();
        link.Session.Controls.Tap(3);
        link.Run(1.45);
        Check.That(link.Session.IsOnUdp && link.Streamed.Count == 0 && link.Take(Message).Count > 20, "UDP alone");
        link.Run(0.2);
        Check.That(!link.Session.IsOnUdp, "no UDP");
        // The press that UDP may have lost goes again, and so do the last three frames.
        Check.Equal(string.Join(" ", SentInputs.FramesOf(link.Streamed).Select(frame => frame.Tick)), "62 88 89 90");
        link.Give(Pong);
        link.Run(0.1);
        Check.Equal(link.Session.WhyNotOnUdp, "");
    }

    public static void PingsHurryWhileUnansweredAndSlowOnceUdpIsPlainlyBlocked()
    {
        var link = new Link();
        link.Run(1);
        Check.That(link.Take(Ping).Count(body => body.SequenceEqual(new byte[8])) >= 9, "a ping each 0.1 s");
        link.Give(Pong);
        link.Run(0.45);
        Check.Equal(link.Take(Ping).Count, 0);
        link.Run(4);
        Check.Equal(link.Take(Ping).Count, 30);
        link.Run(4);
        Check.Equal(link.Take(Ping).Count, 2);
    }

    public static void EachDatagramRepeatsTheLastThreeFramesUnlessTheyAreAcknowledged()
    {
        var link = new Link();
        link.Give(Pong);
        link.Run(0.1);
        link.Give(Message, Packed.Snapshot(36, frameAck: 34));
        link.Run(1 / 60.0);
        Check.Equal(string.Join(" ", link.LastFrames().Select(frame => frame.Tick)), "36 37 38");
        link.Give(Message, Packed.Snapshot(37, frameAck: 37));
        link.Run(1 / 60.0);
        Check.Equal(string.Join(" ", link.LastFrames().Select(frame => frame.Tick)), "38 39");
    }

    public static void APressIsRepeatedUntilItIsAcknowledged()
    {
        var link = new Link();
        link.Session.Controls.Tap(3);
        for (int i = 1; i <= 8; i++)
        {
            link.Give(Pong);
            link.Give(Message, Packed.Snapshot(30 * i + 1));
            link.Run(0.5);
        }
        Check.Equal(string.Join(" ", link.LastFrames().Select(frame => $"{frame.Tick}/{frame.Pressed}")),
                    "32/8 269/0 270/0 271/0");
    }

    public static void Of120WaitingFramesTheOldestHandsItsPressesOn()
    {
        var link = new Link();
        for (int tick = 0; tick < 130; tick++)
        {
            link.Give(Pong);
            link.Give(Message, Packed.Snapshot(31 + tick));
            link.Session.Controls.Tap(tick == 0 ? 3 : 0);
            link.Run(1 / 60.0);
        }
        List<SentInputs.Frame> frames = link.LastFrames();
        Check.Equal($"{frames.Count} {frames[0].Tick}/{frames[0].Pressed} {frames[1].Pressed}", "120 42/9 1");
    }

    public static void TheNewestFramesAreLeftOutOfAFullDatagram()
    {
        var link = new Link();
        var random = new Random(1);
        for (int tick = 0; tick < 110; tick++)
        {
            link.Give(Pong);
            link.Give(Message, Packed.Snapshot(31 + tick));
            link.Session.Controls.Move(random.NextDouble(), -random.NextDouble());
            link.Session.Controls.Aim(360 * random.NextDouble(), 90 * random.NextDouble());
            link.Session.Controls.Tap(31);
            link.Run(1 / 60.0);
        }
        List<SentInputs.Frame> frames = link.LastFrames();
        Check.That(frames.Count > 40 && frames.Count < 110 && frames[0].Tick == 32, "the oldest that fit");
    }

    public static void AChallengeIsAnsweredOnceAndOnlyIfItIsGenuineAndRecent()
    {
        var link = new Link();
        byte[] body = { 1, 2, 3, 4, 5, 6, 7, 8 }, good = Seal(1000, Challenge, body);
        Func<byte[], int> answers = packet =>
        {
            link.Session.ReceivePacket(new ArraySegment<byte>(packet), 0);
            return link.Take(Response).Count(response => response.SequenceEqual(body));
        };
        for (int i = 0; i < good.Length; i++)
        {
            Check.Equal(answers(good.Select((b, at) => (byte)(at == i ? b ^ 4 : b)).ToArray()), 0);
            Check.Equal(answers(good.Take(i).ToArray()), 0);
        }
        Check.Equal(answers(Seal(1000, Challenge, body, sender: 0)), 0);
        Check.Equal(answers(Seal(0, Challenge, body)), 0);
        Check.Equal(answers(good), 1);
        Check.Equal(answers(good), 0);
        Check.Equal(answers(Seal(1000 - 255, Challenge, body)), 1);
        Check.Equal(answers(Seal(1000 - 255, Challenge, body)), 0);
        Check.Equal(answers(Seal(1000 - 257, Challenge, body)), 0);
        Check.Equal(link.Session.Status, SessionStatus.Playing);
    }

    public static void PacketNumbersGoOnThroughAnEpochSoThatNoNonceIsUsedTwice()
    {
        var link = new Link();
        link.Run(0.3);
        link.Session.Receive(Fake.Welcome(2), 0.3);
        link.Run(0.3);
        var numbers = link.Packets.Select(packet => (int)BitConverter.ToInt64(packet, 8)).ToList();
        Check.That(numbers.Count > 4 && numbers.SequenceEqual(Enumerable.Range(1, numbers.Count)), "1, 2, 3 and on");
    }

    static byte[] Nonce(int sender, long number) =>
        BitConverter.GetBytes(sender).Concat(BitConverter.GetBytes(number)).ToArray();

    static byte[] Seal(long number, byte kind, byte[] body, int sender = 1)
    {
        byte[] head = BitConverter.GetBytes(Fake.UdpId).Concat(BitConverter.GetBytes(number)).ToArray();
        byte[] text = body.Prepend(kind).ToArray(), secret = new byte[text.Length + 16];
        crypto_aead_chacha20poly1305_ietf_encrypt(
            secret, null, text, text.Length, head, 16, null, Nonce(sender, number), Fake.UdpKey);
        return head.Concat(secret).ToArray();
    }

    static byte[] Open(byte[] packet)
    {
        byte[] text = new byte[packet.Length - 32], nonce = Nonce(0, BitConverter.ToInt64(packet, 8));
        Check.That(packet.Length <= 1200 && BitConverter.ToInt64(packet, 0) == Fake.UdpId, "a packet of ours");
        Check.Equal(crypto_aead_chacha20poly1305_ietf_decrypt(
            text, null, null, packet.Skip(16).ToArray(), packet.Length - 16, packet, 16, nonce, Fake.UdpKey), 0);
        return text;
    }

    [DllImport("libsodium")]
    static extern int crypto_aead_chacha20poly1305_ietf_encrypt(
        byte[] secret, long[] secretBytes, byte[] text, long textBytes, byte[] head, long headBytes, byte[] unused,
        byte[] nonce, byte[] key);

    [DllImport("libsodium")]
    static extern int crypto_aead_chacha20poly1305_ietf_decrypt(
        byte[] text, long[] textBytes, byte[] unused, byte[] secret, long secretBytes, byte[] head, long headBytes,
        byte[] nonce, byte[] key);

    /// <summary>A session whose first snapshot, of tick 30, came at time 0.</summary>
    sealed class Link
    {
        public readonly List<byte[]> Streamed = new List<byte[]>(), Packets = new List<byte[]>();
        public readonly Session Session;
        int ticks, number;

        public Link()
        {
            Session = Fake.Joined(Streamed, packets: Packets);
            Session.Receive(Packed.Snapshot(30));
        }

        public void Run(double seconds)
        {
            for (double left = Math.Round(seconds * 60); left > 0; left--) Session.Update((ticks++ + 0.5) / 60);
        }

        public void Give(byte kind, params byte[] body) =>
            Session.ReceivePacket(new ArraySegment<byte>(Seal(++number, kind, body)), ticks / 60.0);

        /// <summary>Takes all the packets so far, and gives the bodies of one kind.</summary>
        public List<byte[]> Take(byte kind)
        {
            var bodies = Packets.Select(Open).Where(text => text[0] == kind).Select(t => t.Skip(1).ToArray()).ToList();
            Packets.Clear();
            return bodies;
        }

        public List<SentInputs.Frame> LastFrames() => new SentInputs(Take(Message).Last()).Frames;
    }
}
