#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>One player's match, from the keys to the scene, with the predictor or without.</summary>
    public sealed class Game : IDisposable
    {
        readonly Client client;
        readonly Cast cast;
        readonly Reactions reactions;

        /// <summary>It takes over the client, and disposes of it.</summary>
        public Game(Client client, IScene scene, Pilot pilot, double fadeSeconds)
        {
            this.client = client;
            Pilot = pilot;
            cast = new Cast(scene, fadeSeconds);
            reactions = new Reactions(scene, cast);
            Session.EventPredicted += reactions.Take;
            Session.EventDue += reactions.Take;
            Session.Welcomed += welcome => Clear();
        }

        public Session Session => client.Session;
        public Pilot Pilot { get; }

        /// <summary>Call it once a frame, with the seconds since the last.</summary>
        public void Update(double seconds, Sight sight)
        {
            Pilot.Steer(Session, sight);
            client.Poll();
            if (Session.Welcome == null) return;
            cast.Show(Session.Picture, Session.Welcome, seconds);
            // In between, so that a unit's first event and its last both find its view.
            reactions.Play(Session.Welcome.Description);
            cast.RemoveDeparted();
        }

        public void Dispose()
        {
            client.Dispose();
            Clear();
        }

        // In a new epoch, ids come to mean other units.
        void Clear()
        {
            reactions.Clear();
            cast.Clear();
        }
    }
}
