using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Riposte;
using Riposte.Samples;
using UnityEditor.Animations;
using UnityEngine;

/// <summary>A scene of the stand-in for Unity, with a MatchView and an OrbitCamera, and a player's hands.</summary>
sealed class SampleScene : IDisposable
{
    public readonly MatchView Match = Asset("match").AddComponent<MatchView>();
    public readonly OrbitCamera Orbit = Asset("camera").AddComponent<OrbitCamera>();
    readonly Stopwatch clock = Stopwatch.StartNew();

    public SampleScene()
    {
        GameObject.TestScene.Clear();
        UnityEngine.Debug.TestWarnings.Clear();
        Input.TestAxes.Clear();
        Input.TestDown.Clear();
        Physics.TestWallZ = null;
        Cursor.lockState = CursorLockMode.None;
        Camera.main = Orbit.gameObject.AddComponent<Camera>();
        Camera.main.TestPointed = new Vector3(0, 0, 1);
        Orbit.Match = Match;
    }

    public Session Session => Match.Session;

    /// <summary>The own unit as the server has it.</summary>
    public Unit Told => Session.World.Units.Single(unit => unit.Id == Session.Own.Unit);

    public static GameObject Asset(string name)
    {
        var asset = new GameObject(name);
        GameObject.TestScene.Remove(asset);
        return asset;
    }

    /// <summary>A prefab that has those animations in each layer, and is set up as the sample's README says.</summary>
    public static GameObject Animated(string name, IEnumerable<string> animations, int layers = Unit.Layers)
    {
        var controller = new AnimatorController
        {
            layers = Enumerable.Range(0, layers).Select(layer => new AnimatorControllerLayer
            {
                name = "Layer " + layer,
                stateMachine = new AnimatorStateMachine
                {
                    states = animations.Where(each => each != "").Distinct()
                        .Select(each => new ChildAnimatorState { state = new AnimatorState { name = each } }).ToArray(),
                },
            }).ToArray(),
        };
        foreach (string parameter in new[] { "VelocityX", "VelocityZ", "Speed", "AimPitch" })
            controller.AddParameter(parameter, AnimatorControllerParameterType.Float);
        controller.AddParameter("Grounded", AnimatorControllerParameterType.Bool);
        UnityEditor.Selection.activeObject = controller;
        // A second time, as after a state is added, must add no parameter twice.
        for (int i = 0; i < 2; i++) MotionTimeMenu.SetUp();
        GameObject prefab = Asset(name);
        prefab.AddComponent<Animator>().runtimeAnimatorController = controller;
        return prefab;
    }

    public static IEnumerable<GameObject> Named(string name) => GameObject.TestScene.Where(each => each.name == name);
    public static Animator AnimatorOf(string name) => Named(name).Single().transform.GetComponentInChildren<Animator>();

    public void Enter(Server server, string token = "")
    {
        Match.Ticket = new Ticket { Address = server.Url, Token = token };
        Match.SendMessage("OnEnable");
        Until("a unit", () => Pilot.OwnUnit(Session) != null);
        Frame();
    }

    public void Frame()
    {
        Time.unscaledDeltaTime = (float)clock.Elapsed.TotalSeconds;
        clock.Restart();
        Match.SendMessage("Update");
        Orbit.SendMessage("LateUpdate");
        Input.TestWentDown.Clear();
        Input.TestAxes["Mouse X"] = Input.TestAxes["Mouse Y"] = 0;
    }

    public void Until(string what, Func<bool> holds) => Check.Eventually(what, () =>
    {
        Frame();
        if (holds()) return true;
        Check.That(!Session.IsOver, $"{what}, but it is {Session.Status}: {Session.Reason}");
        return false;
    });

    /// <summary>Down and up again between two frames.</summary>
    public void Tap(KeyCode key)
    {
        Input.TestWentDown.Add(key);
        Frame();
    }

    /// <summary>Moves the mouse by that many degrees.</summary>
    public void Look(double right, double up)
    {
        Cursor.lockState = CursorLockMode.Locked;
        Input.TestAxes["Mouse X"] = (float)right / Orbit.Sensitivity;
        Input.TestAxes["Mouse Y"] = (float)up / Orbit.Sensitivity;
        Frame();
    }

    /// <summary>From the camera.</summary>
    public Vec3 WayTo(Vec3 point)
    {
        Vector3 eye = Orbit.transform.position;
        Vec3 way = point - new Vec3(eye.x, eye.y, eye.z);
        return 1 / way.Length * way;
    }

    public string Hud()
    {
        GUI.TestLabels.Clear();
        Match.SendMessage("OnGUI");
        Check.That(GUI.TestLabels.All(label => !label.IsRich), "text that is not read as markup");
        return GUI.TestLabels[0].Text;
    }

    /// <summary>The key that the HUD gives for a button or a skill.</summary>
    public KeyCode KeyFor(string name) =>
        Enum.Parse<KeyCode>(Hud().Split('\n').Select(line => line.Split(": ")).Single(l => l.Last() == name)[0]);

    public void Dispose() => Match.SendMessage("OnDisable");
}
