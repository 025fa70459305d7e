using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;
using Riposte.Samples;
using UnityEngine;

/// <summary>The Unity sample's parts, with no server.</summary>
static class SampleTests
{
    const double Fade = 0.12, Frame = 1 / 60.0;

    static Description BuiltIn => Golden.Welcomed("siege").Description;

    public static void ALaunchersFlagsOverrideTheInspectorsTicket()
    {
        var set = new Ticket { Token = "old", Name = "Ada" };
        Ticket given = set.With(new[] { "game", "-batchmode", "--riposte-token", "new" });
        Check.Equal((given.Address, given.Token, given.Name), (set.Address, "new", "Ada"));
        Check.Equal(set.With(new[] { "game", "--riposte-address", "wss://a" }).Address, "wss://a");
        Check.Throws<ArgumentException>(() => set.With(new[] { "--riposte-token", "--riposte-address", "wss://a" }));
    }

    public static void EveryButtonHasAKeyOfItsOwnThatSuitsIt()
    {
        Description pack = BuiltIn;
        Dictionary<string, string> keys = Keys(pack);
        Check.Equal(keys.Values.Distinct().Count(key => key != ""), pack.Buttons.Length);
        string[] usual = { "light", "heavy", "sprint", "guard", "jump", "lock" };
        Check.Equal(string.Join(" ", usual.Select(button => keys[button])), "Mouse0 Mouse1 LeftShift E Space Tab");

        keys = Keys(pack, ("jump", "Mouse0"), ("jump", "JoystickButton0"), ("no_such", "Space"));
        Check.Equal(keys["jump"], "Mouse0 JoystickButton0");
        Check.That(keys["light"] is not ("" or "Mouse0"), "another key for the button whose key was taken");

        keys = Keys(Pack(Enumerable.Range(0, 32).Select(i => "b" + i).ToArray(), ""));
        Check.Equal(keys.Values.Except(new[] { "", "W", "A", "S", "D" }).Count(new InputManagerDevices().HasKey), 32);
    }

    public static void APacksKeysForTheBrowserBecomeUnitys()
    {
        string[] codes =
            "KeyZ Digit7 Numpad7 ArrowUp ControlLeft AltLeft BracketRight Mouse1 Mouse2 Equal Enter Backquote Lang1"
            .Split(' ');
        Description pack = Pack(codes, string.Join(" ", codes.Select(code => $"{code}={code}")) + " no_such=KeyR");
        Check.Equal(
            string.Join(" ", codes.Select(code => Keys(pack)[code])),
            "Z Alpha7 Keypad7 UpArrow LeftControl LeftAlt RightBracket Mouse2 Mouse1 Equals Return BackQuote R");
    }

    public static void EachLayerShowsTheServersAnimationAtTheServersTime()
    {
        using var scene = new SampleScene();
        Description pack = Golden.Welcomed("abilities").Description;
        var prefab = new Prefabs.ForType { Prefab = SampleScene.Animated("any", pack.States.Select(s => s.Animation)) };
        var cast = new Cast(new Prefabs { Units = new[] { prefab } }, Fade);
        Session session = Golden.Listener();
        var picture = new Picture();
        var seen = new HashSet<(int, string)>();
        session.SnapshotReceived += world =>
        {
            session.Draw(world.Tick - 1.5, picture);
            cast.Show(picture, session.Welcome, Frame);
            cast.RemoveDeparted();
            Check.Equal(GameObject.TestScene.Count, picture.Units.Count + picture.Things.Count);
            foreach (DrawnUnit unit in picture.Units)
            {
                var view = (UnitView)cast.Find(unit.Id).View;
                var animator = view.GetComponentInChildren<Animator>();
                Check.Equal(view.transform.position.z, (float)unit.Position.Z);
                Check.That(view.transform.eulerAngles.y == (float)unit.Yaw && !animator.applyRootMotion, "its yaw");
                foreach (int layer in new[] { 0, 1, 2 }.Where(i => !string.IsNullOrEmpty(unit.Pose(i).Animation)))
                {
                    Check.Equal(animator.TestShown(layer), (unit.Pose(layer).Animation, (float)unit.Pose(layer).Time));
                    seen.Add((layer, unit.Pose(layer).Animation));
                }
            }
        };
        foreach (byte[] message in Golden.Messages("abilities")) session.Receive(message);
        Check.That(seen.Count > 5 && seen.Any(each => each.Item1 > 0), "several animations, in several layers");
        Check.Equal(string.Join("\n", UnityEngine.Debug.TestWarnings), "");
    }

    public static void AFadeRunsTheOldStateOnAndEndsBeforeAHitboxOpens()
    {
        var (layer, animator) = Layer(0);
        layer.Show(Pose("run", 0.5), Moves, Frame);
        layer.Show(Pose("cut", 0.2), Moves, Frame);
        Check.Equal(animator.TestValues["Time0_run"], (float)(0.5 + 2 * Frame));
        layer.Show(Pose("cut", 0), Moves, Frame);
        layer.Show(Pose("run", 0), Moves, Frame);
        layer.Show(Pose("cut", 0.35), Moves, Frame);
        Check.Equal(
            string.Join(", ", animator.TestPlayed.Select(each => $"{each.State.name} {1000 * each.Fade:0}")),
            "run 0, cut 50, run 120, cut 0");
        Check.That(!layer.Show(Pose("absent", 0), Moves, Frame), "word of a missing animation");
        Check.Equal(animator.TestShown(0), ("cut", 0.35f));
    }

