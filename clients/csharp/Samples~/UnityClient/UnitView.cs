#nullable enable
using UnityEngine;
using UnityEngine.Events;

namespace Riposte.Samples
{
    /// <summary>One unit in the scene. A prefab needs it only to set its events in the inspector.</summary>
    public sealed class UnitView : MonoBehaviour, IUnitView
    {
        [Tooltip("A cue of the pack, by name, as soon as it is predicted")]
        public UnityEvent<string> Cue = new UnityEvent<string>();

        [Tooltip("Health lost, as the server has it")]
        public UnityEvent<int> Damaged = new UnityEvent<int>();
        public UnityEvent Died = new UnityEvent();

        public IAnimator? Animator { get; private set; }

        public void Begin()
        {
            Animator found = GetComponentInChildren<Animator>();
            if (found != null && found.runtimeAnimatorController != null) Animator = new MotionTimeAnimator(found);
        }

        public void Place(Vec3 position, double yaw, double pitch) => transform.Place(position, yaw, pitch);
        public void OnCue(string cue) => Cue.Invoke(cue);
        public void OnDamage(long amount) => Damaged.Invoke((int)System.Math.Min(amount, int.MaxValue));
        public void OnDeath() => Died.Invoke();

        public void Remove()
        {
            // When a scene closes, Unity may have destroyed it first.
            if (this != null) Destroy(gameObject);
        }
    }
}
