#nullable enable
using System;

namespace Riposte.Native
{
    static class Libraries
    {
        /// <summary>Whether a call failed because its library is absent, or is not the one for this system.</summary>
        public static bool IsMissing(Exception failure) =>
            failure is DllNotFoundException || failure is EntryPointNotFoundException
            || failure is BadImageFormatException;
    }
}