    public static void AnUpperLayerFadesInAndOutByItsWeight()
    {
        var (layer, animator) = Layer(1);
        var weights = new List<string>();
        foreach (bool runs in new[] { false, true, true, true, false, false })
        {
            layer.Show(runs ? Pose("run", 0) : default, Moves, Fade / 2);
            weights.Add($"{100 * animator.TestWeights[1]:0}");
        }
        Check.Equal(string.Join(" ", weights), "0 50 100 100 50 0");
        Check.Equal(animator.TestPlayed.Single().Fade, 0);
        Check.That(!Layer(2).Layer.Show(Pose("run", 0), Moves, Frame), "word of a missing layer");
    }

    public static void VelocityIsTheSameAtAnyFrameRateAndIgnoresABlink()
    {
        foreach (int rate in new[] { 30, 240 })
        {
            var velocity = new Velocity();
            for (int frame = 0; frame <= rate; frame++)
            {
                double seconds = (double)frame / rate, blink = frame >= rate - 1 ? 8 : 0;
                velocity.Update(new Vec3(3 * seconds + blink, 0, -4 * seconds), seconds);
            }
            Check.That((velocity.Value - new Vec3(3, 0, -4)).Length < 0.001, $"3 and -4 m/s at {rate} frames a second");
        }
    }

    public static void AnEffectPlaysOnceAndGoesIfTheServerTakesItBack()
    {
        using var scene = new SampleScene();
        var pack = new Description { HitEffects = new[] { "slash", "fire" } };
        Func<string, Prefabs.ForEvent> forHit = id =>
            new Prefabs.ForEvent { Kind = EventKind.Hit, Id = id, Prefab = SampleScene.Asset("hit " + id), Seconds = 3 };
        var prefabs = new Prefabs { Events = new[] { forHit("fire"), forHit("") } };
        var reactions = new Reactions(prefabs, new Cast(prefabs, Fade));
        Func<uint, Verdict, string> after = (id, verdict) =>
        {
            var hit = new MatchEvent { Kind = EventKind.Hit, HitEffect = (int)id, Point = new Vec3(0, id, 0) };
            reactions.Take(new PredictedEvent { Id = id, Verdict = verdict, Event = hit });
            if (verdict is Verdict.Confirmed or Verdict.Unforeseen) reactions.Take(hit);
            reactions.Play(pack);
            return string.Join(", ", GameObject.TestScene.Select(each => $"{each.name}@{each.transform.position.y}"));
        };
        Check.Equal(after(1, Verdict.Predicted), "hit @1");
        Check.Equal(after(2, Verdict.Predicted), "hit @1, hit fire@2");
        Check.Equal(after(2, Verdict.Confirmed), "hit @1, hit fire@2");
        Check.Equal(after(1, Verdict.Withdrawn), "hit fire@2");
        Check.Equal(after(3, Verdict.Unforeseen), "hit fire@2, hit @3");
        Check.Equal(GameObject.TestScene[0].TestLifetime, 3);
    }

    /// <summary>The hitbox of `cut` is open from 0.3 to 0.5.</summary>
    static readonly Description Moves = new Description
    {
        States = new[]
        {
            new State { Hitboxes = Array.Empty<Hitbox>() },
            new State { Hitboxes = new[] { new Hitbox { Opens = 0.3f, Closes = 0.5f } } },
        },
    };

    static LayerPose Pose(string animation, double time) => new LayerPose
    {
        Running = true, Animation = animation, State = animation == "cut" ? 1 : 0, Time = time, Rate = 2,
    };

    static (LayerAnimation Layer, Animator Animator) Layer(int index)
    {
        SampleScene.Animated("two layers", new[] { "run", "cut" }, 2).TryGetComponent(out Animator animator);
        return (new LayerAnimation(new MotionTimeAnimator(animator), index, Fade), animator);
    }

    static Dictionary<string, string> Keys(Description pack, params (string, string)[] chosen)
    {
        var keys = new KeyBindings(pack, new[] { "sword" }, chosen, new InputManagerDevices());
        return pack.Buttons.ToDictionary(name => name, name => string.Join(" ", keys.KeysOf(pack.Button(name))));
    }

    static Description Pack(string[] buttons, string keys)
    {
        Cell[] cells = { new Cell { Column = "id", Text = "m" }, new Cell { Column = "client_keys", Text = keys } };
        return new Description
        {
            Buttons = buttons, Movesets = new[] { new Moveset { Id = "m", Controls = Array.Empty<ButtonControl>() } },
            ClientRows = new[] { new ClientRow { TableName = "movesets", Cells = cells } },
        };
    }
}
