#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Udp;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>The last three are final.</summary>
    public enum SessionStatus { Joining, Playing, Reconnecting, Ended, Refused, Failed }

    /// <summary>
    /// The protocol, with no socket, thread or clock: bytes come in, bytes go out, and time is passed in as seconds
    /// from any start. Client drives one over real sockets. Use it from one thread at a time.
    /// </summary>
    public sealed class Session
    {
        public const uint ProtocolVersion = 2;

        // Seconds. A running match is never silent for this long, and a Join is answered well within it.
        const double MaxSilence = 10;
        const uint MaxPlaybackSpeed = 1600;
        const int MaxCustomMessageBytes = 512;

        readonly JoinOptions options;
        readonly Action<ArraySegment<byte>> send;
        readonly FlatBuffer buffer = new FlatBuffer();
        readonly MessageWriter writer = new MessageWriter();
        readonly BitReader bits = new BitReader();
        readonly PartJoiner parts = new PartJoiner();
        readonly Contents contents = new Contents();
        readonly History history;
        readonly EventFeed events = new EventFeed();
        readonly ViewClock view = new ViewClock();
        readonly List<Seat> seats = new List<Seat>();
        readonly InputSender inputs;
        readonly UdpPath udp;
        readonly Prediction prediction;
        FieldTable? fields;
        SessionStatus announced;
        CustomMessage? custom;
        string newAddress = "";
        bool matchWaits;
        double heardAt, lostAt;

        /// <param name="options">Who joins what.</param>
        /// <param name="send">Takes each message for the server. Its bytes are reused after the call.</param>
        /// <param name="sendPacket">Takes each UDP packet in the same way. Without it, there is no UDP.</param>
        public Session(
            JoinOptions options, Action<ArraySegment<byte>> send, Action<ArraySegment<byte>>? sendPacket = null)
        {
            this.options = options ?? throw new ArgumentNullException(nameof(options));
            this.send = send ?? throw new ArgumentNullException(nameof(send));
            history = new History(bits);
            inputs = new InputSender(Controls);
            udp = new UdpPath(options.Udp, sendPacket);
            prediction = new Prediction(options.Predict);
            Standing = new Standing(this);
        }

        public event Action<SessionStatus>? StatusChanged;

        /// <summary>A new epoch has begun: drop all that you keep by a unit's or a thing's id.</summary>
        public event Action<Welcome>? Welcomed;
        public event Action<World>? SnapshotReceived;

        /// <summary>Each event once, as soon as it comes.</summary>
        public event Action<MatchEvent>? EventReceived;

        /// <summary>
        /// Each event once, when the picture has reached its tick. A predicted picture is ahead of the snapshots, so
        /// that is then the first Update after the event comes.
        /// </summary>
        public event Action<MatchEvent>? EventDue;

        /// <summary>
        /// Cues, contacts and shots as the picture shows them, predicted or not: for sparks and sounds.
        /// </summary>
        public event Action<PredictedEvent>? EventPredicted;

        /// <summary>A snapshot disagreed with what had been predicted of the player's own unit.</summary>
        public event Action<Correction>? Corrected;

        /// <summary>A custom message, from a player or from the backend.</summary>
        public event Action<CustomMessage>? MessageReceived;

        public SessionStatus Status { get; private set; }
        public bool IsOver => Status >= SessionStatus.Ended;

        /// <summary>Why it is reconnecting, or is over.</summary>
        public string Reason { get; private set; } = "";

        /// <summary>The server's code, if the reason is an Error that it sent.</summary>
        public ErrorCode? Error { get; private set; }

        /// <summary>Whether it has a use for its connection. Once this is false, close that.</summary>
        public bool IsConnected { get; private set; }

        /// <summary>Null until it has joined.</summary>
        public Welcome? Welcome { get; private set; }
        public Description? Description => Welcome?.Description;
        public Slice<Seat> Seats => new Slice<Seat>(seats);

        /// <summary>The newest. Null until the epoch's first snapshot.</summary>
        public World? World => history.Newest;

        /// <summary>Null if the newest snapshot told of no unit.</summary>
        public Own? Own => World?.Own;

        /// <summary>What to draw now, as of the last Update.</summary>
        public Picture Picture { get; } = new Picture();
        public Controls Controls { get; } = new Controls();

        /// <summary>Variables, timers, the round, tags, zones and loadouts.</summary>
        public Standing Standing { get; }

        /// <summary>Null in a live match.</summary>
        public Timeline? Timeline { get; private set; }
        public Playback? Playback { get; private set; }

        /// <summary>Whether the match stands still: for its players to come, or in a pause.</summary>
        public bool IsWaiting => Playback.HasValue ? !Playback.Value.Playing : matchWaits;

        /// <summary>Seconds of the match to a second of yours. Multiply a pose's rate by it.</summary>
        public double Pace => Status != SessionStatus.Playing || IsWaiting ? 0 : (Playback?.Speed ?? 100) / 100.0;

        /// <summary>The latest measure, in seconds, or 0. It includes the wait for the next Poll.</summary>
        public double RoundTrip { get; private set; }

        /// <summary>Whether inputs go by UDP now. Snapshots follow them.</summary>
        public bool IsOnUdp => udp.IsUp;

        /// <summary>Each is empty while there is nothing to explain.</summary>
        public string WhyNotOnUdp => udp.Reason;
        public string WhyNotPredicted => Picture.IsPredicted ? "" : prediction.Reason;

        internal bool HasUdpKey => udp.IsOpen;

        /// <summary>The epoch that is being played, if any.</summary>
        Welcome? Playing => Status == SessionStatus.Playing ? Welcome : null;

        /// <summary>Call this with each new connection. It sends Join.</summary>
        public void Connected(double now)
        {
            if (IsOver) return;
            IsConnected = true;
            heardAt = now;
            udp.Close();
            parts.Reset();
            contents.KeepOnly(Welcome?.Content ?? 0);
            send(writer.Join(options, Welcome, udp.IsPossible, prediction.IsPossible));
        }

        /// <summary>Call this when the connection breaks, or could not be made.</summary>
        public void Disconnected(string reason, double now)
        {
            if (IsConnected) Lose(reason, now);
        }

        /// <summary>Gives up for good, as when the transport meets what no retry would mend.</summary>
        public void Fail(string reason) => Stop(SessionStatus.Failed, reason);

        /// <summary>Takes one message. If it is malformed the session fails, and nothing is thrown.</summary>
        public void Receive(ArraySegment<byte> message, double now)
        {
            if (!IsConnected) return;
            heardAt = now;
            Welcome? welcome = Welcome;
            World? world = World;
            try
            {
                // The predictor acknowledges what it is given, so it must not get a snapshot that outran its Welcome.
                if (!parts.Take(ref message) || !Take(message, now)) return;
            }
            catch (MalformedException malformed)
            {
                Fail("the server sent a malformed message: " + malformed.Message);
                return;
            }
            prediction.Receive(message, now);
            events.Accept(prediction.Has(Welcome));
            if (Welcome != null && Welcome != welcome) Welcomed?.Invoke(Welcome);
            else if (World != null && World != world) SnapshotReceived?.Invoke(World);
            CustomMessage? received = custom;
            custom = null;
            if (received.HasValue) MessageReceived?.Invoke(received.Value);
            Announce();
        }

        /// <summary>Takes one UDP packet. One that is not the server's, or that has come before, is dropped.</summary>
        public void ReceivePacket(ArraySegment<byte> packet, double now)
        {
            if (udp.Take(packet, now, out ArraySegment<byte> message) && !PartJoiner.IsPart(message))
                Receive(message, now);
        }

        /// <summary>Call this each frame. It sends the input that is due, and draws the picture.</summary>
        public void Update(double now)
        {
            bool maySayNothing = Status == SessionStatus.Playing && IsWaiting;
            if (IsConnected && !maySayNothing && now - heardAt > MaxSilence) Lose("the server is silent", now);
            if (Status == SessionStatus.Reconnecting && now - lostAt >= options.PatienceSeconds)
                Stop(SessionStatus.Failed, "could not reconnect: " + Reason, Error);
            udp.Update(now);
            if (Playing is Welcome welcome) SendInputs(welcome, now);
            if (Welcome != null) view.Advance(now, Welcome, Pace);
            if (!prediction.Draw(now, World, Welcome, Picture)) Draw(view.Tick, Picture);
            Announce();
            prediction.Deliver(EventPredicted, Corrected);
            double reached = Status == SessionStatus.Playing ? Picture.Tick : double.MaxValue;
            events.DeliverHeld(EventDue, EventPredicted, reached);
        }

        /// <summary>Draws a tick of your own choice from the last 32 snapshots, cut to their range.</summary>
        public void Draw(double tick, Picture into) => into.Draw(history, Welcome, tick);

        /// <summary>
        /// Where the Base of one of the arena's solids is, or null while the solid is gone. It is for the picture's
        /// tick, unless you give another.
        /// </summary>
        public Vec3? PlaceOf(Solid solid, double? tick = null) =>
            Movers.PlaceOf(solid, history.Worlds, tick ?? Picture.Tick);

        /// <summary>
        /// The value is a tick for Seek, a percentage for Speed, and a unit or 0 for Inspect. It gives false, and sends
        /// nothing, unless a playback is joined.
        /// </summary>
        public bool Control(PlaybackAction action, uint value = 0)
        {
            if (action == PlaybackAction.Speed && (value < 1 || value > MaxPlaybackSpeed))
                throw new ArgumentOutOfRangeException(nameof(value), "A speed is from 1 to 1,600 percent.");
            if (Status != SessionStatus.Playing || Timeline == null) return false;
            send(writer.PlaybackControl(action, value));
            return true;
        }

        /// <summary>
        /// Asks for one of Standing.Loadouts, and a Loadout event gives the answer. It gives false, and sends nothing,
        /// unless the session is playing in a seat.
        /// </summary>
        /// <exception cref="ArgumentException">The match offers no loadout of that id.</exception>
        public bool Choose(string loadout)
        {
            if (Playing == null || Playing.Seat == 0) return false;
            send(writer.Choose(Playing.Epoch, Standing.LoadoutNumber(Playing.Description, loadout)));
            return true;
        }

        /// <summary>
        /// Sends a custom message. The seat is only for that target. It gives false, and sends nothing, unless the
        /// session is playing in a seat.
        /// </summary>
        /// <exception cref="ArgumentException">The text is over 512 bytes of UTF-8.</exception>
        public bool SendMessage(MessageTarget target, string text, int seat = 0)
        {
            if (System.Text.Encoding.UTF8.GetByteCount(text) > MaxCustomMessageBytes)
                throw new ArgumentException("A custom message has at most 512 bytes.", nameof(text));
            if (Playing == null || Playing.Seat == 0) return false;
            send(writer.CustomMessage(target, seat, text));
            return true;
        }

        /// <summary>
        /// The URL of the server that the match has moved to, once, if a Goodbye has said. Dial that next.
        /// </summary>
        public string TakeNewAddress()
        {
            string address = newAddress;
            newAddress = "";
            return address;
        }

        /// <summary>Ends the session. Like any other end, that frees its native memory.</summary>
        public void Leave()
        {
            if (IsConnected) send(writer.Leave());
            Stop(SessionStatus.Ended, "left");
        }

        void SendInputs(Welcome welcome, double now)
        {
            var head = new InputsHead
            {
                Epoch = welcome.Epoch, SnapshotAck = World?.Tick ?? 0, EventAck = events.LastNumber,
                SentAt = Stamp(now),
            };
            if (welcome.Seat == 0) Controls.DropChanges();
            ArraySegment<byte> message = prediction.Has(welcome)
                ? prediction.Update(Controls, now, IsWaiting, !udp.IsUp)
                : inputs.Update(head, view.Tick, now, !udp.IsUp);
            Controls.EndUpdate(now, welcome.TickRate);
            if (message.Count == 0) return;
            if (udp.IsUp) udp.Send(message);
            else send(message);
        }

        // Kinds are only ever added, so one that is unknown is passed over. It gives false for another epoch's.
        bool Take(ArraySegment<byte> message, double now)
        {
            int first = message.Count == 0 ? 0 : message[0];
            if (first % 2 == 0) TakeFlat(Read.ServerMessage(buffer.Open(message, Read.Identifier)), now);
            if (first != (int)PackedKind.Snapshot && first != (int)PackedKind.Events) return true;
            bits.Open(message, 1);
            uint epoch = bits.UInt(0, "an epoch"), tick = bits.UInt(14, "a tick");
            if (fields == null || Playing?.Epoch != epoch) return false;
            if (first == (int)PackedKind.Events) events.Read(bits, tick, fields.Event);
            else if (World == null || tick > World.Tick)
                TakeSnapshot(new SnapshotHead(tick, bits), Playing, fields, now);
            return true;
        }

        void TakeFlat(ServerMessage message, double now)
        {
            ServerBody kind = message.BodyType;
            if (kind == ServerBody.Welcome) Begin(Read.Welcome(message.Body.Required), now);
            else if (kind == ServerBody.Content) contents.Add(Read.Content(message.Body.Required));
            else if (kind == ServerBody.Roster) TakeSeats(Read.Roster(message.Body.Required));
            else if (kind == ServerBody.Error) TakeError(Read.Error(message.Body.Required), now);
            else if (kind == ServerBody.Goodbye) TakeGoodbye(Read.Goodbye(message.Body.Required), now);
            else if (kind == ServerBody.Timeline) Timeline = Read.Timeline(message.Body.Required);
            else if (kind == ServerBody.Playback) Playback = Read.Playback(message.Body.Required);
            else if (kind == ServerBody.CustomMessage) custom = Read.CustomMessage(message.Body.Required);
        }

        void Begin(Welcome welcome, double now)
        {
            if (welcome.Version != ProtocolVersion) throw new MalformedException("it is of another protocol version");
            if (welcome.TickRate == 0 || welcome.SnapshotInterval == 0) throw new MalformedException("a rate is 0");
            Contents.Entry content = contents.Find(welcome.Content);
            welcome.Description = content.Description;
            fields = content.Fields;
            // Presses made before the first Welcome still count. Later ones were meant for a fight that has moved on.
            if (Welcome != null) Controls.DropChanges();
            Welcome = welcome;
            matchWaits = welcome.Waiting;
            seats.Clear();
            history.Clear();
            Picture.Clear();
            Standing.Reset(welcome);
            events.Reset();
            view.Reset();
            inputs.Reset(welcome);
            udp.Open(welcome, now);
            SetStatus(SessionStatus.Playing, "", null);
        }

        void TakeSnapshot(SnapshotHead head, Welcome welcome, FieldTable table, double now)
        {
            events.Read(bits, head.Tick, table.Event);
            history.Add(head, table, welcome.Description);
            view.Arrived(head.Tick, now);
            matchWaits = head.IsWaiting;
            // While the match stands still, the server does not count how long it has held an echo.
            if (head.Echo.HasValue && !matchWaits)
                RoundTrip = Math.Max((int)(short)(Stamp(now) - head.Echo.Value), 0) / 1000.0;
            if (!prediction.Has(welcome)) inputs.Arrived(head, RoundTrip, now);
            else inputs.Reset(welcome);
        }

        void TakeSeats(Roster roster)
        {
            if (Playing?.Epoch != roster.Epoch) return;
            foreach (Seat seat in roster.Seats.ToArray(Read.Seat))
            {
                int index = seats.Count;
                while (index > 0 && seats[index - 1].Number >= seat.Number) index--;
                if (index < seats.Count && seats[index].Number == seat.Number) seats[index] = seat;
                else seats.Insert(index, seat);
            }
        }

        void TakeError(Error error, double now)
        {
            if (error.Code == ErrorCode.Unavailable) Retry(error.Message.Text, error.Code, now);
            else Stop(SessionStatus.Refused, error.Message.Text, error.Code);
        }

        void TakeGoodbye(Goodbye goodbye, double now)
        {
            newAddress = goodbye.Resumable ? goodbye.Address.Text : "";
            if (goodbye.Resumable) Retry(goodbye.Reason.Text, null, now);
            else Stop(SessionStatus.Ended, goodbye.Reason.Text);
        }

        void Lose(string reason, double now)
        {
            // A server that has never answered is most likely a wrong address, which should show at once.
            if (Status == SessionStatus.Joining) Fail(reason);
            else Retry(reason, null, now);
        }

        void Retry(string reason, ErrorCode? code, double now)
        {
            if (Status != SessionStatus.Reconnecting) lostAt = now;
            SetStatus(SessionStatus.Reconnecting, reason, code);
        }

        void Stop(SessionStatus status, string reason, ErrorCode? code = null)
        {
            if (!IsOver) SetStatus(status, reason, code);
        }

        void SetStatus(SessionStatus status, string reason, ErrorCode? code)
        {
            Status = status;
            Reason = reason;
            Error = code;
            IsConnected = status == SessionStatus.Playing;
            if (!IsConnected) udp.Close();
            if (IsOver) prediction.End("the session is over");
        }

        void Announce()
        {
            events.DeliverFresh(EventReceived, EventDue != null, EventPredicted != null);
            if (announced == Status) return;
            announced = Status;
            StatusChanged?.Invoke(Status);
        }

        static ushort Stamp(double now) => (ushort)(long)(now * 1000);
    }
}
