using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Riposte;

/// <summary>The native libraries: when they are absent or wrong, and that their memory is freed.</summary>
static class NativeTests
{
    public static void WithNeitherLibraryItPlaysThinAndSaysWhy()
    {
        string said = PlayWith("absent.so");
        Check.Contains(said, "prediction needs the riposte library");
    }

    public static void ALibraryOfAnotherAbiOrWithOtherFunctionsIsNotUsed()
    {
        string other = Runner.Scratch + "/other";
        File.WriteAllText(other + ".c", "unsigned riposte_abi(void) { return 99; }\n");
        Server.Run("cc", $"-shared -o \"{other}.so\" \"{other}.c\"");
        string said = PlayWith(other + ".so");
        Check.Contains(said, "the riposte library has ABI 99");
    }

    public static void TheEndOfASessionFreesItsPredictor()
    {
        List<Client> clients = Enumerable.Range(0, 100).Select(i => new Client("ws://127.0.0.1")).ToList();
        clients[0].Dispose();
        long before = mallinfo2().InUse;
        clients.ForEach(client => client.Dispose());
        long freed = before - mallinfo2().InUse;
        Check.That(freed >= 99 * 100, $"100 bytes or more from each client, not {freed} from all");
        Check.Equal(clients[0].Session.WhyNotPredicted, "the session is over");
    }

    public static void EveryStructHasTheHeadersFieldsAtItsOffsets()
    {
        string header = File.ReadAllText(Runner.InRepository("server/predict/riposte.h"));
        Type api = typeof(Client).Assembly.GetType("Riposte.Native.PredictorApi", true);
        var checks = new List<string> { header, "#include <stddef.h>" };
        checks.Add($"_Static_assert(RIPOSTE_ABI == {api.GetField("Abi").GetValue(null)}, \"ABI\");");
        foreach (Match found in Regex.Matches(header, @"typedef struct (\w+) \{"))
        {
            Type type = api.GetNestedType(found.Groups[1].Value);
            checks.Add($"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"{type.Name}\");");
            checks.AddRange(type.GetFields(BindingFlags.Instance | BindingFlags.Public).Select(field =>
                $"_Static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}, \"\");"));
        }
        Check.That(checks.Count > 50, "structs in the header");
        File.WriteAllLines(Runner.Scratch + "/layout.c", checks);
        Server.Run("cc", $"-fsyntax-only \"{Runner.Scratch}/layout.c\"");
    }

    /// <summary>Gives what the README's example prints with that file in both libraries' places.</summary>
    static string PlayWith(string library)
    {
        string folder = Directory.CreateDirectory(Path.Combine(Runner.Scratch, Path.GetRandomFileName())).FullName;
        foreach (string file in new[] { "/Example.dll", "/Riposte.Client.dll" })
            File.Copy(Runner.Scratch + file, folder + file);
        if (File.Exists(library)) File.Copy(library, folder + "/libriposte.so");
        if (!Runner.IsMono)
            File.Copy(Runner.Scratch + "/Tests.runtimeconfig.json", folder + "/Example.runtimeconfig.json");
        File.WriteAllText(
            folder + "/Riposte.Client.dll.config",
            $"<configuration><dllmap dll=\"libsodium\" target=\"{library}\"/></configuration>");
        using (Server server = Server.Serve())
        {
            string said = Server.Run(Runner.Runtime, $"\"{folder}/Example.dll\" {server.Url}");
            Check.Contains(said, "Hit unit ");
            // .NET has the cipher itself.
            Check.Equal(said.Contains("Not on UDP: UDP needs libsodium"), Runner.IsMono);
            return said;
        }
    }

    [StructLayout(LayoutKind.Explicit, Size = 80)]
    struct HeapFigures
    {
        [FieldOffset(56)] public long InUse;
    }

    [DllImport("libc")]
    static extern HeapFigures mallinfo2();
}
