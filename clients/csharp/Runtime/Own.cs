using System.Collections.Generic;

namespace Riposte
{
    /// <summary>What only a unit's own player is told. It is reused: copy what must outlast the next Poll.</summary>
    public sealed class Own
    {
        internal readonly List<OwnResource> ResourceList = new List<OwnResource>();
        internal readonly List<OwnSkill> SkillList = new List<OwnSkill>();
        internal readonly List<OwnItem> ItemList = new List<OwnItem>();
        internal bool SameSkills, SameItems;

        public uint Unit;

        /// <summary>The number of the last input frame that the simulation has used.</summary>
        public uint FrameApplied;

        /// <summary>The exact position, in 1/2^32 m.</summary>
        public long X, Y, Z;

        /// <summary>Upward speed, in 1/2^32 m a second.</summary>
        public long Rise;

        /// <summary>Its own speed over the ground, in 1/2^32 m a tick, if it has an acceleration.</summary>
        public long StrideX, StrideZ;

        /// <summary>In millionths of a degree.</summary>
        public int Yaw;
        public int AirJumps, Combo, Poise, GuardPoints;

        /// <summary>In ten-thousandths: of a full charge, and of a metre a second.</summary>
        public int Charge, MoveSpeed;

        public Slice<OwnResource> Resources => new Slice<OwnResource>(ResourceList);
        public Slice<OwnSkill> Skills => new Slice<OwnSkill>(SkillList);
        public Slice<OwnItem> Items => new Slice<OwnItem>(ItemList);
    }
}
