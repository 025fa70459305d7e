#nullable enable
#if NET6_0_OR_GREATER
using System;
using System.Security.Cryptography;

namespace Riposte.Udp
{
    /// <summary>The operating system's cipher, through .NET. Mono, and so Unity, has no such class.</summary>
    sealed class DotNetCipher : ICipher
    {
        readonly ChaCha20Poly1305 cipher;

        public DotNetCipher(byte[] key) { cipher = new ChaCha20Poly1305(key); }

        public void Seal(byte[] nonce, byte[] packet, int headBytes, int textBytes)
        {
            Span<byte> text = packet.AsSpan(headBytes, textBytes);
            Span<byte> tag = packet.AsSpan(headBytes + textBytes, Ciphers.TagBytes);
            cipher.Encrypt(nonce, text, text, tag, packet.AsSpan(0, headBytes));
        }

        public bool Open(byte[] nonce, byte[] packet, int headBytes, int textBytes)
        {
            Span<byte> text = packet.AsSpan(headBytes, textBytes);
            Span<byte> tag = packet.AsSpan(headBytes + textBytes, Ciphers.TagBytes);
            try
            {
                cipher.Decrypt(nonce, text, tag, text, packet.AsSpan(0, headBytes));
                return true;
            }
            catch (CryptographicException)
            {
                return false;
            }
        }

        public void Dispose() => cipher.Dispose();
    }
}
#endif
