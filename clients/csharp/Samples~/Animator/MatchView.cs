#nullable disable
using System.Collections.Generic;
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>
    /// Joins a match, and keeps one copy of a prefab for each unit in view. The code is the same with the predictor
    /// and without it.
    /// </summary>
    public sealed class MatchView : MonoBehaviour
    {
        const int SparksAHit = 12;

        public string Address = "ws://127.0.0.1:7777";
        public UnitView Prefab;

        /// <summary>Plays where a blade or a shot lands. It may be left empty.</summary>
        public ParticleSystem Sparks;

        readonly Dictionary<uint, UnitView> views = new Dictionary<uint, UnitView>();
        readonly List<uint> departed = new List<uint>();
        Client client;

        void OnEnable()
        {
            client = new Client(Address, new ClientOptions { Name = "Unity" });
            client.Session.Welcomed += welcome => RemoveDeparted();
            client.Session.EventPredicted += Spark;
            client.Session.StatusChanged += status => Debug.Log($"Riposte: {status} {client.Session.Reason}");
        }

        void OnDisable() => client.Dispose();

        void Update()
        {
            Session session = client.Session;
            Steer(session);
            client.Poll();
            RemoveDeparted();
            foreach (DrawnUnit unit in session.Picture.Units)
            {
                UnitView view;
                if (!views.TryGetValue(unit.Id, out view)) views[unit.Id] = view = Instantiate(Prefab);
                view.Show(unit, session.Pace);
            }
        }

        void Spark(PredictedEvent shown)
        {
            bool lands = shown.Event.HasContact && shown.Event.Kind != EventKind.Launch;
            if (Sparks == null || !shown.IsNew || !lands) return;
            Vec3 point = shown.Event.Point;
            Sparks.transform.position = new Vector3((float)point.X, (float)point.Y, (float)point.Z);
            Sparks.Emit(SparksAHit);
        }

        static void Steer(Session session)
        {
            Unit own;
            if (session.Own == null || !session.World.TryGetUnit(session.Own.Unit, out own)) return;
            session.Controls.Move(Input.GetAxisRaw("Horizontal"), Input.GetAxisRaw("Vertical"));
            Attack[] attacks = session.Description.UnitTypes[own.Type].Attacks;
            if (attacks.Length > 0) session.Controls.Hold(attacks[0].Button, Input.GetButton("Fire1"));
        }

        // At a Welcome the picture is empty, so this removes every view before ids come to mean other units.
        void RemoveDeparted()
        {
            departed.Clear();
            foreach (KeyValuePair<uint, UnitView> entry in views)
            {
                DrawnUnit unit;
                if (!client.Session.Picture.TryGetUnit(entry.Key, out unit)) departed.Add(entry.Key);
            }
            foreach (uint id in departed)
            {
                Destroy(views[id].gameObject);
                views.Remove(id);
            }
        }
    }
}
