using System;
using System.Collections.Generic;

namespace Riposte.Wire
{
    /// <summary>Makes a world from a baseline and a delta, as docs/reference/protocol.md, "Deltas", has it.</summary>
    sealed class DeltaReader
    {
        readonly BitReader bits = new BitReader();
        readonly UnitListReader units;
        readonly ThingListReader things;

        public DeltaReader()
        {
            units = new UnitListReader(bits);
            things = new ThingListReader(bits);
        }

        /// <summary>The world must have its tick already. All else in it is replaced.</summary>
        public void Read(ArraySegment<byte> delta, World baseline, World world)
        {
            bits.Open(delta);
            units.Read(baseline, world);
            if (bits.Flag()) ReadScoreboard(world);
            else world.CopyScoreboard(baseline);
            if (bits.Flag()) things.Read(baseline.ThingList, world.ThingList);
            else Lists.Copy(baseline.ThingList, world.ThingList);
        }

        void ReadScoreboard(World world)
        {
            world.Phase = (Phase)bits.Int(3);
            world.PhaseEnds = bits.UInt(3);
            world.Wave = bits.Int(3);
            world.Winner = bits.Int(3) - 1;
            world.ScoreList.Clear();
            for (int left = bits.Int(3); left > 0; left--)
                world.ScoreList.Add(new Score { Team = bits.Int(3), Points = bits.Unsigned(3) });
            world.FigureList.Clear();
            for (int left = bits.Int(3); left > 0; left--)
            {
                world.FigureList.Add(new Figures
                {
                    Unit = bits.UInt(3), Kills = bits.Unsigned(3), Deaths = bits.Unsigned(3), Hits = bits.Unsigned(3),
                    Guards = bits.Unsigned(3), DamageDealt = bits.Unsigned(3), DamageTaken = bits.Unsigned(3),
                });
            }
        }
    }

    abstract class ListReader<T> where T : struct, IHasId
    {
        // An arrival can cost four bits on the wire, and hundreds of bytes here.
        const int MaxCount = 65536;

        protected readonly BitReader Bits;
        readonly List<T> staying = new List<T>();

        protected ListReader(BitReader bits) { Bits = bits; }

        protected abstract T Fresh(uint id);
        protected abstract void Change(ref T item);
        protected virtual void Predict(ref T item) { }

        public void Read(List<T> before, List<T> after)
        {
            ReadDepartures(before);
            for (int i = 0; i < staying.Count; i++)
            {
                T item = staying[i];
                Predict(ref item);
                if (Bits.Flag()) Change(ref item);
                staying[i] = item;
            }
            ReadArrivals(after);
        }

        void ReadDepartures(List<T> before)
        {
            staying.Clear();
            int next = 0;
            for (int left = Bits.Int(0); left > 0; left--)
            {
                long departing = next + Bits.Unsigned(0);
                if (departing >= before.Count) throw new MalformedException("a departure is not in the baseline");
                while (next < departing) staying.Add(before[next++]);
                next++;
            }
            while (next < before.Count) staying.Add(before[next++]);
        }

        void ReadArrivals(List<T> after)
        {
            after.Clear();
            int next = 0;
            uint id = 0;
            for (long left = BitReader.Within(Bits.Unsigned(0), 0, MaxCount - staying.Count); left > 0; left--)
            {
                id = (uint)BitReader.Within(id + 1L + Bits.Unsigned(0), 1, uint.MaxValue);
                while (next < staying.Count && staying[next].Id < id) after.Add(staying[next++]);
                if (next < staying.Count && staying[next].Id == id)
                    throw new MalformedException("an arrival is there already");
                T item = Fresh(id);
                Change(ref item);
                after.Add(item);
            }
            while (next < staying.Count) after.Add(staying[next++]);
        }
    }

    sealed class ThingListReader : ListReader<Thing>
    {
        public ThingListReader(BitReader bits) : base(bits) { }

        protected override Thing Fresh(uint id) => new Thing { Id = id };

        protected override void Change(ref Thing thing)
        {
            if (Bits.Flag()) AddTo(ref thing.Position);
            if (Bits.Flag()) AddTo(ref thing.Velocity);
            if (!Bits.Flag()) return;
            thing.Stage = (ThingStage)Bits.Int(3);
            thing.Type = Bits.Int(3);
            thing.Owner = Bits.UInt(3);
            thing.Team = Bits.Int(3);
            thing.Count = Bits.Int(3);
        }

        void AddTo(ref GridVec3 vector)
        {
            Bits.AddTo(ref vector.X, 7);
            Bits.AddTo(ref vector.Y, 7);
            Bits.AddTo(ref vector.Z, 7);
        }
    }

