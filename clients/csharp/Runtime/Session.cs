using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>The last three are final.</summary>
    public enum SessionStatus { Joining, Playing, Reconnecting, Ended, Refused, Failed }

    /// <summary>
    /// The protocol, with no socket, thread or clock: bytes come in, bytes go out, and time is passed in as seconds
    /// from any start. Client drives one over a WebSocket. Use it from one thread at a time.
    /// </summary>
    public sealed class Session
    {
        public const uint ProtocolVersion = 1;

        // Seconds. A running match is never silent for this long, and a Join is answered well within it.
        const double MaxSilence = 10;
        const uint MaxPlaybackSpeed = 1600;

        readonly JoinOptions options;
        readonly Action<ArraySegment<byte>> send;
        readonly FlatBuffer buffer = new FlatBuffer();
        readonly MessageWriter writer = new MessageWriter();
        readonly History history = new History();
        readonly EventFeed events = new EventFeed();
        readonly ViewClock view = new ViewClock();
        readonly List<Seat> seats = new List<Seat>();
        readonly InputSender inputs;
        Own lastOwn = new Own(), spareOwn = new Own();
        SessionStatus announced;
        bool matchWaits;
        double heardAt, lostAt;

        /// <param name="options">Who joins what.</param>
        /// <param name="send">Takes each message for the server. Its bytes are reused after the call.</param>
        public Session(JoinOptions options, Action<ArraySegment<byte>> send)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            if (send == null) throw new ArgumentNullException(nameof(send));
            this.options = options;
            this.send = send;
            inputs = new InputSender(Controls);
        }

        public event Action<SessionStatus> StatusChanged;

        /// <summary>A new epoch has begun: drop all that you keep by a unit's or a thing's id.</summary>
        public event Action<Welcome> Welcomed;
        public event Action<World> SnapshotReceived;

        /// <summary>Each event once, as soon as it comes.</summary>
        public event Action<MatchEvent> EventReceived;

        /// <summary>Each event once, when the picture reaches its tick: the time for a spark or a sound.</summary>
        public event Action<MatchEvent> EventDue;

        public SessionStatus Status { get; private set; }
        public bool IsOver => Status >= SessionStatus.Ended;

        /// <summary>Why it is reconnecting, or is over.</summary>
        public string Reason { get; private set; } = "";

        /// <summary>The server's code, if the reason is an Error that it sent.</summary>
        public ErrorCode? Error { get; private set; }

        /// <summary>Whether it has a use for its connection. Once this is false, close that.</summary>
        public bool IsConnected { get; private set; }

        /// <summary>Null until it has joined.</summary>
        public Welcome Welcome { get; private set; }
        public Description Description => Welcome?.Description;
        public Slice<Seat> Seats => new Slice<Seat>(seats);

        /// <summary>The newest. Null until the epoch's first snapshot.</summary>
        public World World => history.Newest;

        /// <summary>Null if the newest snapshot told of no unit.</summary>
        public Own Own { get; private set; }

        /// <summary>What to draw now, as of the last Update.</summary>
        public Picture Picture { get; } = new Picture();
        public Controls Controls { get; } = new Controls();

        /// <summary>Null in a live match.</summary>
        public Timeline Timeline { get; private set; }
        public Playback? Playback { get; private set; }

        /// <summary>Whether the match stands still: for its players to come, or as a paused playback.</summary>
        public bool IsWaiting => Playback.HasValue ? !Playback.Value.Playing : matchWaits;

        /// <summary>Seconds of the match to a second of yours. Multiply a pose's rate by it.</summary>
        public double Pace => Status != SessionStatus.Playing || IsWaiting ? 0 : (Playback?.Speed ?? 100) / 100.0;

        /// <summary>The latest measure, in seconds, or 0. It includes the wait for the next Poll.</summary>
        public double RoundTrip { get; private set; }

        /// <summary>Call this with each new connection. It sends Join.</summary>
        public void Connected(double now)
        {
            if (IsOver) return;
            IsConnected = true;
            heardAt = now;
            string token = string.IsNullOrEmpty(Welcome?.Token) ? options.Token : Welcome.Token;
            send(writer.Join(options, token, Welcome?.Epoch ?? 0));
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
            Welcome welcome = Welcome;
            World world = World;
            try
            {
                Take(Read.ServerMessage(buffer.Open(message, Read.Identifier)), now);
            }
            catch (MalformedException malformed)
            {
                Fail("the server sent a malformed message: " + malformed.Message);
                return;
            }
            if (Welcome != welcome) Welcomed?.Invoke(Welcome);
            else if (World != world) SnapshotReceived?.Invoke(World);
            Announce();
        }

        /// <summary>Call this each frame. It sends the input that is due, and draws the picture.</summary>
        public void Update(double now)
        {
            bool maySayNothing = Status == SessionStatus.Playing && IsWaiting;
            if (IsConnected && !maySayNothing && now - heardAt > MaxSilence) Lose("the server is silent", now);
            if (Status == SessionStatus.Reconnecting && now - lostAt >= options.PatienceSeconds)
                Stop(SessionStatus.Failed, "could not reconnect: " + Reason, Error);
            if (Status == SessionStatus.Playing && inputs.Advance(now, Welcome, IsWaiting, (uint)Math.Round(view.Tick)))
            {
                send(writer.Inputs(
                    Welcome.Epoch, inputs.FirstFrame, inputs.Frames, World?.Tick ?? 0, events.LastNumber, Stamp(now)));
            }
            view.Advance(now, Welcome, Pace);
            Draw(view.Tick, Picture);
            Announce();
            events.DeliverHeld(EventDue, Status == SessionStatus.Playing ? Picture.Tick : double.MaxValue);
        }

        /// <summary>Draws a tick of your own choice, cut to the range of the last 32 snapshots.</summary>
        public void Draw(double tick, Picture into) => into.Draw(history, Welcome, tick);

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

        public void Leave()
        {
            if (IsConnected) send(writer.Leave());
            Stop(SessionStatus.Ended, "left");
        }

        // Kinds are only ever added, so one that is unknown is passed over.
        void Take(ServerMessage message, double now)
        {
            ServerBody kind = message.BodyType;
            if (kind == ServerBody.Welcome) Begin(Read.Welcome(message.Body.Required), now);
            else if (kind == ServerBody.Snapshot) TakeSnapshot(Read.Snapshot(message.Body.Required), now);
            else if (kind == ServerBody.Events) TakeEvents(Read.EventBatch(message.Body.Required));
            else if (kind == ServerBody.Roster) TakeSeats(Read.Roster(message.Body.Required));
            else if (kind == ServerBody.Error) TakeError(Read.Error(message.Body.Required), now);
            else if (kind == ServerBody.Goodbye) TakeGoodbye(Read.Goodbye(message.Body.Required), now);
            else if (kind == ServerBody.Timeline) Timeline = Read.Timeline(message.Body.Required);
            else if (kind == ServerBody.Playback) Playback = Read.Playback(message.Body.Required);
        }

        bool IsCurrent(uint epoch) => Status == SessionStatus.Playing && epoch == Welcome.Epoch;

        void Begin(Welcome welcome, double now)
        {
            if (welcome.Version != ProtocolVersion) throw new MalformedException("it is of another protocol version");
            if (welcome.TickRate == 0 || welcome.SnapshotInterval == 0) throw new MalformedException("a rate is 0");
            // Presses made before the first Welcome still count. Later ones were meant for a fight that has moved on.
            if (Welcome != null) Controls.DropChanges();
            Welcome = welcome;
            matchWaits = welcome.Waiting;
            Own = null;
            lastOwn.SkillList.Clear();
            lastOwn.ItemList.Clear();
            seats.Clear();
            history.Clear();
            Picture.Clear();
            events.Reset();
            view.Reset();
            inputs.Reset(now);
            SetStatus(SessionStatus.Playing, "", null);
        }

        void TakeSnapshot(Snapshot snapshot, double now)
        {
            if (!IsCurrent(snapshot.Epoch) || snapshot.Tick <= World?.Tick) return;
            Read.Own(snapshot.Own, spareOwn);
            if (spareOwn.SameSkills) Lists.Copy(lastOwn.SkillList, spareOwn.SkillList);
            if (spareOwn.SameItems) Lists.Copy(lastOwn.ItemList, spareOwn.ItemList);
            history.Add(ref snapshot, Description);
            Own = snapshot.Own.Exists ? spareOwn : null;
            if (Own != null)
            {
                spareOwn = lastOwn;
                lastOwn = Own;
            }
            events.Take(snapshot.FirstEvent, snapshot.Events);
            inputs.Acknowledge(snapshot.FrameAck);
            view.Arrived(snapshot.Tick, now);
            matchWaits = snapshot.Waiting;
            if (snapshot.Echo != 0) RoundTrip = Math.Max((int)(Stamp(now) - snapshot.Echo), 0) / 1000.0;
        }

        void TakeEvents(EventBatch more)
        {
            if (IsCurrent(more.Epoch)) events.Take(more.FirstEvent, more.Events);
        }

        void TakeSeats(Roster roster)
        {
            if (!IsCurrent(roster.Epoch)) return;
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
        }

        void Announce()
        {
            events.DeliverFresh(EventReceived, EventDue != null);
            if (announced == Status) return;
            announced = Status;
            StatusChanged?.Invoke(Status);
        }

        static uint Stamp(double now) => (uint)(long)(now * 1000);
    }
}
