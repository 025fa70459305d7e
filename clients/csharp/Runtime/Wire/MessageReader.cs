using System;
using System.Collections.Generic;

namespace Riposte.Wire
{
    enum ServerBody { Welcome = 1, Snapshot, Error, Goodbye, Roster, Events, Timeline, Playback }

    struct SnapshotMessage
    {
        public uint Epoch, Tick, Baseline, FirstEvent, FrameAck, Echo;
        public ArraySegment<byte> Delta;
        public Vector Names, Events;
        public Table? Own;
        public bool Waiting;
    }

    /// <summary>Reads the tables of proto/server.fbs.</summary>
    static class MessageReader
    {
        const double Millimetre = 0.001, Thousandth = 0.001;

        public static Welcome ReadWelcome(Table t)
        {
            var welcome = new Welcome
            {
                Version = t.UInt(0), Epoch = t.UInt(1), Match = t.Text(2), TickRate = t.UShort(3),
                SnapshotInterval = t.UShort(4), Seat = t.UShort(5), Description = DescriptionReader.Read(t.Child(6)),
                Arena = t.Text(7), Mode = t.Text(8), Token = t.Text(9), Waiting = t.Bool(12),
            };
            if (welcome.TickRate == 0 || welcome.SnapshotInterval == 0) throw new MalformedException("a rate is 0");
            return welcome;
        }

        public static SnapshotMessage ReadSnapshot(Table t) => new SnapshotMessage
        {
            Epoch = t.UInt(0), Tick = t.UInt(1), Baseline = t.UInt(2), Delta = t.Vector(3, 1).Bytes,
            Names = t.Vector(4), FirstEvent = t.UInt(5), Events = t.Vector(6), FrameAck = t.UInt(7),
            Own = t.Has(8) ? t.Child(8) : (Table?)null, Echo = t.UInt(9), Waiting = t.Bool(10),
        };

        public static Seat ReadSeat(Table t) => new Seat
        {
            Number = t.UShort(0), Unit = t.UInt(1), Team = t.UShort(2), Name = t.Text(3), Cosmetic = t.Text(4),
        };

        public static Timeline ReadTimeline(Table t) => new Timeline
        {
            FirstTick = t.UInt(0), LastTick = t.UInt(1), Compared = t.Bool(2),
            Marks = t.Tables(3, m => new Mark { Tick = m.UInt(0), Kind = (MarkKind)m.Byte(1), Text = m.Text(2) }),
        };

        public static Playback ReadPlayback(Table t) =>
            new Playback { Playing = t.Bool(0), Speed = t.UInt(1), Inspected = t.UInt(2) };

        public static MatchEvent ReadEvent(Table t)
        {
            var read = new MatchEvent
            {
                Tick = t.UInt(0), Kind = (EventKind)t.Byte(1), Unit = t.UInt(2), Other = t.UInt(3), Subject = t.Int(4),
                From = t.Int(5), Amount = t.Long(6), Crit = t.Bool(7), HitEffect = t.Int(8), HasContact = t.Has(9),
                Layer = t.Byte(10), Projectile = t.Int(11), Thing = t.UInt(12),
            };
            if (!read.HasContact) return read;
            FlatBuffer b = t.Buffer;
            long at = t.At(9);
            read.Point = Millimetre * new Vec3(
                (int)b.Number(at, 4), (int)b.Number(at + 4, 4), (int)b.Number(at + 8, 4));
            read.Normal = Thousandth * new Vec3(
                (short)b.Number(at + 12, 2), (short)b.Number(at + 14, 2), (short)b.Number(at + 16, 2));
            return read;
        }

        public static void ReadOwn(Table t, Own before, Own own)
        {
            own.Unit = t.UInt(0);
            own.FrameApplied = t.UInt(1);
            own.X = t.Long(2);
            own.Y = t.Long(3);
            own.Z = t.Long(4);
            own.Rise = t.Long(5);
            own.Yaw = t.Int(6);
            own.StrideX = t.Long(7);
            own.StrideZ = t.Long(8);
            own.AirJumps = t.Int(9);
            own.Combo = t.Int(10);
            own.Poise = t.Int(11);
            own.GuardPoints = t.Int(12);
            own.Charge = t.Int(16);
            own.MoveSpeed = t.Int(17);
            Fill(own.ResourceList, t.Vector(13), ReadResource);
            if (t.Bool(18)) Lists.Copy(before.SkillList, own.SkillList);
            else Fill(own.SkillList, t.Vector(14), ReadSkill);
            if (t.Bool(19)) Lists.Copy(before.ItemList, own.ItemList);
            else Fill(own.ItemList, t.Vector(15), ReadItem);
        }

        // Delegates in fields, since older compilers make a new one each time that a method is passed.
        static readonly Func<Table, OwnResource> ReadResource =
            t => new OwnResource { Resource = t.Int(0), Amount = t.Long(1), Max = t.Long(2) };

        static readonly Func<Table, OwnSkill> ReadSkill = t => new OwnSkill
        {
            Slot = t.Int(0), Skill = t.Int(1), Level = t.Int(2), Charges = t.Int(3), ReadyIn = t.Int(4),
        };

        static readonly Func<Table, OwnItem> ReadItem =
            t => new OwnItem { Item = t.Int(0), Count = t.Int(1), Loaded = t.Int(2), Equipped = t.Bool(3) };

        static void Fill<T>(List<T> list, Vector tables, Func<Table, T> read)
        {
            list.Clear();
            for (int i = 0; i < tables.Count; i++) list.Add(read(tables.Table(i)));
        }
    }
}
