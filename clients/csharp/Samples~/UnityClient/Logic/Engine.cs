#nullable enable
// All that the classes of this folder need of an engine. They name none of its types, so tests can drive them.
namespace Riposte.Samples
{
    /// <summary>A key has the name of one of Unity's KeyCodes.</summary>
    public interface IDevices
    {
        /// <summary>From -1 to 1, as the camera sees them.</summary>
        double Right { get; }
        double Ahead { get; }

        bool HasKey(string key);
        bool IsDown(string key);

        /// <summary>Since the last frame. It may be up again already.</summary>
        bool WentDown(string key);
    }

    public interface IScene
    {
        IUnitView AddUnit(UnitType type);
        IView AddProjectile(ProjectileType type);
        IView AddPickup(ItemType type);

        /// <summary>Starts what is set for that event, which ends by itself. It gives null if nothing is set.</summary>
        IView? AddEffect(EventKind kind, string detail);

        void Warn(string message);
    }

    public interface IView
    {
        /// <summary>Degrees. Pitch is positive upward.</summary>
        void Place(Vec3 position, double yaw, double pitch);
        void Remove();
    }

    public interface IUnitView : IView
    {
        IAnimator? Animator { get; }

        void OnCue(string cue);
        void OnDamage(long amount);
        void OnDeath();
    }

    /// <summary>Its states are named as the pack's animations are, and stay at the time that is set.</summary>
    public interface IAnimator
    {
        int Layers { get; }

        bool HasState(int layer, string state);
        void Play(int layer, string state, double fadeSeconds);
        void SetTime(int layer, string state, double normalizedTime);
        void SetWeight(int layer, double weight);

        /// <summary>These two do nothing if it has no such parameter.</summary>
        void Set(string parameter, double value);
        void Set(string parameter, bool value);
    }
}
