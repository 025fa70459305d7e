#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Riposte.Samples
{
    /// <summary>
    /// Keys for every button of a pack: the game's own choice, or else the pack's `client_keys`, or else a free key
    /// that suits the button's role. They are chosen once, so no key changes its meaning when a weapon changes.
    /// </summary>
    public sealed class KeyBindings
    {
        // Enough for 32 buttons. W, A, S and D move.
        static readonly string[] Spare = (
            "R F Alpha1 Alpha2 Alpha3 Alpha4 Alpha5 G T C X Z V B Alpha6 Alpha7 Alpha8 Alpha9 Alpha0 "
            + "Y U I O P H J K L N M Comma Period").Split(' ');

        static readonly Dictionary<ButtonRole, string[]> Usual = new Dictionary<ButtonRole, string[]>
        {
            [ButtonRole.Attack] = new[] { "Mouse0", "Mouse1" }, [ButtonRole.Guard] = new[] { "E" },
            [ButtonRole.Dodge] = new[] { "Q" }, [ButtonRole.Jump] = new[] { "Space" },
            [ButtonRole.Lock] = new[] { "Tab" },
        };

        // From a browser's KeyboardEvent codes to KeyCodes. The two number a mouse's middle and right the other way.
        static readonly (string Code, string Key)[] Renamed =
        {
            ("Key(.)", "$1"), ("Digit(.)", "Alpha$1"), (@"Numpad(\d|Enter)", "Keypad$1"), ("Arrow(.+)", "$1Arrow"),
            ("(Shift|Control|Alt|Bracket)(Left|Right)", "$2$1"), ("Mouse1", "Mouse2"), ("Mouse2", "Mouse1"),
            ("Equal", "Equals"), ("Enter", "Return"), ("Backquote", "BackQuote"),
        };

        readonly List<string>[] keys;

        /// <param name="pack">Whose buttons they are.</param>
        /// <param name="first">The player's movesets, whose buttons get the best keys.</param>
        /// <param name="chosen">The game's own. A button may have several.</param>
        /// <param name="devices">A key that they lack is passed over.</param>
        public KeyBindings(
            Description pack, ICollection<string> first, IEnumerable<(string Button, string Key)> chosen,
            IDevices devices)
        {
            keys = pack.Buttons.Select(button => new List<string>()).ToArray();
            Moveset[] movesets = pack.Movesets.OrderBy(moveset => !first.Contains(moveset.Id)).ToArray();
            foreach ((string button, string key) in chosen.Where(each => devices.HasKey(each.Key)))
                keys.ElementAtOrDefault(pack.Button(button))?.Add(key);
            var taken = new HashSet<string>(keys.SelectMany(each => each));
            // Two of a pack's buttons may share a key, for different movesets. The game's own choice shares none.
            foreach ((string button, string key) in movesets.SelectMany(moveset => GivenFor(moveset, pack)))
            {
                if (devices.HasKey(key) && !taken.Contains(key)) Offer(pack.Button(button), key);
            }
            taken.UnionWith(keys.SelectMany(each => each));
            IEnumerable<ButtonControl> unnamed = keys.Select((each, button) => new ButtonControl { Button = button });
            foreach (ButtonControl control in movesets.SelectMany(moveset => moveset.Controls).Concat(unnamed))
            {
                if (keys[control.Button].Count > 0) continue;
                string[] usual = Usual.GetValueOrDefault(control.Role) ?? Array.Empty<string>();
                string? free = usual.Concat(Spare).FirstOrDefault(taken.Add);
                if (free != null) Offer(control.Button, free);
            }
        }

        /// <summary>For an index into Description.Buttons.</summary>
        public IReadOnlyList<string> KeysOf(int button) => keys[button];

        public void Press(IDevices devices, Controls controls)
        {
            for (int button = 0; button < keys.Length; button++)
            {
                bool isDown = false, wentDown = false;
                foreach (string key in keys[button])
                {
                    isDown |= devices.IsDown(key);
                    wentDown |= devices.WentDown(key);
                }
                // Within one slow frame, a key can go down and up, or up and down again.
                if (wentDown) controls.Hold(button, false);
                if (wentDown && !isDown) controls.Tap(button);
                controls.Hold(button, isDown);
            }
        }

        void Offer(int button, string key)
        {
            if (button >= 0 && keys[button].Count == 0) keys[button].Add(key);
        }

        static IEnumerable<(string Button, string Key)> GivenFor(Moveset moveset, Description pack) =>
            from row in pack.ClientRows
            where row.TableName == "movesets" && row.Cells.Any(cell => cell.Column == "id" && cell.Text == moveset.Id)
            from cell in row.Cells
            where cell.Column == "client_keys"
            from Match pair in Regex.Matches(cell.Text, @"(\S+)=(\S+)")
            select (pair.Groups[1].Value, KeyOf(pair.Groups[2].Value));

        static string KeyOf(string code)
        {
            foreach ((string pattern, string key) in Renamed)
            {
                Match match = Regex.Match(code, $"^{pattern}$");
                if (match.Success) return match.Result(key);
            }
            return code;
        }
    }
}
