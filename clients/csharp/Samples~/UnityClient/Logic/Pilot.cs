#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte.Samples
{
    /// <summary>Turns the keys and the camera into a session's controls.</summary>
    public sealed class Pilot
    {
        // Metres beyond the player. The camera is to one side, so to aim at a nearer point would turn the unit round.
        const double NearestAim = 2;

        readonly IDevices devices;
        readonly IEnumerable<(string Button, string Key)> chosen;
        readonly List<PosedHurtbox> boxes = new List<PosedHurtbox>();
        Description? boundFor;

        public Pilot(IDevices devices, IEnumerable<(string Button, string Key)> chosen)
        {
            this.devices = devices;
            this.chosen = chosen;
        }

        /// <summary>Null until the player has had a unit.</summary>
        public KeyBindings? Keys { get; private set; }

        public static DrawnUnit? OwnUnit(Session session) =>
            session.Own != null && session.Picture.TryGetUnit(session.Own.Unit, out DrawnUnit unit) ? unit : null;

        /// <summary>The ids of those that a unit's layers are in.</summary>
        public static List<string> MovesetsOf(DrawnUnit unit, Description pack)
        {
            var ids = new List<string>();
            for (int layer = 0; layer < Unit.Layers; layer++)
            {
                if (unit.Pose(layer).Running) ids.Add(pack.States[unit.Pose(layer).State].Moveset);
            }
            return ids;
        }

        /// <summary>Call it before Poll, so that a predicted picture shows it.</summary>
        public void Steer(Session session, Sight sight)
        {
            if (session.Welcome is not Welcome welcome || OwnUnit(session) is not DrawnUnit self) return;
            Description pack = welcome.Description;
            if (Keys == null || boundFor?.PackHash != pack.PackHash)
            {
                // The new pack may have fewer buttons, and no key would then let go of the rest.
                for (int button = 0; button < boundFor?.Buttons.Length; button++) session.Controls.Hold(button, false);
                Keys = new KeyBindings(pack, MovesetsOf(self, pack), chosen, devices);
                boundFor = pack;
            }
            Keys.Press(devices, session.Controls);
            Vec3 move = Geometry.Turned(new Vec3(devices.Right, 0, devices.Ahead), sight.CameraYaw);
            session.Controls.Move(move.X, move.Z);

            bool hasFloor = welcome.FindArena()?.HasFloor ?? true;
            if (hasFloor && sight.Direction.Y < 0 && sight.Origin.Y > 0)
                sight.Reach = Math.Min(sight.Reach, sight.Origin.Y / -sight.Direction.Y);
            Aim(session, pack, self, sight);
        }

        void Aim(Session session, Description pack, DrawnUnit self, Sight sight)
        {
            Vec3 chest = Geometry.ChestOf(self, pack);
            // A crosshair looks past the player, and past all that stands between the player and the camera.
            double nearest = sight.IsCursor ? 0 : Geometry.Dot(chest - sight.Origin, sight.Direction);
            uint target = 0;
            foreach (DrawnUnit unit in session.Picture.Units)
            {
                bool isOurs = unit.IsOwn || unit.Id == self.Unit.Parent || unit.Unit.Parent == self.Id;
                if (unit.Unit.Hp <= 0 || (isOurs && !sight.IsCursor)) continue;
                Hurtboxes.Pose(pack, unit, boxes);
                double distance = sight.DistanceTo(boxes);
                if (distance >= nearest && distance < sight.Reach) (sight.Reach, target) = (distance, unit.Id);
            }
            session.Controls.Cursor(sight.At(sight.Reach), target);

            Vec3 way = sight.At(sight.IsCursor ? sight.Reach : Math.Max(sight.Reach, nearest + NearestAim)) - chest;
            // A cursor lies on the ground, but a shot toward it is not meant for the ground.
            if (sight.IsCursor && (target == 0 || target == self.Id)) way.Y = 0;
            if (session.Picture.TryGetUnit(self.Unit.Lock, out DrawnUnit locked))
                way = Geometry.ChestOf(locked, pack) - chest;
            session.Controls.Aim(Geometry.YawOf(way), Geometry.PitchOf(way));
        }
    }
}
