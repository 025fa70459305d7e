using System;

namespace Riposte
{
    /// <summary>What a client needs to know of the pack. Snapshots and events index these lists.</summary>
    public sealed class Description
    {
        public ulong PackHash;
        public string[] Buttons, Cues, Switches, HitEffects, Slots, Tags;
        public UnitType[] UnitTypes;
        public State[] States;
        public Track[] Tracks;
        public ClientRow[] ClientRows;
        public Arena[] Arenas;
        public Moveset[] Movesets;

        /// <summary>These five are numbered from 1, so that 0 is none. The methods below look them up.</summary>
        public string[] Skills, Effects, Resources;
        public ProjectileType[] Projectiles;
        public ItemType[] Items;

        /// <summary>The index of a button, or -1 if the pack has none of that name.</summary>
        public int Button(string name) => Array.IndexOf(Buttons, name);

        public string Skill(int number) => Numbered(Skills, number);
        public string Effect(int number) => Numbered(Effects, number);
        public string Resource(int number) => Numbered(Resources, number);
        public string HitEffect(int number) => Numbered(HitEffects, number);
        public ProjectileType Projectile(int number) => Numbered(Projectiles, number);
        public ItemType Item(int number) => Numbered(Items, number);

        static T Numbered<T>(T[] all, int number) where T : class =>
            number >= 1 && number <= all.Length ? all[number - 1] : null;
    }

    public enum UnitKind { Hero, Minion, Elite, Boss }

    public sealed class UnitType
    {
        public string Id, Name;
        public float Radius, Height;
        public int Hp;
        public Attack[] Attacks;
        public UnitKind Kind;
    }

    /// <summary>A button that leads from one of a unit's first states to an attack.</summary>
    public struct Attack
    {
        public int Button;

        /// <summary>Metres from the unit's axis to an enemy's body, within which it should land.</summary>
        public float Range;

        /// <summary>The attack goes on, or charges, while the button is down.</summary>
        public bool IsHeld;
    }

    public sealed class State
    {
        public string Moveset, Id, Animation;

        /// <summary>Its length at speed 1, at the match's tick rate.</summary>
        public uint Ticks;
        public StateWindow[] Windows;
        public Hitbox[] Hitboxes;
    }

    public struct StateWindow
    {
        public string Kind;
        public float Opens, Closes;
    }

    public enum HitboxShape { Blade, Sphere, Box }

    public struct Hitbox
    {
        public float Opens, Closes, Radius;

        /// <summary>An index into Description.Tracks.</summary>
        public int Track;
        public HitboxShape Shape;

        /// <summary>Of a box.</summary>
        public float Width, Height;
    }

    public sealed class Track
    {
        public string Id;
        public TrackKey[] Keys;
    }

    public struct TrackKey
    {
        public float Time;

        /// <summary>In the unit's own space.</summary>
        public Vec3 Base, Tip;
    }

    /// <summary>A row that has client_... cells, with the cells that tell it from other rows.</summary>
    public sealed class ClientRow
    {
        public string TableName;
        public Cell[] Cells;
    }

    public struct Cell
    {
        public string Column, Text;
    }

    public enum ArenaPlane { None, XY, ZY }

    public sealed class Arena
    {
        public string Id;
        public bool HasFloor;
        public float KillHeight;
        public ArenaPlane Plane;
        public Solid[] Solids;
    }

    public enum SolidShape { Box, Ramp, Pillar }

    public struct Solid
    {
        public SolidShape Shape;
        public Vec3 Base, Size;
        public float Yaw;
    }

    public enum ProjectileKind { Missile, Hitscan, Area, Aura }

    public sealed class ProjectileType
    {
        public string Id;
        public ProjectileKind Kind;
        public float Radius;
    }

    public enum ItemKind { Weapon, Gear, Consumable, Ammo, Instant }

    public sealed class ItemType
    {
        public string Id, Name;
        public ItemKind Kind;
        public int Magazine;
    }

    public sealed class Moveset
    {
        public string Id;
        public ButtonControl[] Controls;
    }

    /// <summary>What a button first leads to, so that a game can choose a fitting key for it in any pack.</summary>
    public enum ButtonRole { Other, Attack, Guard, Dodge, Jump, Lock }

    public struct ButtonControl
    {
        public int Button;
        public ButtonRole Role;

        /// <summary>One more than the index of the slot whose skill it begins, or 0.</summary>
        public int Slot;
    }
}
