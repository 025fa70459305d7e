using System;
using System.Diagnostics;
using System.IO;
using System.Net.Http;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

/// <summary>The real server, on ports of its own choice.</summary>
sealed class Server : IDisposable
{
    const int Sigterm = 15;

    readonly string data = Path.Combine(Runner.Scratch, Path.GetRandomFileName());
    Process process;
    volatile string log;

    public string Url { get; private set; }

    public static Server Serve(string options = "")
    {
        var server = new Server();
        server.Start($"serve --port 0 --admin-port 0 --data \"{server.data}\" {options}");
        return server;
    }

    public static Server View(string recording)
    {
        var server = new Server();
        server.Start($"replay view \"{Runner.InRepository(recording)}\" --port 0");
        return server;
    }

    public static Process Launch(string program, string arguments) => Process.Start(
        new ProcessStartInfo(program, arguments)
        {
            UseShellExecute = false, RedirectStandardOutput = true, RedirectStandardError = true,
        });

    /// <summary>Runs a program that must succeed, and gives what it printed.</summary>
    public static string Run(string program, string arguments)
    {
        using (Process run = Launch(program, arguments))
        {
            var output = run.StandardOutput.ReadToEndAsync();
            var errors = run.StandardError.ReadToEndAsync();
            if (!run.WaitForExit(Check.PatienceMilliseconds)) run.Kill();
            run.WaitForExit();
            Check.That(run.ExitCode == 0, $"{program} to succeed:\n{output.Result}{errors.Result}");
            return output.Result;
        }
    }

    public string Post(string route, string json)
    {
        using (var web = new HttpClient(new HttpClientHandler { UseProxy = false }))
        {
            string admin = Logged(@"admin.*?(http://[\d.:]+\d)");
            string key = File.ReadAllText(Path.Combine(data, "admin-key")).Trim();
            web.DefaultRequestHeaders.Add("Authorization", "Bearer " + key);
            HttpResponseMessage answer = web.PostAsync(admin + route, new StringContent(json)).Result;
            return answer.EnsureSuccessStatusCode().Content.ReadAsStringAsync().Result;
        }
    }

    public void Stop(bool gently)
    {
        if (gently) kill(process.Id, Sigterm);
        else process.Kill();
        Check.That(process.WaitForExit(Check.PatienceMilliseconds), "the server to stop");
        // Only this form waits for the last lines of its log, which must not mix with the next server's.
        process.WaitForExit();
    }

    public void StartAgain(string options = "", int? port = null) =>
        Start($"serve --port {port ?? new Uri(Url).Port} --admin-port 0 --data \"{data}\" {options}");

    public void Dispose()
    {
        if (!process.HasExited) Stop(false);
    }

    void Start(string arguments)
    {
        log = "";
        process = Launch(Runner.Riposte, arguments);
        process.ErrorDataReceived += (sender, line) => log += line.Data + "\n";
        process.BeginErrorReadLine();
        try
        {
            Url = Logged(@"(wss?://[\d.:]+\d)");
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    string Logged(string pattern)
    {
        Check.Eventually(pattern + " in the log", () => Regex.IsMatch(log, pattern) || process.HasExited);
        Check.That(Regex.IsMatch(log, pattern), $"{pattern} in the log:\n{log}");
        return Regex.Match(log, pattern).Groups[1].Value;
    }

    [DllImport("libc")]
    static extern int kill(int process, int signal);
}
