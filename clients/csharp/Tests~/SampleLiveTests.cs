using System;
using System.Collections.Generic;
using System.Linq;
using Riposte;
using Riposte.Samples;
using UnityEngine;

/// <summary>The whole Unity sample, in the stand-in for the engine, against the real server.</summary>
static class SampleLiveTests
{
    public static void ATokenSeatsThePlayerWhoseEveryButtonReachesTheServer()
    {
        using Server server = Server.Serve();
        using var scene = new SampleScene();
        scene.Enter(server, server.SeatToken("gunner") + "\n");
        Check.That(scene.Session.Welcome.Match == "m" && Application.runInBackground, "the token's match");
        Check.Equal(SampleScene.Named("gunner").Single().TestChildren.Single().transform.localScale.y, 0.9f);
        scene.Until("the plug-in and UDP", () => scene.Hud().StartsWith("Playing\nPredicted\nOn UDP\nHealth "));

        Description pack = scene.Session.Description;
        List<string> own = Pilot.MovesetsOf(scene.Session.Me(), pack);
        var keys = new KeyBindings(pack, own, Array.Empty<(string, string)>(), new InputManagerDevices());
        Check.That(pack.Buttons.Length > 10, "many buttons");
        for (int button = 0; button < pack.Buttons.Length; button++)
        {
            Input.TestDown.Clear();
            Input.TestDown.Add(Enum.Parse<KeyCode>(keys.KeysOf(button).Single()));
            scene.Until($"only {pack.Buttons[button]} down", () => scene.Told.Held == 1u << button);
        }

        var statuses = new List<string>();
        scene.Match.StatusChanged.AddListener((status, reason) => statuses.Add($"{status}: {reason}"));
        server.Post("/v1/matches/m/kick", "{\"seat\": 1, \"reason\": \"<b>idle\"}");
        scene.Until("the end", () => scene.Session.IsOver);
        Check.Equal((statuses.Single(), scene.Hud()), ("Refused: <b>idle", "Refused: <b>idle"));
        scene.Match.Leave();
        Check.Equal(GameObject.TestScene.Count, 0);
    }

    public static void ThePlayerRunsAsTheCameraFacesAndItsBlendTreeIsToldHowFast()
    {
        using Server server = Server.Serve();
        using var scene = new SampleScene();
        GameObject prefab = SampleScene.Animated("my knight", new[] { "idle" });
        scene.Match.Prefabs.Units = new[] { new Prefabs.ForType { Id = "knight", Prefab = prefab } };
        scene.Enter(server, server.SeatToken());
        Dictionary<string, float> values = SampleScene.AnimatorOf("my knight").TestValues;
        Check.Equal(scene.Orbit.transform.eulerAngles.y, (float)scene.Session.Me().Yaw);
        Vec3 start = scene.Told.Position.Metres;
        scene.Look(90 - scene.Session.Me().Yaw, 40);
        Input.TestAxes["Vertical"] = 1;
        double speed = scene.Session.Own.MoveSpeed / 1e4;
        scene.Until("a run", () => scene.Session.Me().Position.X > start.X + 3
            && Math.Abs(values["VelocityZ"] - speed) < 0.1);
        Check.That(Math.Abs(scene.Told.Position.Metres.Z - start.Z) < 0.05, "a run along x");
        Check.That(Math.Abs(values["VelocityX"]) < 0.1 && Math.Abs(values["Speed"] - speed) < 0.1, "no sidestep");
        Check.That(Math.Abs(values["AimPitch"] - 30) < 1 && values["Grounded"] == 1, "an aim upward, from the ground");
        Input.TestAxes["Vertical"] = 0;
        scene.Until("a stop", () => values["Speed"] < 0.01);
        Check.Equal(Debug.TestWarnings.Count(each => each.EndsWith("of knight has no state run in layer 0.")), 1);

        Physics.TestWallZ = (float)start.Z - 1;
        scene.Look(-90, -30);
        float behind = scene.Orbit.transform.position.z - (float)start.Z;
        Check.That(behind > -0.9 && behind < -0.7, $"a camera just before the wall, not at {behind}");
    }

