#nullable enable
#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Runtime.InteropServices;
using Riposte.Udp;

namespace Riposte.Native
{
    /// <summary>The cipher from libsodium, which the server uses too.</summary>
    sealed class SodiumCipher : ICipher
    {
#if RIPOSTE_STATIC_SODIUM && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "libsodium";
#endif

        readonly byte[] key;

        public SodiumCipher(byte[] key) { this.key = (byte[])key.Clone(); }

        public static bool Load(out string reason)
        {
            try
            {
                reason = sodium_init() >= 0 ? "" : "libsodium cannot start";
            }
            catch (Exception failure) when (Libraries.IsMissing(failure))
            {
                reason = "UDP needs libsodium, which cannot be loaded: " + failure.Message;
            }
            return reason == "";
        }

        public void Seal(byte[] nonce, byte[] packet, int headBytes, int textBytes) =>
            crypto_aead_chacha20poly1305_ietf_encrypt(
                ref packet[headBytes], IntPtr.Zero, ref packet[headBytes], (ulong)textBytes,
                ref packet[0], (ulong)headBytes, IntPtr.Zero, ref nonce[0], ref key[0]);

        public bool Open(byte[] nonce, byte[] packet, int headBytes, int textBytes) =>
            crypto_aead_chacha20poly1305_ietf_decrypt(
                ref packet[headBytes], IntPtr.Zero, IntPtr.Zero, ref packet[headBytes],
                (ulong)(textBytes + Ciphers.TagBytes), ref packet[0], (ulong)headBytes, ref nonce[0], ref key[0]) == 0;

        public void Dispose() => Array.Clear(key, 0, key.Length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int sodium_init();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int crypto_aead_chacha20poly1305_ietf_encrypt(
            ref byte sealedText, IntPtr sealedBytes, ref byte text, ulong textBytes, ref byte head, ulong headBytes,
            IntPtr unused, ref byte nonce, ref byte key);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int crypto_aead_chacha20poly1305_ietf_decrypt(
            ref byte text, IntPtr textBytes, IntPtr unused, ref byte sealedText, ulong sealedBytes, ref byte head,
            ulong headBytes, ref byte nonce, ref byte key);
    }
}
#endif
