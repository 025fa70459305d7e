using Riposte.Wire;

namespace Riposte
{
    /// <summary>docs/reference/protocol.md, "Events", says what each field means for each kind.</summary>
    public struct MatchEvent
    {
        public uint Tick, Unit, Other, Thing;
        public EventKind Kind;
        public int Subject, From, Layer;
        public long Amount;
        public bool Crit;

        /// <summary>For Description.HitEffect and Description.Projectile, or 0.</summary>
        public int HitEffect, Projectile;

        /// <summary>Whether there is a Point, in metres, and a Normal.</summary>
        public bool HasContact;
        public Vec3 Point, Normal;

        // The wire has millimetres, and thousandths of the normal.
        internal Table Contact
        {
            set
            {
                Contact contact = Read.Contact(value);
                HasContact = value.Exists;
                Point = 0.001 * new Vec3(contact.X, contact.Y, contact.Z);
                Normal = 0.001 * new Vec3(contact.NormalX, contact.NormalY, contact.NormalZ);
            }
        }
    }

    public enum PlaybackAction { Play = 1, Pause, Seek, Speed, Inspect }
}
