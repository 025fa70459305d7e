#nullable enable
using System;
using System.Threading.Tasks;

namespace Riposte
{
    /// <summary>Chooses where a client dials next.</summary>
    sealed class Route
    {
        // Seconds after which it stops waiting for the game's answer, and tries an address that it knows.
        const double LocateTime = 3;

        readonly Uri first;
        readonly Func<string, Task<string?>>? locate;
        Uri lastGood;
        Task<string?>? asked;
        double askedAt;
        bool isTold = true;
        int tries;

        public Route(Uri first, Func<string, Task<string?>>? locate)
        {
            Url = lastGood = this.first = first;
            this.locate = locate;
        }

        public Uri Url { get; private set; }

        /// <summary>Null unless it is a ws:// or wss:// URL.</summary>
        public static Uri? Parse(string? address) =>
            Uri.TryCreate(address, UriKind.Absolute, out Uri? url) && (url.Scheme is "ws" or "wss") ? url : null;

        public void NoteWelcome()
        {
            lastGood = Url;
            tries = 0;
        }

        /// <summary>With the address that a Goodbye gave, or none. It gives whether it will go there.</summary>
        public bool NoteLoss(string address) => isTold = GoTo(address);

        /// <summary>Sets Url for the next try. It gives false while it waits for the game's answer.</summary>
        public bool Choose(string match, double now)
        {
            if (isTold) return true;
            if (asked == null && locate != null)
            {
                asked = locate(match);
                askedAt = now;
            }
            if (asked != null && !asked.IsCompleted && now - askedAt < LocateTime) return false;
            // A backend that fails or hangs knows nothing.
            string? address = asked?.Status == TaskStatus.RanToCompletion ? asked.Result : null;
            asked = null;
            // The first address may be that of a load balancer, behind which any server can say where the match is.
            if (!GoTo(address)) Url = tries++ % 2 == 0 ? lastGood : first;
            return true;
        }

        // A client that began with TLS sends its token nowhere without.
        bool GoTo(string? address)
        {
            Uri? url = Parse(address);
            if (url == null || (first.Scheme == "wss" && url.Scheme != "wss")) return false;
            Url = url;
            return true;
        }
    }
}
