#nullable enable
using System;
using System.Linq;
using UnityEngine;
using UnityEngine.Events;

namespace Riposte.Samples
{
    /// <summary>Put one in a scene. It joins a match, sends the player's controls, and shows the fight.</summary>
    public sealed class MatchView : MonoBehaviour
    {
        // Metres from the camera.
        const double FurthestAim = 120;

        [Serializable]
        public sealed class Binding
        {
            public string Button = "";
            public KeyCode Key;
        }

        public Ticket Ticket = new Ticket();

        [Tooltip("Turn it off to call Join yourself, once your backend has given a token")]
        public bool JoinOnEnable = true;
        public Prefabs Prefabs = new Prefabs();

        [Tooltip("Your own choices. Every other button of the pack is given a key.")]
        public Binding[] Keys = Array.Empty<Binding>();

        [Tooltip("The layers that stop the aim and the camera. Keep the colliders of units out of them.")]
        public LayerMask Level = 1;
        public float FadeSeconds = 0.12f;
        public bool ShowsHud = true;

        [Tooltip("The status, and the reason for it")]
        public UnityEvent<SessionStatus, string> StatusChanged = new UnityEvent<SessionStatus, string>();

        Game? game;
        GUIStyle? plainText;

        /// <summary>Null unless it has joined. Read scores and cooldowns here, and take any event.</summary>
        public Session? Session => game?.Session;

        /// <summary>It first leaves any match that it is in.</summary>
        /// <exception cref="ArgumentException">The address is not a ws:// or wss:// URL.</exception>
        public void Join(Ticket ticket)
        {
            Client client = ticket.Connect();
            Leave();
            var pilot = new Pilot(new InputManagerDevices(), Keys.Select(each => (each.Button, each.Key.ToString())));
            game = new Game(client, Prefabs, pilot, FadeSeconds);
            client.Session.StatusChanged += status => StatusChanged.Invoke(status, client.Session.Reason);
            // Otherwise Update stops with the window's focus, and the server drops the player.
            Application.runInBackground = true;
        }

        public void Leave()
        {
            game?.Dispose();
            game = null;
        }

        /// <summary>Metres from a point to the level, in a direction, up to a most.</summary>
        public double Reach(Vec3 from, Vec3 direction, double most) => Physics.Raycast(
            from.ToUnity(), direction.ToUnity(), out RaycastHit hit, (float)most, Level, QueryTriggerInteraction.Ignore)
            ? hit.distance : most;

        void OnEnable()
        {
            if (JoinOnEnable) Join(Ticket.With(Environment.GetCommandLineArgs()));
        }

        void OnDisable() => Leave();

        void Update() => game?.Update(Time.unscaledDeltaTime, SightFrom(Camera.main));

        void OnGUI()
        {
            if (!ShowsHud || game == null || Event.current.type != EventType.Repaint) return;
            plainText ??= new GUIStyle(GUI.skin.label) { richText = false };
            string text = HudText.Of(game.Session, game.Pilot.Keys);
            GUI.Label(new Rect(12, 8, Screen.width - 24, Screen.height), text, plainText);
            if (Cursor.lockState == CursorLockMode.Locked)
                GUI.Label(new Rect(Screen.width / 2 - 4, Screen.height / 2 - 10, 20, 20), "+", plainText);
        }

        /// <summary>Through the middle of the view while the pointer is locked, or else the pointer.</summary>
        Sight SightFrom(Camera view)
        {
            if (view == null) return new Sight { Direction = new Vec3(0, 0, 1), Reach = FurthestAim };
            bool isCursor = Cursor.lockState != CursorLockMode.Locked;
            Ray ray = isCursor
                ? view.ScreenPointToRay(Input.mousePosition)
                : view.ViewportPointToRay(new Vector3(0.5f, 0.5f, 0));
            Vec3 origin = ray.origin.ToRiposte(), direction = ray.direction.ToRiposte();
            return new Sight
            {
                Origin = origin, Direction = direction, Reach = Reach(origin, direction, FurthestAim),
                CameraYaw = view.transform.eulerAngles.y, IsCursor = isCursor,
            };
        }
    }
}
