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
        public string Animation;

        /// <summary>When this changes, the state was entered or has looped: jump to Time.</summary>
        public byte Entries;

        /// <summary>Normalized, from 0 to 1.</summary>
        public double Time;

        /// <summary>What a second of the match adds to Time. It is 0 in hit-stop.</summary>
        public double Rate;
    }

    public struct DrawnUnit : IHasId
    {
        /// <summary>As in the last world that is not after the picture, for all that is not mixed.</summary>
        public Unit Unit;
        public Vec3 Position;

        /// <summary>Degrees. Yaws are from 0 up to 360, and pitch is positive upward.</summary>
        public double Yaw, AimYaw, AimPitch;
        internal LayerPose Pose0, Pose1, Pose2;

        public uint Id => Unit.Id;
        public LayerPose Pose(int layer) => Unit.OfLayer(layer, Pose0, Pose1, Pose2);
    }

    public struct DrawnThing
    {
        public Thing Thing;
        public Vec3 Position;
    }

    /// <summary>The match between two snapshots, as docs/reference/protocol.md, "Drawing", has it.</summary>
    public sealed class Picture
    {
        // In metres a second. A unit that goes faster was put there, and must not be seen to slide.
        const double MaxSpeed = 60;
        const double TimePerTick = 10000;

        readonly List<DrawnUnit> units = new List<DrawnUnit>();
        readonly List<DrawnThing> things = new List<DrawnThing>();
        Welcome welcome;
        double sinceBefore, untilAfter, share;

        public double Tick { get; private set; }
        public Slice<DrawnUnit> Units => new Slice<DrawnUnit>(units);
        public Slice<DrawnThing> Things => new Slice<DrawnThing>(things);

        public bool TryGetUnit(uint id, out DrawnUnit unit) => Lists.TryGet(units, id, out unit);

        internal void Clear()
        {
            Tick = 0;
            units.Clear();
            things.Clear();
        }

        internal void Draw(History history, Welcome match, double tick)
        {
            Clear();
            if (history.Newest == null) return;
            World before, after;
            welcome = match;
            Tick = history.Around(tick, out before, out after);
            sinceBefore = Tick - before.Tick;
            untilAfter = after.Tick - Tick;
            share = before == after ? 0 : sinceBefore / (after.Tick - before.Tick);
            double reach = MaxSpeed * (after.Tick - before.Tick) / welcome.TickRate;
            foreach (Unit a in before.UnitList)
            {
                Unit b;
                units.Add(MixUnit(a, after.TryGetUnit(a.Id, out b) ? b : a, reach));
            }
            foreach (Thing a in before.ThingList)
            {
                Thing b;
                Vec3 moved = after.TryGetThing(a.Id, out b)
                    ? share * (b.Position.Metres - a.Position.Metres)
                    : sinceBefore / welcome.TickRate * a.Velocity.Metres;
                things.Add(new DrawnThing { Thing = a, Position = a.Position.Metres + moved });
            }
        }

        DrawnUnit MixUnit(Unit a, Unit b, double reach)
        {
            Vec3 step = b.Position.Metres - a.Position.Metres;
            double bodyShare = step.Length > reach ? 0 : share;
            return new DrawnUnit
            {
                Unit = a,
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
            if (!machine.Running) return default(LayerPose);
            State state = welcome.Description.States[machine.State];
            double length = TimePerTick * Math.Max(state.Ticks, 1);
            return new LayerPose
            {
                Running = true, State = machine.State, Animation = state.Animation, Entries = machine.Entries,
                Time = Math.Min(time / length, 1), Rate = (double)machine.Speed * welcome.TickRate / length,
            };
        }
    }
}
