#nullable enable
using System;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>A session's predictor, while it has one that works, and what that has to tell the game.</summary>
    sealed class Prediction
    {
        readonly Queue<PredictedEvent> events = new Queue<PredictedEvent>(256);
        readonly Queue<Correction> corrections = new Queue<Correction>(64);

        // Those that are owed a second verdict, by id.
        readonly Dictionary<uint, MatchEvent> unsettled = new Dictionary<uint, MatchEvent>(256);
        IPredictor? predictor;
        string reason = "the option Predict is off";
        double sentAt = double.NegativeInfinity;

        public Prediction(bool isWanted)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            if (isWanted) reason = "a WebGL build has no predictor";
            predictor = null;
#else
            if (isWanted) predictor = Native.NativePredictor.Create(out reason);
#endif
        }

        /// <summary>Whether to ask the server for what a predictor needs.</summary>
        public bool IsPossible => predictor != null;

        /// <summary>Why there is no predicted picture, if there is none.</summary>
        public string Reason =>
            predictor == null ? reason : predictor.Error != "" ? predictor.Error : "there is no unit to predict";

        /// <summary>Whether the predictor makes this epoch's inputs, and judges its events.</summary>
        public bool Has(Welcome? welcome) => predictor != null && welcome != null && predictor.Epoch == welcome.Epoch;

        public void Receive(ArraySegment<byte> message, double now)
        {
            if (predictor == null) return;
            if (!predictor.Receive(message, now)) End("the predictor could not read a message: " + predictor.Error);
            Collect();
        }

        /// <summary>Gives the Inputs that are due, or an empty message.</summary>
        public ArraySegment<byte> Update(Controls controls, double now, bool isWaiting, bool byStream)
        {
            if (predictor == null) return default;
            bool hasFrame = !isWaiting && predictor.Update(controls, now);
            if (!hasFrame && now - sentAt < InputSender.IdleTime) return default;
            sentAt = now;
            return predictor.Inputs(now, byStream);
        }

        public bool Draw(double now, World? newest, Welcome? welcome, Picture into) =>
            newest != null && welcome != null && predictor?.Epoch == welcome.Epoch
            && predictor.Draw(now, newest, welcome, into);

        /// <summary>Each leaves its queue before its callback runs, which may throw or end the session.</summary>
        public void Deliver(Action<PredictedEvent>? predicted, Action<Correction>? corrected)
        {
            Collect();
            while (events.Count > 0)
            {
                PredictedEvent next = events.Dequeue();
                predicted?.Invoke(next);
            }
            while (corrections.Count > 0)
            {
                Correction next = corrections.Dequeue();
                corrected?.Invoke(next);
            }
        }

        /// <summary>Frees the predictor. The session plays on as a thin client, unless it is over.</summary>
        public void End(string why)
        {
            if (predictor == null) return;
            Collect();
            foreach (KeyValuePair<uint, MatchEvent> open in unsettled)
                events.Enqueue(new PredictedEvent { Id = open.Key, Event = open.Value, Verdict = Verdict.Withdrawn });
            predictor.Dispose();
            predictor = null;
            reason = why;
        }

        void Collect()
        {
            if (predictor == null) return;
            while (predictor.TakeEvent(out PredictedEvent next))
            {
                // Events can come before an epoch's first snapshot. The session then gives them as a thin client does.
                if (next.Verdict == Verdict.Unforeseen && predictor.Epoch == 0) continue;
                if (next.Verdict == Verdict.Predicted) unsettled[next.Id] = next.Event;
                else unsettled.Remove(next.Id);
                events.Enqueue(next);
            }
            while (predictor.TakeCorrection(out Correction correction)) corrections.Enqueue(correction);
        }
    }
}
