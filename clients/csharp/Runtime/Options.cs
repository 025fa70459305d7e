#nullable enable
using System;
using System.IO;
using System.Net.Security;
using System.Threading.Tasks;

namespace Riposte
{
    public class JoinOptions
    {
        public string Name = "";

        /// <summary>The id of the unit type to play. Empty: the match chooses.</summary>
        public string Unit = "";

        /// <summary>Empty: the token's match, or with no token the practice match.</summary>
        public string Match = "";
        public string Token = "";

        /// <summary>To watch the practice match. In any other, the token decides.</summary>
        public bool Spectate;

        /// <summary>How long to keep trying to get back in. 0 is not at all.</summary>
        public double PatienceSeconds = 60;

        /// <summary>To predict if the native library is there. Session.WhyNotPredicted says why it does not.</summary>
        public bool Predict = true;

        /// <summary>To use UDP while it works. Session.WhyNotOnUdp says why it does not.</summary>
        public bool Udp = true;
    }

    public sealed class ClientOptions : JoinOptions
    {
        /// <summary>
        /// Asked, with the match's id, before each try at getting back in, unless a server has said where to go. It
        /// gives the URL of the server that now has the match, or null if that is not known yet. It is called inside Poll.
        /// </summary>
        public Func<string, Task<string?>>? Locate;

        /// <summary>Judges a wss:// certificate in place of the system. It runs on a background thread.</summary>
        public RemoteCertificateValidationCallback? CheckCertificate;

        /// <summary>
        /// Opens the stream in place of TCP and TLS, as for a proxy or a console's sockets. It runs on a background
        /// thread. One thread reads the stream while another writes, and disposing of it must end a read.
        /// </summary>
        public Func<Uri, Stream>? Dial;

        /// <summary>Starts each connection in place of the built-in WebSocket, the two above and UDP.</summary>
        public Func<Uri, ITransport>? OpenTransport;
    }
}
