using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;

/// <summary>Runs every public static method of each class whose name ends in Tests.</summary>
static class Runner
{
    public static string Riposte, Package, Scratch;

    /// <summary>The program that runs these tests.</summary>
#if NET
    public const string Runtime = "dotnet";
#else
    public const string Runtime = "mono";
#endif
    public static bool IsMono => Runtime == "mono";

    public static string InRepository(string path) => Path.Combine(Package, "..", "..", path);

    static int Main(string[] args)
    {
        Riposte = args[0];
        Package = args[1];
        Scratch = args[2];
        int passed = 0, failed = 0;
        var tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static));
        foreach (MethodInfo test in tests)
        {
            string name = test.DeclaringType.Name + "." + test.Name;
            if (!name.Contains(args[3])) continue;
            try
            {
                test.Invoke(null, null);
                Console.WriteLine("ok   " + name);
                passed++;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine("FAIL " + name + "\n" + failure.InnerException);
                failed++;
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }
}

static class Check
{
    // Only a test that is failing waits this long.
    public const int PatienceMilliseconds = 60000;

    public static void That(bool holds, string what)
    {
        if (!holds) throw new Exception("expected: " + what);
    }

    public static void Equal<T>(T actual, T expected) =>
        That(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, but got {actual}");

    public static void Contains(string text, string part) => That(text.Contains(part), $"'{part}' in '{text}'");

    public static void Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T)
        {
            return;
        }
        That(false, typeof(T).Name);
    }

    public static void Eventually(string what, Func<bool> holds)
    {
        for (var clock = Stopwatch.StartNew(); !holds(); Thread.Sleep(4))
            That(clock.ElapsedMilliseconds < PatienceMilliseconds, what);
    }

    public static void PollUntil(this Riposte.Client client, string what, Func<bool> holds) => Eventually(what, () =>
    {
        client.Poll();
        if (holds()) return true;
        That(!client.Session.IsOver, $"{what}, but it is {client.Session.Status}: {client.Session.Reason}");
        return false;
    });
}