    public static void TheCrosshairAndTheCursorChooseWhatIsShotAndMarked()
    {
        string flags = $"--content \"{Runner.InRepository("clients/testing/bodies")}\" --mode bodies --arena field";
        using Server server = Server.Serve(flags);
        using var scene = new SampleScene();
        var damage = new List<int>();
        GameObject drakePrefab = SampleScene.Asset("my drake");
        drakePrefab.AddComponent<UnitView>().Damaged.AddListener(damage.Add);
        scene.Match.Prefabs.Units = new[] { new Prefabs.ForType { Id = "drake", Prefab = drakePrefab } };
        scene.Match.Prefabs.Projectiles = new[] { new Prefabs.ForType { Prefab = SampleScene.Asset("cone") } };
        scene.Match.Prefabs.Events = new[] { On(EventKind.Hit, ""), On(EventKind.Effect, "marked") };
        scene.Enter(server);
        Session session = scene.Session;
        var events = new List<MatchEvent>();
        session.EventDue += events.Add;
        Action<string, string> pressFor = (button, name) =>
        {
            scene.Until("rest", () => session.Description.States[scene.Told.Machine(0).State].Id == "idle");
            scene.Tap(scene.KeyFor(button));
            scene.Until($"{name} after {button}", () => SampleScene.Named(name).Any());
        };
        scene.Until("the drake", () => SampleScene.Named("my drake").Any());
        DrawnUnit drake = session.Picture.Units.Single(unit => unit.Position.Z > 7);
        var boxes = new List<PosedHurtbox>();
        Hurtboxes.Pose(session.Description, drake, boxes);
        PosedHurtbox head = boxes.Single(box => session.Description.Part(box.Part) == "head");

        // The camera swings as it turns, so a hand takes a few moves to put the crosshair on the head.
        for (int i = 0; i < 20; i++)
        {
            Vec3 way = scene.WayTo(0.5 * (head.Base + head.Tip));
            Vector3 angles = scene.Orbit.transform.eulerAngles;
            scene.Look(Geometry.YawOf(way) - angles.y, Geometry.PitchOf(way) + angles.x);
        }
        pressFor("shoot", "Hit");
        scene.Until("damage", () => damage.Count > 0);
        MatchEvent hit = events.Single(e => e.Kind == EventKind.Hit);
        Check.Equal((session.Description.Part(hit.From), hit.Amount), ("head", damage.Single()));
        Vector3 spark = SampleScene.Named("Hit").Single().transform.position;
        Check.That(Math.Abs(spark.y - hit.Point.Y) < 0.1, "one spark, at the contact");
        pressFor("mark", "Effect");
        Check.Equal(SampleScene.Named("Effect").Single().transform.position.z, (float)drake.Position.Z);

        scene.Tap(KeyCode.Escape);
        Vec3 down = scene.WayTo(new Vec3(3, 0, 2));
        Camera.main.TestPointed = new Vector3((float)down.X, (float)down.Y, (float)down.Z);
        pressFor("sweep", "cone");
        Vector3 cone = SampleScene.Named("cone").Single().transform.position;
        Check.That(Math.Abs(cone.x - 3) < 0.02 && Math.Abs(cone.z - 2) < 0.02, "a cone at the cursor");
    }

    public static void AFightGivesCuesAndADeathAndALoadoutGivesAnotherPrefab()
    {
        string trial = Runner.InRepository("clients/testing/trial");
        using Server server = Server.Serve($"--content :builtin --content \"{trial}\" --mode trial --arena yard");
        using var scene = new SampleScene();
        var heard = new List<string>();
        GameObject prefab = SampleScene.Asset("other");
        UnitView view = prefab.AddComponent<UnitView>();
        view.Cue.AddListener(heard.Add);
        view.Died.AddListener(() => heard.Add("a death"));
        scene.Match.Prefabs.Units =
            new[] { new Prefabs.ForType { Prefab = prefab }, new Prefabs.ForType { Id = "archer" } };
        scene.Match.Prefabs.Events = new[] { On(EventKind.Cue, "doom_falls") };
        scene.Enter(server);
        scene.Until("two units", () => SampleScene.Named("other").Count() == 2);
        scene.Tap(KeyCode.Mouse0);
        scene.Until("a swing's cue", () => heard.Count > 0);
        Check.That(scene.Session.Description.Cues.Contains(heard[0]), "a cue's name");
        scene.Session.Choose("scout");
        Input.TestAxes["Horizontal"] = 1;
        scene.Until("an archer", () => SampleScene.Named("archer").Any());
        Check.Equal(SampleScene.Named("other").Count(), 1);
        scene.Until("the rule's cue, and a death", () => SampleScene.Named("Cue").Any() && heard.Contains("a death"));
    }

    static Prefabs.ForEvent On(EventKind kind, string id) =>
        new Prefabs.ForEvent { Kind = kind, Id = id, Prefab = SampleScene.Asset(kind.ToString()) };
}
