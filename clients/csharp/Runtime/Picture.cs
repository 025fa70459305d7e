#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>What to tell one layer of an animator. All is 0 or null while its machine is not running.</summary>
    public struct LayerPose
    {
        public bool Running;

        /// <summary>An index into Description.States.</summary>
        public int State;
        public string? Animation;

        /// <summary>When this changes, the state was entered or has looped: jump to Time.</summary>
        public byte Entries;

        /// <summary>The skill in progress, for Description.Skill, or 0.</summary>
        public int Skill;

        /// <summary>Normalized, from 0 to 1.</summary>
        public double Time;

        /// <summary>What a second of the match adds to Time. It is 0 in hit-stop.</summary>
        public double Rate;
    }

    public struct DrawnUnit : IHasId
    {
        /// <summary>
        /// As in the last world that is not after the picture. In a predicted picture, what the predictor knows is put
        /// over that.
        /// </summary>
        public Unit Unit;
        public Vec3 Position;

        /// <summary>Degrees. Yaws are from 0 up to 360, and pitch is positive upward.</summary>
        public double Yaw, AimYaw, AimPitch;
        public bool IsOwn;
        internal LayerPose Pose0, Pose1, Pose2;

        public uint Id => Unit.Id;
        public LayerPose Pose(int layer) => Unit.OfLayer(layer, Pose0, Pose1, Pose2);
    }

    public struct DrawnThing
    {
        public Thing Thing;

        /// <summary>Key your objects by this. A predicted projectile keeps it when the server gives it an id.</summary>
        public uint Key;
        public Vec3 Position;

        /// <summary>Degrees, from 0 up to 360. A cone or a box lies this way from its position.</summary>
        public double Yaw;

        /// <summary>Whether it is a projectile of the player's own unit.</summary>
        public bool IsOwn;
    }

    /// <summary>A part of one of the own unit's present states in which a button leads to another state.</summary>
    public struct CancelWindow
    {
        /// <summary>The target is an index into Description.States.</summary>
        public int Layer, Button, Target;

        /// <summary>In the normalized time of that layer's pose.</summary>
        public double Opens, Closes;
        public bool IsOpen;
    }

    /// <summary>
    /// What to draw. It is predicted, or mixed from two snapshots as docs/reference/protocol.md, "Drawing", has it.
    /// </summary>
    public sealed class Picture
    {
        // In metres a second. A unit that goes faster was put there, and must not be seen to slide.
        const double MaxSpeed = 60;
        const double TimePerTick = 10000;

        internal readonly List<DrawnUnit> UnitList = new List<DrawnUnit>();
        internal readonly List<DrawnThing> ThingList = new List<DrawnThing>();
        internal readonly List<CancelWindow> WindowList = new List<CancelWindow>(32);
        readonly Own own = new Own();
        State[] states = Array.Empty<State>();
        int tickRate;
        double sinceBefore, untilAfter, share;

        public double Tick { get; private set; }
        public bool IsPredicted { get; private set; }
        public Slice<DrawnUnit> Units => new Slice<DrawnUnit>(UnitList);
        public Slice<DrawnThing> Things => new Slice<DrawnThing>(ThingList);

        /// <summary>
        /// For the HUD: the newest snapshot's, or null. In a predicted picture its resources, skills, items, charge,
        /// speed, jumps, combo, poise and guard points are those of the picture's tick.
        /// </summary>
        public Own? Own { get; private set; }

        /// <summary>Only a predicted picture has any.</summary>
        public Slice<CancelWindow> CancelWindows => new Slice<CancelWindow>(WindowList);

        public bool TryGetUnit(uint id, out DrawnUnit unit) => Lists.TryGet(UnitList, id, out unit);

        internal static double LengthOf(State state) => TimePerTick * Math.Max(state.Ticks, 1);

        internal void Clear()
        {
            Tick = 0;
            IsPredicted = false;
            Own = null;
            UnitList.Clear();
            ThingList.Clear();
            WindowList.Clear();
        }

        internal void BeginPredicted(double tick, World newest)
        {
            Clear();
            Tick = tick;
            IsPredicted = true;
            Own = newest.ReadOwn(own);
        }

        internal void Draw(History history, Welcome? welcome, double tick)
        {
            Clear();
            if (history.Newest == null || welcome == null) return;
            World before, after;
            states = welcome.Description.States;
            tickRate = welcome.TickRate;
            Own = history.Newest.ReadOwn(own);
            Tick = history.Around(tick, out before, out after);
            sinceBefore = Tick - before.Tick;
            untilAfter = after.Tick - Tick;
            share = before == after ? 0 : sinceBefore / (after.Tick - before.Tick);
            double reach = MaxSpeed * (after.Tick - before.Tick) / tickRate;
            foreach (Unit a in before.UnitList)
            {
                Unit b;
                UnitList.Add(MixUnit(a, after.TryGetUnit(a.Id, out b) ? b : a, reach));
            }
            foreach (Thing a in before.ThingList)
            {
                Thing b;
                bool lasts = after.TryGetThing(a.Id, out b);
                Vec3 moved = lasts
                    ? share * (b.Position.Metres - a.Position.Metres)
                    : sinceBefore / tickRate * a.Velocity.Metres;
                ThingList.Add(new DrawnThing
                {
                    Thing = a, Key = a.Id, Position = a.Position.Metres + moved,
                    Yaw = MixTurn(a.Yaw, lasts ? b.Yaw : a.Yaw, Unit.YawSteps, share),
                    IsOwn = a.Stage != ThingStage.Pickup && a.Owner == Own?.Unit,
                });
            }
        }

        DrawnUnit MixUnit(Unit a, Unit b, double reach)
        {
            Vec3 step = b.Position.Metres - a.Position.Metres;
            double bodyShare = step.Length > reach ? 0 : share;
            return new DrawnUnit
            {
                Unit = a,
                IsOwn = a.Id == Own?.Unit,
                Position = a.Position.Metres + bodyShare * step,
                Yaw = MixTurn(a.Yaw, b.Yaw, Unit.YawSteps, bodyShare),
                AimYaw = MixTurn(a.AimYaw, b.AimYaw, Unit.AimSteps, share),
                AimPitch = (a.AimPitch + share * ((double)b.AimPitch - a.AimPitch)) * 360 / Unit.AimSteps,
                Pose0 = MixMachine(a.Machine0, b.Machine0),
                Pose1 = MixMachine(a.Machine1, b.Machine1),
                Pose2 = MixMachine(a.Machine2, b.Machine2),
            };
        }

        static double MixTurn(int from, int to, int steps, double share)
        {
            int shorter = (to - from + steps + steps / 2) % steps - steps / 2;
            return (from + share * shorter + steps) % steps * 360 / steps;
        }

        LayerPose MixMachine(Machine a, Machine b)
        {
            if (a.Running == b.Running && a.State == b.State && a.Entries == b.Entries)
                return PoseOf(a, a.Time + share * (b.Time - a.Time));
            double entered = b.Time - b.Speed * untilAfter;
            if (sinceBefore > 0 && b.Speed > 0 && entered >= 0) return PoseOf(b, entered);
            return PoseOf(a, a.Time + a.Speed * sinceBefore);
        }

        LayerPose PoseOf(Machine machine, double time)
        {
            if (!machine.Running) return default;
            State state = states[machine.State];
            double length = LengthOf(state);
            return new LayerPose
            {
                Running = true, State = machine.State, Animation = state.Animation, Entries = machine.Entries,
                Skill = machine.Skill, Time = Math.Min(time / length, 1),
                Rate = (double)machine.Speed * tickRate / length,
            };
        }
    }
}
