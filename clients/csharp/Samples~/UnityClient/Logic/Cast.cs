#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte.Samples
{
    /// <summary>Keeps one view in the scene for each unit, projectile and pickup in the picture.</summary>
    public sealed class Cast
    {
        readonly IScene scene;
        readonly double fadeSeconds;
        readonly Action<string, int, string> warnOnce;
        readonly Dictionary<uint, Actor> actors = new Dictionary<uint, Actor>();
        readonly Dictionary<uint, Prop> things = new Dictionary<uint, Prop>();
        readonly HashSet<uint> shownUnits = new HashSet<uint>(), shownThings = new HashSet<uint>();
        readonly List<uint> departed = new List<uint>();

        public Cast(IScene scene, double fadeSeconds)
        {
            this.scene = scene;
            this.fadeSeconds = fadeSeconds;
            var warned = new HashSet<(string, int, string)>();
            warnOnce = (type, layer, animation) =>
            {
                if (warned.Add((type, layer, animation)))
                    scene.Warn($"The Animator of {type} has no state {animation} in layer {layer}.");
            };
        }

        public Actor? Find(uint unit) => actors.GetValueOrDefault(unit);

        public void Show(Picture picture, Welcome welcome, double seconds)
        {
            Description pack = welcome.Description;
            foreach (DrawnUnit unit in picture.Units)
            {
                Actor? actor = Find(unit.Id);
                // A loadout or a rule can change a unit's type.
                if (actor?.Type != unit.Unit.Type)
                {
                    actor?.View.Remove();
                    IUnitView view = scene.AddUnit(pack.UnitTypes[unit.Unit.Type]);
                    actors[unit.Id] = actor = new Actor(view, unit.Unit.Type, fadeSeconds);
                }
                actor.Show(unit, pack, picture.Tick / welcome.TickRate, seconds, warnOnce);
                shownUnits.Add(unit.Id);
            }
            foreach (DrawnThing thing in picture.Things) Show(thing, pack);
        }

        /// <summary>Removes what has not been shown since the last call.</summary>
        public void RemoveDeparted()
        {
            RemoveAllBut(shownUnits, actors, actor => actor.View);
            RemoveAllBut(shownThings, things, prop => prop.View);
        }

        public void Clear()
        {
            shownUnits.Clear();
            shownThings.Clear();
            RemoveDeparted();
        }

        void Show(DrawnThing drawn, Description pack)
        {
            Thing thing = drawn.Thing;
            Prop? prop = things.GetValueOrDefault(drawn.Key);
            if (prop == null)
            {
                if (Add(thing, pack) is not IView view) return;
                things[drawn.Key] = prop = new Prop(view);
            }
            shownThings.Add(drawn.Key);
            Vec3 way = thing.Stage == ThingStage.Pickup ? default : thing.Velocity.Metres;
            // An arrow that has stuck points on as it flew.
            if (way.Length > 0) prop.Way = way;
            if (prop.Way is Vec3 last) prop.View.Place(drawn.Position, Geometry.YawOf(last), Geometry.PitchOf(last));
            else prop.View.Place(drawn.Position, drawn.Yaw, 0);
        }

        IView? Add(Thing thing, Description pack)
        {
            if (thing.Stage == ThingStage.Pickup)
                return pack.Item(thing.Type) is ItemType item ? scene.AddPickup(item) : null;
            return pack.Projectile(thing.Type) is ProjectileType type ? scene.AddProjectile(type) : null;
        }

        void RemoveAllBut<T>(HashSet<uint> shown, Dictionary<uint, T> all, Func<T, IView> viewOf)
        {
            departed.Clear();
            foreach (uint id in all.Keys)
            {
                if (!shown.Contains(id)) departed.Add(id);
            }
            foreach (uint id in departed)
            {
                viewOf(all[id]).Remove();
                all.Remove(id);
            }
            shown.Clear();
        }

        sealed class Prop
        {
            public readonly IView View;
            public Vec3? Way;

            public Prop(IView view) { View = view; }
        }
    }
}
