#nullable enable
using System;

namespace Riposte
{
    public sealed partial class Welcome
    {
        /// <summary>Of the pack that this epoch is played with.</summary>
        public Description Description = null!; // A session sets it before it gives out a Welcome.

        /// <summary>The one that Arena names, or null for the open floor.</summary>
        public Arena? FindArena() => Array.Find(Description.Arenas, each => each.Id == Arena);
    }

    public sealed partial class Description
    {
        /// <summary>The index of a button, or -1 if the pack has none of that name.</summary>
        public int Button(string name) => Array.IndexOf(Buttons, name);

        /// <summary>These lists are numbered from 1. Each method gives null for 0.</summary>
        public string? Skill(int number) => Numbered(Skills, number);
        public string? Effect(int number) => Numbered(Effects, number);
        public string? Resource(int number) => Numbered(Resources, number);
        public string? HitEffect(int number) => Numbered(HitEffects, number);
        public ProjectileType? Projectile(int number) => Numbered(Projectiles, number);
        public ItemType? Item(int number) => Numbered(Items, number);
        public Variable? Variable(int number) => Numbered(Variables, number);
        public ModeTimer? Timer(int number) => Numbered(Timers, number);
        public string? Zone(int number) => Numbered(Zones, number);
        public Loadout? Loadout(int number) => Numbered(Loadouts, number);
        public string? Formula(int number) => Numbered(Formulas, number);
        public string? Part(int number) => Numbered(Parts, number);
        public AttachmentType? Attachment(int number) => Numbered(Attachments, number);

        static T? Numbered<T>(T[] all, int number) where T : class =>
            number >= 1 && number <= all.Length ? all[number - 1] : null;
    }
}
