#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Riposte.Samples
{
    /// <summary>The connection, the player's health and the keys, as plain text.</summary>
    public static class HudText
    {
        public static string Of(Session session, KeyBindings? keys) => string.Join("\n", Lines(session, keys));

        static IEnumerable<string> Lines(Session session, KeyBindings? keys)
        {
            yield return session.Reason == "" ? $"{session.Status}" : $"{session.Status}: {session.Reason}";
            if (session.Status != SessionStatus.Playing || session.Welcome is not Welcome welcome) yield break;
            if (session.IsWaiting) yield return "The match is waiting";
            yield return session.Picture.IsPredicted ? "Predicted" : $"Not predicted: {session.WhyNotPredicted}";
            yield return session.IsOnUdp ? "On UDP" : $"Not on UDP: {session.WhyNotOnUdp}";
            if (keys == null || Pilot.OwnUnit(session) is not DrawnUnit self) yield break;

            Description pack = welcome.Description;
            yield return $"Health {self.Unit.Hp} of {pack.UnitTypes[self.Unit.Type].Hp + self.Unit.HpBonus}";
            var listed = new HashSet<int>();
            foreach (ButtonControl control in ControlsOf(self, session.Picture, pack))
            {
                if (!listed.Add(control.Button)) continue;
                string key = string.Join(" or ", keys.KeysOf(control.Button));
                OwnSkill skill =
                    session.Picture.Own?.Skills.FirstOrDefault(each => each.Slot == control.Slot - 1) ?? default;
                double seconds = Math.Ceiling((double)skill.ReadyIn / welcome.TickRate);
                string wait = seconds > 0 ? $" ({seconds} s)" : "";
                yield return $"{key}: {pack.Skill(skill.Skill) ?? pack.Buttons[control.Button]}{wait}";
            }
        }

        /// <summary>The player's own, and then those of what it drives, whose skills it is not told of.</summary>
        static IEnumerable<ButtonControl> ControlsOf(DrawnUnit self, Picture picture, Description pack)
        {
            IEnumerable<ButtonControl> Of(DrawnUnit unit) => Enumerable.Reverse(Pilot.MovesetsOf(unit, pack))
                .SelectMany(id => pack.Movesets.Where(moveset => moveset.Id == id))
                .SelectMany(moveset => moveset.Controls);

            bool drives = pack.Attachment(self.Unit.Attachment)?.Kind == AttachmentKind.Drive;
            if (!drives || !picture.TryGetUnit(self.Unit.Parent, out DrawnUnit mount)) return Of(self);
            return Of(self).Concat(Of(mount).Select(control => new ButtonControl { Button = control.Button }));
        }
    }
}
