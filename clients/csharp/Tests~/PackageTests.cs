using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Riposte;
using Riposte.Samples;
using UnityEngine;

static class PackageTests
{
    const float ClipSeconds = 2;

    public static void EveryAssetHasAMetaFileWithAGuidOfItsOwn()
    {
        // Unity passes over hidden files, and folders that end in a tilde. It copies a sample's out, with their metas.
        var passedOver = new Regex(@"/\.|^/(DotNet|Tests|Tools)~|^/Samples~(/\w+)?$");
        string[] all = Directory.GetFileSystemEntries(Runner.Package, "*", SearchOption.AllDirectories)
            .Where(path => !passedOver.IsMatch(path.Substring(Runner.Package.Length))).ToArray();
        string[] metas = all.Where(path => path.EndsWith(".meta")).ToArray();
        IEnumerable<string> wanted = all.Except(metas).Select(path => path + ".meta");
        Check.Equal(string.Join(" ", wanted.Except(metas).Concat(metas.Except(wanted))), "");
        var guids = metas.Select(path => Regex.Match(File.ReadAllText(path), "guid: [0-9a-f]{32}\n").Value);
        Check.Equal(guids.Where(guid => guid != "").Distinct().Count(), metas.Length);
    }

    public static void ThePackageHasTheServersVersion()
    {
        string version = Server.Launch(Runner.Riposte, "--version").StandardOutput.ReadToEnd().Trim().Split(' ')[1];
        Check.Contains(File.ReadAllText(Path.Combine(Runner.Package, "package.json")), $"\"version\": \"{version}\"");
    }

    public static void TheSampleKeepsAnAnimatorOnTheServersAnimationTimeAndRate()
    {
        Session session = Golden.Listener();
        List<byte[]> messages = Golden.Messages("abilities");
        UnitView view = UnityEngine.Object.Instantiate(Prefab(Golden.Welcomed("abilities").Description));
        Animator animator = view.GetComponent<Animator>();
        var picture = new Picture();
        var animations = new HashSet<string>();
        session.SnapshotReceived += world =>
        {
            DrawnUnit unit;
            session.Draw(world.Tick - 1.5, picture);
            if (!picture.TryGetUnit(1, out unit)) return;
            string[] before = (string[])animator.States.Clone();
            view.Show(unit, 0.5);
            Check.Equal(view.transform.position.z, (float)unit.Position.Z);
            Check.Equal(view.transform.rotation.eulerAngles.y, (float)unit.Yaw);
            for (int layer = 0; layer < Unit.Layers; layer++)
            {
                LayerPose pose = unit.Pose(layer);
                bool plays = !string.IsNullOrEmpty(pose.Animation);
                if (layer > 0) Check.Equal(animator.Weights[layer], plays ? 1f : 0f);
                if (!plays) continue;
                animations.Add(pose.Animation);
                Check.Equal(animator.States[layer], pose.Animation);
                Check.That(Math.Abs(animator.Floats["Rate" + layer] - 0.5 * pose.Rate * ClipSeconds) < 1e-4, "a rate");
                if (before[layer] != pose.Animation) Check.Equal(animator.Times[layer], (float)pose.Time);
            }
            int played = animator.Plays;
            view.Show(unit, 0.5);
            Check.Equal(animator.Plays, played);
        };
        foreach (byte[] message in messages) session.Receive(message);
        Check.That(animations.Count > 3 && !animator.applyRootMotion, "several animations, and no root motion");
    }

    public static void TheSampleShowsALiveMatchSteersAndSparks()
    {
        Session described = Golden.Welcomed("siege");
        List<GameObject> scene = UnityEngine.Object.Scene;
        scene.Clear();
        using (Server server = Server.Serve())
        {
            var match = new MatchView { Address = server.Url, Prefab = Prefab(described.Description) };
            match.Sparks = new ParticleSystem();
            match.SendMessage("OnEnable");
            Input.Axes["Horizontal"] = -1;
            Check.Eventually("two units, one of which has walked", () =>
            {
                match.SendMessage("Update");
                return scene.Count == 2 && scene[0].transform.position.x < -2;
            });
            Check.Contains(Debug.LastLog, "Playing");
            Check.That(scene.All(unit => unit.GetComponent<Animator>().Plays > 0), "animators that play");
            Input.Axes["Horizontal"] = 0;
            Check.Eventually("sparks from the opponent's blade", () =>
            {
                match.SendMessage("Update");
                return match.Sparks.Emitted > 0;
            });
            Check.That(match.Sparks.transform.position.y > 0, "sparks above the ground");
            match.SendMessage("OnDisable");
        }
    }

    static UnitView Prefab(Description description)
    {
        var prefab = new UnitView();
        prefab.GetComponent<Animator>().runtimeAnimatorController = new RuntimeAnimatorController
        {
            animationClips = description.States.Where(state => state.Animation != "")
                .Select(state => new AnimationClip { name = state.Animation, length = ClipSeconds }).ToArray(),
        };
        return prefab;
    }
}
