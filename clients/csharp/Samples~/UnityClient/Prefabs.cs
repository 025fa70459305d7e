#nullable enable
using System;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Riposte.Samples
{
    /// <summary>What to show for each id of the pack. A type with no prefab is a plain shape of its size.</summary>
    [Serializable]
    public sealed class Prefabs : IScene
    {
        // Unity's built-in layer that no aim and no camera stops at.
        const int IgnoreRaycast = 2;

        [Serializable]
        public sealed class ForType
        {
            [Tooltip("An id of the pack. Empty: every type that has no entry of its own.")]
            public string Id = "";
            public GameObject? Prefab;
        }

        [Serializable]
        public sealed class ForEvent
        {
            public EventKind Kind;

            [Tooltip("A cue, hit effect, projectile, effect, skill, item or part. Empty: every other of this kind.")]
            public string Id = "";
            public GameObject? Prefab;

            [Tooltip("How long it lasts. 0 is 2 seconds.")]
            public float Seconds;
        }

        public ForType[] Units = Array.Empty<ForType>();
        public ForType[] Projectiles = Array.Empty<ForType>();
        public ForType[] Pickups = Array.Empty<ForType>();
        public ForEvent[] Events = Array.Empty<ForEvent>();

        public IUnitView AddUnit(UnitType type)
        {
            // Unity's capsule is 2 m tall, about its middle.
            var size = new Vector3(2 * type.Radius, type.Height / 2, Math.Max(type.Length, 2 * type.Radius));
            GameObject made = Make(Units, type.Id, PrimitiveType.Capsule, size, type.Height / 2);
            if (!made.TryGetComponent(out UnitView view)) view = made.AddComponent<UnitView>();
            view.Begin();
            return view;
        }

        public IView AddProjectile(ProjectileType type)
        {
            float width = Math.Max(2 * type.Radius, 0.1f);
            var size = new Vector3(width, type.Kind == ProjectileKind.Missile ? width : 0.1f, width);
            return new View(Make(Projectiles, type.Id, PrimitiveType.Sphere, size, 0));
        }

        public IView AddPickup(ItemType type) =>
            new View(Make(Pickups, type.Id, PrimitiveType.Cube, new Vector3(0.3f, 0.3f, 0.3f), 0.15f));

        public IView? AddEffect(EventKind kind, string detail)
        {
            ForEvent? found = null;
            foreach (ForEvent each in Events)
            {
                if (each.Kind == kind && (each.Id == detail || (each.Id == "" && found == null))) found = each;
            }
            if (found == null || found.Prefab == null) return null;
            GameObject made = Object.Instantiate(found.Prefab);
            Object.Destroy(made, found.Seconds > 0 ? found.Seconds : 2);
            return new View(made);
        }

        public void Warn(string message) => Debug.LogWarning("Riposte: " + message);

        static GameObject Make(ForType[] all, string id, PrimitiveType shape, Vector3 size, float middle)
        {
            ForType? found = Array.Find(all, each => each.Id == id) ?? Array.Find(all, each => each.Id == "");
            if (found != null && found.Prefab != null) return Object.Instantiate(found.Prefab);
            var root = new GameObject(id);
            GameObject body = GameObject.CreatePrimitive(shape);
            body.layer = IgnoreRaycast;
            body.transform.SetParent(root.transform, false);
            body.transform.localScale = size;
            body.transform.localPosition = new Vector3(0, middle, 0);
            return root;
        }

        /// <summary>Its object may have been destroyed by then, which Unity shows by its being equal to null.</summary>
        sealed class View : IView
        {
            readonly GameObject shown;

            public View(GameObject shown) { this.shown = shown; }

            public void Place(Vec3 position, double yaw, double pitch)
            {
                if (shown != null) shown.transform.Place(position, yaw, pitch);
            }

            public void Remove()
            {
                if (shown != null) Object.Destroy(shown);
            }
        }
    }
}
