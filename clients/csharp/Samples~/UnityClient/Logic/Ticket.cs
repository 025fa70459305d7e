#nullable enable
using System;

namespace Riposte.Samples
{
    /// <summary>Where to play, as your backend's answer gives it. With no token, it is the practice match.</summary>
    [Serializable]
    public sealed class Ticket
    {
        public string Address = "ws://127.0.0.1:7777";
        public string Token = "";

        /// <summary>These two are for the practice match. An empty Unit lets the match choose.</summary>
        public string Name = "Unity", Unit = "";

        /// <summary>A copy, with what a launcher has given as `--riposte-address URL --riposte-token TOKEN`.</summary>
        /// <exception cref="ArgumentException">One of the two has no value.</exception>
        public Ticket With(string[] commandLine) => new Ticket
        {
            Address = ValueOf("--riposte-address", commandLine) ?? Address,
            Token = ValueOf("--riposte-token", commandLine) ?? Token, Name = Name, Unit = Unit,
        };

        // What is pasted into an inspector often ends with a line break.
        public Client Connect() =>
            new Client(Address.Trim(), new ClientOptions { Token = Token.Trim(), Name = Name, Unit = Unit });

        static string? ValueOf(string flag, string[] commandLine)
        {
            int at = Array.IndexOf(commandLine, flag) + 1;
            if (at == 0) return null;
            bool hasValue = at < commandLine.Length && !commandLine[at].StartsWith("-", StringComparison.Ordinal);
            return hasValue ? commandLine[at] : throw new ArgumentException($"{flag} needs a value after it.");
        }
    }
}
