#nullable enable
using System;

namespace Riposte.Udp
{
    /// <summary>
    /// ChaCha20-Poly1305 with one key. A packet is a head, which is the associated data, then the text, then a tag.
    /// </summary>
    interface ICipher : IDisposable
    {
        /// <summary>Encrypts the text where it is, and writes the tag after it.</summary>
        void Seal(byte[] nonce, byte[] packet, int headBytes, int textBytes);

        /// <summary>Decrypts the text where it is. It gives false if the tag is wrong.</summary>
        bool Open(byte[] nonce, byte[] packet, int headBytes, int textBytes);
    }

    static class Ciphers
    {
        public const int KeyBytes = 32, NonceBytes = 12, TagBytes = 16;

        /// <summary>Finds a library that has the cipher. With none, it gives null and says why.</summary>
        public static Func<byte[], ICipher>? Find(out string reason)
        {
#if UNITY_WEBGL && !UNITY_EDITOR
            reason = "a browser has no UDP";
            return null;
#else
            reason = "";
#if NET6_0_OR_GREATER
            if (System.Security.Cryptography.ChaCha20Poly1305.IsSupported) return key => new DotNetCipher(key);
#endif
            if (Native.SodiumCipher.Load(out reason)) return key => new Native.SodiumCipher(key);
            return null;
#endif
        }
    }
}