    sealed class UnitListReader : ListReader<Unit>
    {
        const long MaxPredictedTime = 1L << 40;

        [Flags]
        enum Part
        {
            Machine0 = 1, Hp = 2, Height = 4, Aim = 8, Identity = 16, Machine1 = 32, Machine2 = 64, Switches = 128,
            Effects = 256, Growth = 512, Tags = 1024, All = 2047,
        }

        readonly List<ActiveEffect> newEffects = new List<ActiveEffect>();
        uint elapsed;

        public UnitListReader(BitReader bits) : base(bits) { }

        public void Read(World baseline, World world)
        {
            elapsed = world.Tick - baseline.Tick;
            newEffects.Clear();
            Read(baseline.UnitList, world.UnitList);
            world.AdoptEffects();
        }

        protected override Unit Fresh(uint id) => new Unit { Id = id, Name = "", Grounded = true };

        protected override void Predict(ref Unit unit)
        {
            Predict(ref unit.Machine0);
            Predict(ref unit.Machine1);
            Predict(ref unit.Machine2);
        }

        protected override void Change(ref Unit unit)
        {
            if (Bits.Flag())
            {
                Bits.AddTo(ref unit.Position.X, 7);
                Bits.AddTo(ref unit.Position.Z, 7);
            }
            if (Bits.Flag()) unit.Yaw = (int)(unit.Yaw + Bits.Signed(4) & Unit.YawSteps - 1);
            // A part that is not known has no known length, so it cannot be passed over.
            var parts = (Part)BitReader.Within(Bits.Unsigned(0), 0, (long)Part.All);
            ChangeBody(ref unit, parts);
            if ((parts & Part.Machine0) != 0) Change(ref unit.Machine0);
            if ((parts & Part.Machine1) != 0) Change(ref unit.Machine1);
            if ((parts & Part.Machine2) != 0) Change(ref unit.Machine2);
            if ((parts & Part.Effects) != 0) ChangeEffects(ref unit);
            if ((parts & Part.Growth) != 0)
            {
                unit.HpBonus = Bits.Signed(0);
                unit.LevelsGained = Bits.Int(0);
                unit.Weapon = Bits.Int(3);
                unit.Master = Bits.UInt(0);
            }
            if ((parts & Part.Tags) != 0) unit.Tags = Bits.UInt(3) | (ulong)Bits.UInt(0) << 32;
        }

        void ChangeBody(ref Unit unit, Part parts)
        {
            if ((parts & Part.Hp) != 0) Bits.AddTo(ref unit.Hp, 6);
            if ((parts & Part.Height) != 0)
            {
                Bits.AddTo(ref unit.Position.Y, 7);
                unit.Grounded = Bits.Flag();
                Bits.AddTo(ref unit.Stoop, 0);
            }
            if ((parts & Part.Aim) != 0)
            {
                unit.AimYaw = (int)(unit.AimYaw + Bits.Signed(6) & Unit.AimSteps - 1);
                Bits.AddTo(ref unit.AimPitch, 6);
            }
            if ((parts & Part.Identity) != 0)
            {
                unit.Type = Bits.Int(3);
                unit.Team = Bits.Int(3);
                unit.Seat = Bits.Int(3);
            }
            if ((parts & Part.Switches) != 0)
            {
                unit.Switches = (ulong)Bits.Unsigned(3);
                unit.Lock = Bits.UInt(3);
            }
        }

        void ChangeEffects(ref Unit unit)
        {
            unit.Shield = Bits.Unsigned(6);
            int start = newEffects.Count;
            for (int left = Bits.Int(0); left > 0; left--)
                newEffects.Add(new ActiveEffect { Effect = Bits.Int(3), Stacks = Bits.Int(0), Ends = Bits.UInt(14) });
            unit.Effects = new Slice<ActiveEffect>(newEffects, start, newEffects.Count - start);
        }

        // Unsigned, since the sum of two values below 2^63 needs the 64th bit.
        void Predict(ref Machine machine) =>
            machine.Time = (long)Math.Min((ulong)machine.Time + (ulong)machine.Speed * elapsed, MaxPredictedTime);

        void Change(ref Machine machine)
        {
            if (Bits.Flag())
            {
                int number = Bits.Int(3);
                machine.Running = number > 0;
                machine.State = Math.Max(number - 1, 0);
            }
            machine.Entries = (byte)(machine.Entries + Bits.Unsigned(0));
            if (Bits.Flag()) machine.Speed = Bits.Int(14);
            machine.Time = Bits.Flag()
                ? BitReader.Within(Bits.Unsigned(2), 0, long.MaxValue / Math.Max(machine.Speed, 1)) * machine.Speed
                : Bits.Unsigned(14);
        }
    }
}
