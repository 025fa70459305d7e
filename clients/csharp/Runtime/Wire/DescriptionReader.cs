namespace Riposte.Wire
{
    /// <summary>Reads the Description of proto/common.fbs.</summary>
    static class DescriptionReader
    {
        const int PointSize = 12, TrackKeySize = 4 + 2 * PointSize;

        public static Description Read(Table t) => new Description
        {
            PackHash = (ulong)t.Long(0),
            Buttons = t.Texts(1),
            Cues = t.Texts(2),
            UnitTypes = t.Tables(3, ReadUnitType),
            States = t.Tables(4, ReadState),
            Tracks = t.Tables(5, ReadTrack),
            ClientRows = t.Tables(6, ReadClientRow),
            Switches = t.Texts(7),
            HitEffects = t.Texts(8),
            Arenas = t.Tables(9, ReadArena),
            Slots = t.Texts(10),
            Skills = t.Texts(11),
            Effects = t.Texts(12),
            Resources = t.Texts(13),
            Projectiles = t.Tables(14, ReadProjectile),
            Items = t.Tables(15, ReadItem),
            Tags = t.Texts(16),
            Movesets = t.Tables(17, ReadMoveset),
        };

        static UnitType ReadUnitType(Table t) => new UnitType
        {
            Id = t.Text(0), Name = t.Text(1), Radius = t.Float(2), Height = t.Float(3), Hp = t.Int(4),
            Attacks = t.Tables(5, a => new Attack { Button = a.Byte(0), Range = a.Float(1), IsHeld = a.Bool(2) }),
            Kind = (UnitKind)t.Byte(6),
        };

        static State ReadState(Table t) => new State
        {
            Moveset = t.Text(0), Id = t.Text(1), Animation = t.Text(2), Ticks = t.UInt(3),
            Windows = t.Tables(4, w => new StateWindow { Kind = w.Text(0), Opens = w.Float(1), Closes = w.Float(2) }),
            Hitboxes = t.Tables(5, ReadHitbox),
        };

        static Hitbox ReadHitbox(Table t) => new Hitbox
        {
            Opens = t.Float(0), Closes = t.Float(1), Track = t.Int(2), Radius = t.Float(3),
            Shape = (HitboxShape)t.Byte(4), Width = t.Float(5), Height = t.Float(6),
        };

        static Track ReadTrack(Table t)
        {
            Vector vector = t.Vector(1, TrackKeySize);
            var keys = new TrackKey[vector.Count];
            for (int i = 0; i < keys.Length; i++)
            {
                long at = vector.At(i);
                keys[i] = new TrackKey
                {
                    Time = t.Buffer.Float(at), Base = t.Buffer.Point(at + 4), Tip = t.Buffer.Point(at + 4 + PointSize),
                };
            }
            return new Track { Id = t.Text(0), Keys = keys };
        }

        static ClientRow ReadClientRow(Table t) => new ClientRow
        {
            TableName = t.Text(0), Cells = t.Tables(1, c => new Cell { Column = c.Text(0), Text = c.Text(1) }),
        };

        static Arena ReadArena(Table t) => new Arena
        {
            Id = t.Text(0), HasFloor = t.Bool(1), KillHeight = t.Float(2), Plane = (ArenaPlane)t.Byte(3),
            Solids = t.Tables(4, ReadSolid),
        };

        static Solid ReadSolid(Table t) =>
            new Solid { Shape = (SolidShape)t.Byte(0), Base = t.Point(1), Yaw = t.Float(2), Size = t.Point(3) };

        static ProjectileType ReadProjectile(Table t) =>
            new ProjectileType { Id = t.Text(0), Kind = (ProjectileKind)t.Byte(1), Radius = t.Float(2) };

        static ItemType ReadItem(Table t) =>
            new ItemType { Id = t.Text(0), Name = t.Text(1), Kind = (ItemKind)t.Byte(2), Magazine = t.Int(3) };

        static Moveset ReadMoveset(Table t) => new Moveset { Id = t.Text(0), Controls = t.Tables(1, ReadControl) };

        static ButtonControl ReadControl(Table t) =>
            new ButtonControl { Button = t.Byte(0), Role = (ButtonRole)t.Byte(1), Slot = t.Int(2) };
    }
}
