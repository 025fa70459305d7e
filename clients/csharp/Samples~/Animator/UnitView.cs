#nullable disable
using System.Collections.Generic;
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>
    /// Poses one unit. Its Animator needs three layers and no transitions. Each state and its clip are named as the
    /// pack's animation is, and the state's speed multiplier is the parameter of its layer: Rate0, Rate1 or Rate2.
    /// </summary>
    [RequireComponent(typeof(Animator))]
    public sealed class UnitView : MonoBehaviour
    {
        static readonly string[] RateParameters = { "Rate0", "Rate1", "Rate2" };

        readonly Dictionary<string, float> clipSeconds = new Dictionary<string, float>();
        readonly LayerPose[] shown = new LayerPose[Unit.Layers];
        Animator animator;

        void Awake()
        {
            animator = GetComponent<Animator>();
            animator.applyRootMotion = false;
            foreach (AnimationClip clip in animator.runtimeAnimatorController.animationClips)
                clipSeconds[clip.name] = clip.length;
        }

        public void Show(DrawnUnit unit, double pace)
        {
            transform.SetPositionAndRotation(
                new Vector3((float)unit.Position.X, (float)unit.Position.Y, (float)unit.Position.Z),
                Quaternion.Euler(0, (float)unit.Yaw, 0));
            for (int layer = 0; layer < Unit.Layers; layer++) ShowLayer(layer, unit.Pose(layer), pace);
        }

        void ShowLayer(int layer, LayerPose pose, double pace)
        {
            LayerPose before = shown[layer];
            pose.Rate *= pace;
            shown[layer] = pose;
            float seconds = 0;
            bool hasClip = pose.Running && clipSeconds.TryGetValue(pose.Animation, out seconds);
            if (layer > 0) animator.SetLayerWeight(layer, hasClip ? 1 : 0);
            if (!hasClip) return;

            // A clip at speed 1 advances by 1 / its length a second, whatever length the pack gives the state.
            animator.SetFloat(RateParameters[layer], (float)pose.Rate * seconds);

            // A change of rate, as at either end of hit-stop, comes part way through a frame, and would leave drift.
            bool entered = !before.Running || before.State != pose.State || before.Entries != pose.Entries;
            bool stepped = pose.Rate == 0 && before.Time != pose.Time;
            if (entered || stepped || before.Rate != pose.Rate) animator.Play(pose.Animation, layer, (float)pose.Time);
        }
    }
}
