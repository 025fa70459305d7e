#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Net.WebSockets;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Text;
using System.Threading;

namespace Riposte.Transport
{
    /// <summary>
    /// Opens a stream for the platform's WebSocket, and blocks meanwhile. ClientWebSocket would do so itself, but
    /// Mono's ignores a certificate callback, leaves Nagle's algorithm on, and takes no stream.
    /// </summary>
    static class Dialer
    {
        const int TimeoutMilliseconds = 10000, MaxHeaderBytes = 16 * 1024, BlankLine = 0x0d0a0d0a;
        const string AcceptSuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

        public static Stream Dial(Uri url, RemoteCertificateValidationCallback? checkCertificate, out IPEndPoint? peer)
        {
            bool secure = url.Scheme == "wss";
            var tcp = new TcpClient(url.DnsSafeHost, PortOf(url));
            try
            {
                peer = (IPEndPoint?)tcp.Client.RemoteEndPoint;
                tcp.NoDelay = true;
                tcp.SendTimeout = TimeoutMilliseconds;
                if (!secure) return tcp.GetStream();
                var tls = new SslStream(tcp.GetStream(), false, checkCertificate);
                tcp.ReceiveTimeout = TimeoutMilliseconds;
                // None leaves the choice of versions to the system.
                tls.AuthenticateAsClient(url.DnsSafeHost, null, SslProtocols.None, false);
                // 0 is no limit. Mono refuses -1.
                tcp.ReceiveTimeout = 0;
                return tls;
            }
            catch
            {
                tcp.Close();
                throw;
            }
        }

        /// <summary>Where a URL leads, or null.</summary>
        public static IPEndPoint? Resolve(Uri url)
        {
            try
            {
                IPAddress[] all = Dns.GetHostAddresses(url.DnsSafeHost);
                return all.Length == 0 ? null : new IPEndPoint(all[0], PortOf(url));
            }
            catch (SocketException)
            {
                return null;
            }
        }

        public static WebSocket Upgrade(Stream stream, Uri url)
        {
            string key = Convert.ToBase64String(Guid.NewGuid().ToByteArray());
            byte[] request = Encoding.ASCII.GetBytes(
                $"GET {url.PathAndQuery} HTTP/1.1\r\nHost: {url.Authority}\r\nUpgrade: websocket\r\n" +
                $"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n");
            stream.Write(request, 0, request.Length);

            // A byte at a time, so as to leave the first frame in the stream.
            var answer = new StringBuilder();
            for (int next, lastFour = 0; lastFour != BlankLine; lastFour = lastFour << 8 | next)
            {
                if ((next = stream.ReadByte()) < 0) throw new IOException("the connection closed during the handshake");
                if (answer.Length == MaxHeaderBytes) throw new IOException("the server's header is too long");
                answer.Append((char)next);
            }
            string header = answer.ToString();
            if (!header.StartsWith("HTTP/1.1 101", StringComparison.Ordinal))
                throw new IOException("the server answered " + header.Split('\r')[0]);
            using (var sha1 = SHA1.Create())
            {
                string accept = Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + AcceptSuffix)));
                if (!header.Contains(accept)) throw new IOException("the server did not accept the WebSocket key");
            }
            return WebSocket.CreateFromStream(stream, false, null, Timeout.InfiniteTimeSpan);
        }

        static int PortOf(Uri url) => url.Port >= 0 ? url.Port : url.Scheme == "wss" ? 443 : 80;
    }
}
