#nullable enable
using System.Collections.Generic;

namespace Riposte.Samples
{
    /// <summary>
    /// Plays one effect for each event, as soon as it is predicted. Damage and deaths wait for the server.
    /// </summary>
    public sealed class Reactions
    {
        readonly IScene scene;
        readonly Cast cast;
        readonly Queue<PredictedEvent> predicted = new Queue<PredictedEvent>();
        readonly Queue<MatchEvent> confirmed = new Queue<MatchEvent>();

        // The effects of predictions that the server may yet take back, by id.
        readonly Dictionary<uint, IView> unsettled = new Dictionary<uint, IView>();

        public Reactions(IScene scene, Cast cast)
        {
            this.scene = scene;
            this.cast = cast;
        }

        public void Take(PredictedEvent next) => predicted.Enqueue(next);
        public void Take(MatchEvent next) => confirmed.Enqueue(next);

        public void Play(Description pack)
        {
            while (predicted.Count > 0) Play(predicted.Dequeue(), pack);
            while (confirmed.Count > 0) Play(confirmed.Dequeue(), pack);
        }

        public void Clear()
        {
            predicted.Clear();
            confirmed.Clear();
            foreach (IView effect in unsettled.Values) effect.Remove();
            unsettled.Clear();
        }

        void Play(PredictedEvent next, Description pack)
        {
            MatchEvent e = next.Event;
            if (!next.IsNew)
            {
                if (unsettled.Remove(next.Id, out IView? played) && next.Verdict == Verdict.Withdrawn) played.Remove();
                return;
            }
            if (Start(e, pack) is IView effect && next.Verdict == Verdict.Predicted) unsettled[next.Id] = effect;
            if (e.Kind == EventKind.Cue) cast.Find(e.Unit)?.View.OnCue(DetailOf(e, pack));
        }

        void Play(MatchEvent e, Description pack)
        {
            if (!e.HasContact && e.Kind != EventKind.Cue) Start(e, pack);
            IUnitView? view = cast.Find(UnitOf(e))?.View;
            bool hurts = e.Kind is EventKind.Hit or EventKind.Guard or EventKind.Damage or EventKind.Fall;
            if (hurts && e.Amount > 0) view?.OnDamage(e.Amount);
            if (e.Kind == EventKind.Death) view?.OnDeath();
        }

        /// <summary>At the contact, or else at the unit's feet, or for the whole match at the origin.</summary>
        IView? Start(MatchEvent e, Description pack)
        {
            DrawnUnit? unit = cast.Find(UnitOf(e))?.Drawn;
            if (!e.HasContact && UnitOf(e) != 0 && unit == null) return null;
            IView? effect = scene.AddEffect(e.Kind, DetailOf(e, pack));
            if (e.HasContact) effect?.Place(e.Point, Geometry.YawOf(e.Normal), Geometry.PitchOf(e.Normal));
            else effect?.Place(unit?.Position ?? default, unit?.Yaw ?? 0, 0);
            return effect;
        }

        /// <summary>Whom it happens to.</summary>
        static uint UnitOf(MatchEvent e) => e.Kind switch
        {
            EventKind.Hit or EventKind.Guard or EventKind.Parry or EventKind.Effect or EventKind.EffectEnd
                or EventKind.Immune or EventKind.Damage or EventKind.Heal or EventKind.Absorb
                or EventKind.PartBreak => e.Other,
            _ => e.Unit,
        };

        static string DetailOf(MatchEvent e, Description pack) => e.Kind switch
        {
            EventKind.Cue => e.Subject < pack.Cues.Length ? pack.Cues[e.Subject] : null,
            EventKind.Hit or EventKind.Guard or EventKind.Parry => pack.HitEffect(e.HitEffect),
            EventKind.Launch or EventKind.Impact => pack.Projectile(e.Projectile)?.Id,
            EventKind.Effect or EventKind.EffectEnd or EventKind.Immune or EventKind.Damage or EventKind.Heal
                or EventKind.Absorb => pack.Effect(e.Subject),
            EventKind.Release or EventKind.Interrupt => pack.Skill(e.Subject),
            EventKind.Item => pack.Item(e.Subject)?.Id,
            EventKind.PartBreak => pack.Part(e.Subject),
            _ => null,
        } ?? "";
    }
}
