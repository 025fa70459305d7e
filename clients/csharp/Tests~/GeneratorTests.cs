#if NET
using System.IO;
using System.Linq;

/// <summary>These test no runtime, so once is enough.</summary>
static class GeneratorTests
{
    public static void TheGeneratedCodeIsThatOfTheSchemasAndTheFields()
    {
        Server.Run($"{Runner.Package}/Tools~/generate", $"\"{Runner.Scratch}\"");
        foreach (string file in new[] { "Generated.cs", "GeneratedFields.cs" })
        {
            string committed = File.ReadAllText($"{Runner.Package}/Runtime/Wire/{file}");
            Check.That(File.ReadAllText($"{Runner.Scratch}/{file}") == committed, $"a new {file}: run Tools~/generate");
        }
    }

    public static void ANewFieldOrListNeedsNoEditByHand()
    {
        string folder = Directory.CreateDirectory(Runner.Scratch + "/newer").FullName;
        string[] released = File.ReadAllLines(Runner.InRepository("proto/fields.csv"));
        File.WriteAllLines(folder + "/fields.csv", released.Concat(new[]
        {
            "fury_left,unit,11,value,3,1,0,100,0,0", "marks,thing,3,list,0,1,0,9,0,1",
            "marks.is_lit,thing,0,value,0,0,0,1,0,0",
        }));
        File.WriteAllText(
            folder + "/Game.cs",
            "class Game { bool Uses(Riposte.Unit u, Riposte.Thing t) => u.FuryLeft > 0 && t.Marks[0].IsLit; }");
        Server.Run($"{Runner.Package}/Tools~/generate", $"\"{folder}\" \"{folder}/fields.csv\"");
        string runtime = Runner.Package + "/Runtime";
        File.WriteAllText(folder + "/Game.csproj", $@"<Project Sdk='Microsoft.NET.Sdk'>
            <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
            <ItemGroup><Compile Include='{runtime}/**/*.cs' Exclude='{runtime}/Wire/Generated*.cs' /></ItemGroup>
            </Project>");
        // As in a game that has copied Runtime, and has the default settings.
        Server.Run("dotnet", $"build \"{folder}\" --disable-build-servers -warnaserror");
    }
}
#endif
