#nullable enable
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>Put it on the main camera. A click locks the pointer for looking round, and Escape frees it.</summary>
    public sealed class OrbitCamera : MonoBehaviour
    {
        public MatchView? Match;

        [Tooltip("Metres behind the player")]
        public float Distance = 4;

        [Tooltip("Degrees for a unit of the mouse's axes")]
        public float Sensitivity = 2;

        readonly Orbit orbit = new Orbit();

        void LateUpdate()
        {
            if (Match == null || Match.Session == null) return;
            if (Input.GetKeyDown(KeyCode.Mouse0)) Cursor.lockState = CursorLockMode.Locked;
            if (Input.GetKeyDown(KeyCode.Escape) || Match.Session.IsOver) Cursor.lockState = CursorLockMode.None;
            if (Cursor.lockState == CursorLockMode.Locked)
                orbit.Turn(Sensitivity * Input.GetAxisRaw("Mouse X"), Sensitivity * Input.GetAxisRaw("Mouse Y"));
            if (orbit.Follow(Match.Session, Distance, Match.Reach) is Vec3 eye)
                transform.Place(eye, orbit.Yaw, orbit.Pitch);
        }
    }
}
