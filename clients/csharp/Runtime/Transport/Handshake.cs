using System;
using System.IO;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Security.Cryptography;
using System.Text;

namespace Riposte.Transport
{
    /// <summary>Opens a WebSocket: TCP, then TLS for wss://, then the upgrade of RFC 6455. All of it blocks.</summary>
    static class Handshake
    {
        const int TimeoutMilliseconds = 10000, MaxHeaderBytes = 16 * 1024;
        const string AcceptSuffix = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

        public static Stream Dial(Uri url, RemoteCertificateValidationCallback checkCertificate)
        {
            bool secure = url.Scheme == "wss";
            var tcp = new TcpClient(url.DnsSafeHost, url.Port >= 0 ? url.Port : secure ? 443 : 80);
            try
            {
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

        public static void Upgrade(Stream stream, Uri url)
        {
            var nonce = new byte[16];
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(nonce);
            string key = Convert.ToBase64String(nonce);
            byte[] request = Encoding.ASCII.GetBytes(
                $"GET {url.PathAndQuery} HTTP/1.1\r\nHost: {url.Authority}\r\nUpgrade: websocket\r\n" +
                $"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n");
            stream.Write(request, 0, request.Length);
            stream.Flush();

            string[] lines = ReadHeader(stream).Split(new[] { "\r\n" }, StringSplitOptions.None);
            if (!lines[0].StartsWith("HTTP/1.1 101", StringComparison.Ordinal))
                throw new IOException("the server answered " + lines[0]);
            if (Field(lines, "Sec-WebSocket-Accept:") != Accept(key))
                throw new IOException("the server did not accept the WebSocket key");
        }

        // A byte at a time, so as to leave the first frame in the stream.
        static string ReadHeader(Stream stream)
        {
            const uint BlankLine = 0x0d0a0d0a;
            var header = new StringBuilder();
            for (uint lastFour = 0; lastFour != BlankLine;)
            {
                int next = stream.ReadByte();
                if (next < 0) throw new IOException("the connection closed during the handshake");
                if (header.Length == MaxHeaderBytes) throw new IOException("the server's header is too long");
                header.Append((char)next);
                lastFour = lastFour << 8 | (uint)next;
            }
            return header.ToString();
        }

        static string Field(string[] lines, string name) =>
            Array.Find(lines, line => line.StartsWith(name, StringComparison.OrdinalIgnoreCase))
                ?.Substring(name.Length).Trim();

        static string Accept(string key)
        {
            using (var sha1 = SHA1.Create())
                return Convert.ToBase64String(sha1.ComputeHash(Encoding.ASCII.GetBytes(key + AcceptSuffix)));
        }
    }
}
