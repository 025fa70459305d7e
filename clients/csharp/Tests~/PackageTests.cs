using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

static class PackageTests
{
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
}
