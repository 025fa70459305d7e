#nullable enable
#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using static Riposte.Native.PredictorApi;

namespace Riposte.Native
{
    /// <summary>Puts what the predictor has drawn over the newest snapshot, in the protocol's own numbers.</summary>
    sealed class PictureReader
    {
        const double TenThousandths = 10000;

        readonly Listing<riposte_unit> units = new Listing<riposte_unit>(riposte_units);
        readonly Listing<riposte_thing> things = new Listing<riposte_thing>(riposte_things);
        readonly Listing<riposte_own> own = new Listing<riposte_own>(riposte_own_unit);
        readonly Listing<riposte_resource> resources = new Listing<riposte_resource>(riposte_resources);
        readonly Listing<riposte_skill> skills = new Listing<riposte_skill>(riposte_skills);
        readonly Listing<riposte_item> items = new Listing<riposte_item>(riposte_items);
        readonly Listing<riposte_cancel_window> windows = new Listing<riposte_cancel_window>(riposte_cancel_windows);

        public void Read(Handle predictor, double tick, World newest, Welcome welcome, Picture picture)
        {
            picture.BeginPredicted(tick, newest);
            for (int i = 0, count = units.Read(predictor); i < count; i++)
            {
                if (newest.TryGetUnit(units[i].id, out Unit unit))
                    picture.UnitList.Add(Over(unit, units[i], welcome));
            }
            for (int i = 0, count = things.Read(predictor); i < count; i++)
            {
                newest.TryGetThing(things[i].id, out Thing thing);
                picture.ThingList.Add(Over(thing, things[i]));
            }
            for (int i = 0, count = windows.Read(predictor); i < count; i++)
            {
                riposte_cancel_window w = windows[i];
                picture.WindowList.Add(new CancelWindow
                {
                    Layer = (int)w.layer, Button = (int)w.button, Target = (int)w.target, Opens = w.opens,
                    Closes = w.closes, IsOpen = w.is_open != 0,
                });
            }
            if (picture.Own != null && own.Read(predictor) > 0) ReadOwn(predictor, picture.Own);
        }

        static DrawnUnit Over(Unit unit, riposte_unit u, Welcome welcome)
        {
            var drawn = new DrawnUnit
            {
                Position = u.position, Yaw = Within360(u.yaw), AimYaw = Within360(u.aim_yaw), AimPitch = u.aim_pitch,
                IsOwn = u.is_own != 0,
                Pose0 = Pose(u.animations.first, ref unit.Machine0, welcome),
                Pose1 = Pose(u.animations.second, ref unit.Machine1, welcome),
                Pose2 = Pose(u.animations.third, ref unit.Machine2, welcome),
            };
            unit.Position = GridVec3.Nearest(u.position);
            unit.Yaw = Steps(drawn.Yaw, Unit.YawSteps) % Unit.YawSteps;
            unit.AimYaw = Steps(drawn.AimYaw, Unit.AimSteps) % Unit.AimSteps;
            unit.AimPitch = Steps(drawn.AimPitch, Unit.AimSteps);
            unit.Stoop = GridVec3.Nearest(u.stoop);
            unit.Grounded = u.grounded != 0;
            unit.Switches = u.switches;
            unit.Lock = u.@lock;
            unit.Weapon = (int)u.weapon;
            unit.Parent = u.parent;
            unit.Attachment = (int)u.attachment;
            drawn.Unit = unit;
            return drawn;
        }

        static LayerPose Pose(riposte_animation a, ref Machine machine, Welcome welcome)
        {
            machine.Running = a.running != 0 && a.state < welcome.Description.States.Length;
            if (!machine.Running) return default;
            State state = welcome.Description.States[a.state];
            double length = Picture.LengthOf(state);
            machine.State = (int)a.state;
            machine.Entries = (byte)a.entries;
            machine.Skill = (int)a.skill;
            machine.Time = (long)Math.Round(a.time * length);
            machine.Speed = (int)Math.Round(a.rate * length / welcome.TickRate);
            return new LayerPose
            {
                Running = true, State = machine.State, Animation = state.Animation, Entries = machine.Entries,
                Skill = machine.Skill, Time = a.time, Rate = a.rate,
            };
        }

        static DrawnThing Over(Thing thing, riposte_thing t)
        {
            thing.Id = t.id;
            thing.Stage = (ThingStage)t.stage;
            thing.Type = (int)t.type;
            thing.Owner = t.owner;
            thing.Team = (int)t.team;
            thing.Count = t.count;
            thing.Position = GridVec3.Nearest(t.position);
            thing.Velocity = GridVec3.Nearest(t.velocity);
            double yaw = Within360(t.yaw);
            thing.Yaw = Steps(yaw, Unit.YawSteps) % Unit.YawSteps;
            return new DrawnThing
            {
                Thing = thing, Key = t.key, Position = t.position, Yaw = yaw, IsOwn = t.is_own != 0,
            };
        }

        void ReadOwn(Handle predictor, Own into)
        {
            riposte_own o = own[0];
            into.Charge = (int)Fixed(o.charge);
            into.MoveSpeed = (int)Fixed(o.move_speed);
            into.AirJumps = o.air_jumps;
            into.Combo = o.combo;
            into.Poise = o.poise;
            into.GuardPoints = o.guard_points;
            into.Elements.Resources.Clear();
            for (int i = 0, count = resources.Read(predictor); i < count; i++)
            {
                riposte_resource r = resources[i];
                into.Elements.Resources.Add(
                    new OwnResource { Resource = (int)r.resource, Amount = Fixed(r.amount), Max = Fixed(r.max) });
            }
            into.Elements.Skills.Clear();
            for (int i = 0, count = skills.Read(predictor); i < count; i++)
            {
                riposte_skill s = skills[i];
                into.Elements.Skills.Add(new OwnSkill
                {
                    Slot = (int)s.slot, Skill = (int)s.skill, Level = s.level, Charges = s.charges,
                    ReadyIn = s.ready_in,
                });
            }
            into.Elements.Items.Clear();
            for (int i = 0, count = items.Read(predictor); i < count; i++)
            {
                riposte_item t = items[i];
                into.Elements.Items.Add(
                    new OwnItem { Item = (int)t.item, Count = t.count, Loaded = t.loaded, Equipped = t.equipped != 0 });
            }
        }

        static long Fixed(double value) => (long)Math.Round(value * TenThousandths);
        static int Steps(double degrees, int toATurn) => (int)Math.Round(degrees * toATurn / 360);
        static double Within360(double degrees) => (degrees % 360 + 360) % 360;

        /// <summary>One of the header's lists, in an array that grows when it must.</summary>
        sealed class Listing<T> where T : struct
        {
            public delegate uint Lister(Handle predictor, ref T first, uint room);

            readonly Lister list;
            T[] all = new T[16];

            public Listing(Lister list) { this.list = list; }

            public T this[int index] => all[index];

            public int Read(Handle predictor)
            {
                uint count;
                while ((count = list(predictor, ref all[0], (uint)all.Length)) > all.Length) all = new T[2 * count];
                return (int)count;
            }
        }
    }
}
#endif
