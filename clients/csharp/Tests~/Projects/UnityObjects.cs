#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

// As much of Unity's scene as the sample uses. Members that begin with Test are not Unity's.
namespace UnityEngine
{
    public class Object
    {
        public string name;
        internal bool isDestroyed;

        public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();

        public static GameObject Instantiate(GameObject prefab)
        {
            var copy = new GameObject(prefab.name);
            foreach (Component component in prefab.components.Skip(1)) copy.Add(component.Copy());
            return copy;
        }

        public static void Destroy(GameObject gameObject, float seconds) => gameObject.TestLifetime = seconds;

        public static void Destroy(GameObject gameObject)
        {
            gameObject.isDestroyed = true;
            gameObject.components.ForEach(component => component.isDestroyed = true);
            GameObject.TestScene.Remove(gameObject);
        }

        static Object Living(Object o) => o is { isDestroyed: false } ? o : null;
    }

    public enum PrimitiveType { Sphere, Capsule, Cube }

    public sealed class GameObject : Object
    {
        /// <summary>Those that have no parent.</summary>
        public static readonly List<GameObject> TestScene = new List<GameObject>();

        public readonly Transform transform;
        public readonly List<GameObject> TestChildren = new List<GameObject>();
        public float TestLifetime;
        public int layer;
        internal readonly List<Component> components = new List<Component>();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            TestScene.Add(this);
        }

        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject(type.ToString());

        public T AddComponent<T>() where T : Component, new() => (T)Add(new T());
        public bool TryGetComponent<T>(out T found) => (found = components.OfType<T>().FirstOrDefault()) != null;

        internal Component Add(Component component)
        {
            component.gameObject = this;
            component.name = name;
            components.Add(component);
            return component;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;

        public Transform transform => gameObject.transform;
        public T GetComponentInChildren<T>() => gameObject.TryGetComponent(out T found) ? found : default;

        public void SendMessage(string method) =>
            GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, null);

        internal virtual Component Copy() => (Component)MemberwiseClone();
    }

    public class MonoBehaviour : Component { }

    public sealed class Transform : Component
    {
        public Vector3 position, localPosition, localScale, eulerAngles;

        public void SetPositionAndRotation(Vector3 to, Quaternion facing) =>
            (position, eulerAngles) = (to, facing.eulerAngles);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            GameObject.TestScene.Remove(gameObject);
            parent.gameObject.TestChildren.Add(gameObject);
        }
    }

    /// <summary>Unity turns about x, which pitches downward, and then about y.</summary>
    public sealed class Camera : Component
    {
        public static Camera main;

        /// <summary>Where a ray through the pointer goes.</summary>
        public Vector3 TestPointed;

        public Ray ScreenPointToRay(Vector3 pixel) => new Ray { origin = transform.position, direction = TestPointed };

        public Ray ViewportPointToRay(Vector3 share)
        {
            float down = transform.eulerAngles.x * MathF.PI / 180, yaw = transform.eulerAngles.y * MathF.PI / 180;
            float level = MathF.Cos(down);
            var ahead = new Vector3(level * MathF.Sin(yaw), -MathF.Sin(down), level * MathF.Cos(yaw));
            return new Ray { origin = transform.position, direction = ahead };
        }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;

        public static Quaternion Euler(float x, float y, float z) =>
            new Quaternion { eulerAngles = new Vector3(x, y, z) };
    }

    public struct Ray { public Vector3 origin, direction; }
    public struct RaycastHit { public float distance; }
    public enum QueryTriggerInteraction { Ignore }

    public struct LayerMask
    {
        int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int bits) => new LayerMask { value = bits };
    }

    public static class Physics
    {
        /// <summary>The only collider is a wall across z, or none.</summary>
        public static float? TestWallZ;

        public static bool Raycast(
            Vector3 origin, Vector3 direction, out RaycastHit hit, float most, int layers, QueryTriggerInteraction query)
        {
            hit.distance = (TestWallZ - origin.z) / direction.z ?? -1;
            return hit.distance >= 0 && hit.distance <= most;
        }
    }

    public static class Debug
    {
        public static readonly List<string> TestWarnings = new List<string>();

        public static void LogWarning(object message) => TestWarnings.Add(message.ToString());
    }

    public static class Application { public static bool runInBackground; }
    public static class Time { public static float unscaledDeltaTime; }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }
}

namespace UnityEngine.Events
{
    public class UnityEvent
    {
        Action listeners;

        public void AddListener(Action listener) => listeners += listener;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T>
    {
        Action<T> listeners;

        public void AddListener(Action<T> listener) => listeners += listener;
        public void Invoke(T value) => listeners?.Invoke(value);
    }

    public class UnityEvent<T, U>
    {
        Action<T, U> listeners;

        public void AddListener(Action<T, U> listener) => listeners += listener;
        public void Invoke(T first, U second) => listeners?.Invoke(first, second);
    }
}
