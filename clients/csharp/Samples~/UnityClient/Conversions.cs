#nullable enable
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>Riposte's axes and yaw are Unity's. Its pitch is positive upward, and Unity's downward.</summary>
    static class Conversions
    {
        public static Vector3 ToUnity(this Vec3 v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);
        public static Vec3 ToRiposte(this Vector3 v) => new Vec3(v.x, v.y, v.z);

        public static void Place(this Transform transform, Vec3 position, double yaw, double pitch) =>
            transform.SetPositionAndRotation(position.ToUnity(), Quaternion.Euler((float)-pitch, (float)yaw, 0));
    }
}
