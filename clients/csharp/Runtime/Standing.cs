#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>The From of a Loadout event.</summary>
    public enum LoadoutOutcome { Chosen, Refused, Taken }

    /// <summary>One cylinder or box of a zone, in metres and degrees.</summary>
    public struct Zone
    {
        public string Id;
        public ZoneKind Shape;

        /// <summary>The middle of its underside.</summary>
        public Vec3 Base;
        public double Yaw;

        /// <summary>Its width, height and depth, with the scale applied.</summary>
        public Vec3 Size;

        /// <summary>Null if its variable belongs to another mode. The size is then the pack's.</summary>
        public double? Scale;
    }

    /// <summary>
    /// What a mode's rules have made of the newest world, by the ids of the pack. A variable is null if this client is
    /// not sent that value, or the pack has no such variable in that scope. Once warm, no member makes garbage.
    /// </summary>
    public sealed class Standing
    {
        const double TenThousandths = 10000;

        // The tags that have a bit in Unit.Tags.
        const int MaskedTags = 64;

        // The server holds a zone's scale to this.
        const double MaxScale = 1000;

        readonly Session session;
        readonly List<Zone> zones = new List<Zone>();
        readonly List<Loadout> offered = new List<Loadout>();
        ZoneShape[] shapes = Array.Empty<ZoneShape>();

        internal Standing(Session session) { this.session = session; }

        /// <summary>From 1. In the pause between two rounds, it is the one that has ended.</summary>
        public int Round => (session.World?.RoundsPlayed ?? 0) + 1;

        /// <summary>Those that the match's mode offers.</summary>
        public Slice<Loadout> Loadouts => new Slice<Loadout>(offered);

        /// <summary>The one that the player has, and the one that the player waits for. Either may be null.</summary>
        public Loadout? Loadout => session.Description?.Loadout(session.Own?.Loadout ?? 0);
        public Loadout? NextLoadout => session.Description?.Loadout(session.Own?.NextLoadout ?? 0);

        /// <summary>Those of the match's arena, always in the same order.</summary>
        public Slice<Zone> Zones
        {
            get
            {
                zones.Clear();
                foreach (ZoneShape shape in shapes) zones.Add(Scaled(shape));
                return new Slice<Zone>(zones);
            }
        }

        public double? MatchVariable(string id) => OnBoard(VariableNumber(id, VariableScope.Match), 0);

        public double? TeamVariable(string id, int team)
        {
            int variable = VariableNumber(id, VariableScope.Team);
            bool isOurs = session.World is { Own: Own own } world && world.TryGetUnit(own.Unit, out Unit self)
                && self.Team == team;
            return OnBoard(variable, team) ?? (isOurs ? Owned(variable) : null);
        }

        public double? UnitVariable(string id, uint unit)
        {
            int variable = VariableNumber(id, VariableScope.Unit);
            if (session.World == null || !session.World.TryGetUnit(unit, out Unit seen)) return null;
            foreach (UnitVariable held in seen.Variables)
            {
                if (held.Variable == variable) return held.Value / TenThousandths;
            }
            return session.Own?.Unit == unit ? Owned(variable) : null;
        }

        /// <summary>
        /// Null unless the timer is running. It counts from a tick such as the picture's, or else the newest world's.
        /// </summary>
        public double? SecondsLeft(string timer, double? tick = null)
        {
            if (session.World == null || session.Welcome == null) return null;
            foreach (RunningTimer running in session.World.Timers)
            {
                if (timer == null || session.Welcome.Description.Timer(running.Timer)?.Id != timer) continue;
                return Math.Max(0, running.Ends - (tick ?? session.World.Tick)) / session.Welcome.TickRate;
            }
            return null;
        }

        public bool HasTag(Unit unit, string tag)
        {
            int index = session.Description == null ? -1 : Array.IndexOf(session.Description.Tags, tag);
            if (index < MaskedTags) return index >= 0 && (unit.Tags >> index & 1) != 0;
            foreach (MoreTag more in unit.MoreTags)
            {
                if (more.Tag == index) return true;
            }
            return false;
        }

        internal void Reset(Welcome welcome)
        {
            Description description = welcome.Description;
            shapes = welcome.FindArena()?.Zones ?? Array.Empty<ZoneShape>();
            offered.Clear();
            offered.AddRange(Array.FindAll(description.Loadouts, each => Array.IndexOf(each.Modes, welcome.Mode) >= 0));
        }

        /// <summary>The number that a Choose message gives for it.</summary>
        internal int LoadoutNumber(Description description, string loadout)
        {
            Loadout? found = offered.Find(each => each.Id == loadout);
            if (found != null) return Array.IndexOf(description.Loadouts, found) + 1;
            string ids = offered.Count == 0 ? "none" : string.Join(", ", offered.ConvertAll(each => each.Id));
            throw new ArgumentException($"This match has no loadout \"{loadout}\"; it offers {ids}.", nameof(loadout));
        }

        Zone Scaled(ZoneShape shape)
        {
            double? given = shape.Scale == 0 ? 1 : OnBoard(shape.Scale, 0);
            double scale = Math.Max(0, Math.Min(given ?? 1, MaxScale));
            return new Zone
            {
                Id = session.Description?.Zone(shape.Zone) ?? "", Shape = shape.Shape, Base = shape.Base,
                Yaw = shape.Yaw, Size = new Vec3(scale * shape.Size.X, shape.Size.Y, scale * shape.Size.Z),
                Scale = given.HasValue ? scale : given,
            };
        }

        int VariableNumber(string id, VariableScope scope)
        {
            Variable[] all = session.Description?.Variables ?? Array.Empty<Variable>();
            for (int i = 0; i < all.Length; i++)
            {
                if (all[i].Id == id && all[i].Scope == scope) return i + 1;
            }
            return 0;
        }

        double? OnBoard(int variable, int owner)
        {
            if (session.World == null) return null;
            foreach (BoardVariable held in session.World.Variables)
            {
                if (held.Variable == variable && held.Owner == owner) return held.Value / TenThousandths;
            }
            return null;
        }

        double? Owned(int variable)
        {
            if (session.Own == null) return null;
            foreach (OwnVariable held in session.Own.Variables)
            {
                if (held.Variable == variable) return held.Value / TenThousandths;
            }
            return null;
        }
    }
}
