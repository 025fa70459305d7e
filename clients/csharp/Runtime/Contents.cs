#nullable enable
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>The descriptions and tables of fields that the server will not send again, by their hashes.</summary>
    sealed class Contents
    {
        public struct Entry
        {
            public Description Description;
            public FieldTable Fields;
        }

        readonly Dictionary<ulong, Entry> held = new Dictionary<ulong, Entry>();

        public void Add(Content content) => held[content.Hash] = new Entry
        {
            Description = Read.Description(content.Description), Fields = new FieldTable(content.Fields.Bytes),
        };

        public Entry Find(ulong hash) =>
            held.TryGetValue(hash, out Entry entry) ? entry : throw new MalformedException("its content has not come");

        /// <summary>A new connection knows only of the one that its Join names.</summary>
        public void KeepOnly(ulong hash)
        {
            bool isHeld = held.TryGetValue(hash, out Entry kept);
            held.Clear();
            if (isHeld) held[hash] = kept;
        }
    }
}
