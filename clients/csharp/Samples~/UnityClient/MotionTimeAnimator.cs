#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>
    /// An Animator in which each state's Motion Time is a parameter of its own. The server's time then holds whatever
    /// the length of a clip or a blend tree, and nothing drifts in hit-stop.
    /// </summary>
    public sealed class MotionTimeAnimator : IAnimator
    {
        readonly Animator animator;
        readonly HashSet<string> parameters = new HashSet<string>();
        readonly Dictionary<(int, string), State> states = new Dictionary<(int, string), State>();

        public MotionTimeAnimator(Animator animator)
        {
            this.animator = animator;
            // The server has already moved the unit by its root motion.
            animator.applyRootMotion = false;
            foreach (AnimatorControllerParameter parameter in animator.parameters) parameters.Add(parameter.name);
        }

        public int Layers => animator.layerCount;

        public static string TimeParameter(int layer, string state) => $"Time{layer}_{state}";

        public bool HasState(int layer, string state) => Find(layer, state).Exists;
        public void SetWeight(int layer, double weight) => animator.SetLayerWeight(layer, (float)weight);

        public void Play(int layer, string state, double fadeSeconds)
        {
            int hash = Find(layer, state).Hash;
            if (fadeSeconds > 0) animator.CrossFadeInFixedTime(hash, (float)fadeSeconds, layer, 0);
            else animator.Play(hash, layer, 0);
        }

        public void SetTime(int layer, string state, double normalizedTime) =>
            Set(Find(layer, state).Time, normalizedTime);

        public void Set(string parameter, double value)
        {
            if (parameters.Contains(parameter)) animator.SetFloat(parameter, (float)value);
        }

        public void Set(string parameter, bool value)
        {
            if (parameters.Contains(parameter)) animator.SetBool(parameter, value);
        }

        State Find(int layer, string name)
        {
            if (states.TryGetValue((layer, name), out State state)) return state;
            state.Hash = Animator.StringToHash($"{animator.GetLayerName(layer)}.{name}");
            state.Exists = animator.HasState(layer, state.Hash);
            state.Time = TimeParameter(layer, name);
            if (state.Exists && !parameters.Contains(state.Time))
            {
                Debug.LogWarning(
                    $"Riposte: {animator.name} has no parameter {state.Time}, so it will not keep the server's time. "
                    + "Select its controller, and choose Assets > Riposte > Set Up Motion Times.");
            }
            return states[(layer, name)] = state;
        }

        struct State
        {
            public int Hash;
            public bool Exists;
            public string Time;
        }
    }
}
