#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor.Animations;
using UnityEngine;

// As much of Unity's Animator, and of its editor, as the sample uses. Members that begin with Test are not Unity's.
namespace UnityEngine
{
    public class RuntimeAnimatorController : Object { }
    public enum AnimatorControllerParameterType { Float, Bool }

    public sealed class AnimatorControllerParameter
    {
        public string name;
        public AnimatorControllerParameterType type;
    }

    /// <summary>It throws where Unity would log a fault: at a state, a layer or a parameter that it lacks.</summary>
    public sealed class Animator : Component
    {
        public readonly List<(int Layer, AnimatorState State, float Fade)> TestPlayed = new();
        public readonly Dictionary<string, float> TestValues = new Dictionary<string, float>();
        public readonly Dictionary<int, float> TestWeights = new Dictionary<int, float>();
        public RuntimeAnimatorController runtimeAnimatorController;
        public bool applyRootMotion = true;

        public AnimatorControllerParameter[] parameters => Controller.parameters;
        public int layerCount => Controller.layers.Length;
        AnimatorController Controller => (AnimatorController)runtimeAnimatorController;

        public static int StringToHash(string name) => name.GetHashCode();

        public string GetLayerName(int layer) => Controller.layers[layer].name;
        public bool HasState(int layer, int hash) => Find(layer, hash) != null;
        public void Play(int hash, int layer, float normalizedTime) => CrossFadeInFixedTime(hash, 0, layer, 0);

        public void SetFloat(string parameter, float value) =>
            Set(parameter, AnimatorControllerParameterType.Float, value);

        public void SetBool(string parameter, bool value) =>
            Set(parameter, AnimatorControllerParameterType.Bool, value ? 1 : 0);

        public void SetLayerWeight(int layer, float weight) =>
            TestWeights[layer < layerCount ? layer : throw new ArgumentException("no such layer")] = weight;

        public void CrossFadeInFixedTime(int hash, float seconds, int layer, float offsetSeconds) =>
            TestPlayed.Add((layer, Find(layer, hash) ?? throw new ArgumentException("no such state"), seconds));

        /// <summary>The layer's state, and its Motion Time.</summary>
        public (string State, float Time) TestShown(int layer)
        {
            AnimatorState state = TestPlayed.FindLast(each => each.Layer == layer).State;
            return (state?.name, state?.timeParameterActive == true ? TestValues[state.timeParameter] : float.NaN);
        }

        internal override Component Copy() => new Animator { runtimeAnimatorController = runtimeAnimatorController };

        void Set(string parameter, AnimatorControllerParameterType type, float value) =>
            TestValues[parameters.Single(each => each.name == parameter && each.type == type).name] = value;

        AnimatorState Find(int layer, int hash) => Controller.layers[layer].stateMachine.states
            .Select(child => child.state)
            .FirstOrDefault(state => StringToHash($"{GetLayerName(layer)}.{state.name}") == hash);
    }
}

namespace UnityEditor
{
    public static class Selection { public static UnityEngine.Object activeObject; }

    public static class EditorUtility
    {
        public static void SetDirty(UnityEngine.Object target) { }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName, bool isValidateFunction = false) { }
    }
}

namespace UnityEditor.Animations
{
    public sealed class AnimatorController : RuntimeAnimatorController
    {
        public AnimatorControllerLayer[] layers;
        public AnimatorControllerParameter[] parameters = Array.Empty<AnimatorControllerParameter>();

        public void AddParameter(string name, AnimatorControllerParameterType type) =>
            parameters = parameters.Append(new AnimatorControllerParameter { name = name, type = type }).ToArray();
    }

    public sealed class AnimatorControllerLayer
    {
        public string name;
        public AnimatorStateMachine stateMachine;
    }

    public sealed class AnimatorStateMachine { public ChildAnimatorState[] states; }
    public struct ChildAnimatorState { public AnimatorState state; }

    public sealed class AnimatorState : UnityEngine.Object
    {
        public string timeParameter;
        public bool timeParameterActive;
    }
}
