#nullable disable
using System;
using System.Collections.Generic;
using System.Reflection;

// As much of Unity as the sample uses. It notes what it is told.
namespace UnityEngine
{
    public class Object
    {
        public static readonly List<GameObject> Scene = new List<GameObject>();

        public string name;

        public static T Instantiate<T>(T prefab) where T : MonoBehaviour, new()
        {
            var copy = new T();
            copy.GetComponent<Animator>().runtimeAnimatorController =
                prefab.GetComponent<Animator>().runtimeAnimatorController;
            Scene.Add(copy.gameObject);
            copy.SendMessage("Awake");
            return copy;
        }

        public static void Destroy(GameObject gameObject) => Scene.Remove(gameObject);
    }

    public class GameObject : Object
    {
        public readonly Transform transform = new Transform();
        readonly Animator animator = new Animator();

        public T GetComponent<T>() where T : class => animator as T;
    }

    public class MonoBehaviour : Object
    {
        public readonly GameObject gameObject = new GameObject();

        public Transform transform => gameObject.transform;
        public T GetComponent<T>() where T : class => gameObject.GetComponent<T>();

        public void SendMessage(string method) =>
            GetType().GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, null);
    }

    public class Animator
    {
        public readonly string[] States = new string[3];
        public readonly float[] Times = new float[3], Weights = new float[3];
        public readonly Dictionary<string, float> Floats = new Dictionary<string, float>();
        public int Plays;
        public bool applyRootMotion = true;
        public RuntimeAnimatorController runtimeAnimatorController;

        public void SetFloat(string parameter, float value) => Floats[parameter] = value;
        public void SetLayerWeight(int layer, float weight) => Weights[layer] = weight;

        public void Play(string state, int layer, float normalizedTime)
        {
            States[layer] = state;
            Times[layer] = normalizedTime;
            Plays++;
        }
    }

    public class ParticleSystem
    {
        public readonly Transform transform = new Transform();
        public int Emitted;

        public void Emit(int count) => Emitted += count;
    }

    public class RuntimeAnimatorController
    {
        public AnimationClip[] animationClips;
    }

    public class AnimationClip : Object
    {
        public float length;
    }

    public class Transform
    {
        public Vector3 position;
        public Quaternion rotation;

        public void SetPositionAndRotation(Vector3 to, Quaternion facing)
        {
            position = to;
            rotation = facing;
        }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Quaternion
    {
        public Vector3 eulerAngles;

        public static Quaternion Euler(float x, float y, float z) =>
            new Quaternion { eulerAngles = new Vector3(x, y, z) };
    }

    public static class Input
    {
        public static readonly Dictionary<string, float> Axes = new Dictionary<string, float>();

        public static float GetAxisRaw(string axis) => Axes.ContainsKey(axis) ? Axes[axis] : 0;
        public static bool GetButton(string button) => GetAxisRaw(button) > 0;
    }

    public static class Debug
    {
        public static string LastLog;

        public static void Log(object message) => LastLog = message.ToString();
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public readonly Type Required;

        public RequireComponent(Type required) { Required = required; }
    }
}
