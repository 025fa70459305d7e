#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Riposte
{
    /// <summary>A read-only view of a list that the library reuses. A foreach over it makes no garbage.</summary>
    public struct Slice<T> : IReadOnlyList<T>
    {
        readonly List<T> list;
        readonly int start;

        internal Slice(List<T> list) : this(list, 0, list.Count) { }

        internal Slice(List<T> list, int start, int count)
        {
            this.list = list;
            this.start = start;
            Count = count;
        }

        public int Count { get; }

        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                return list[start + index];
            }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            readonly Slice<T> slice;
            int index;

            internal Enumerator(Slice<T> slice)
            {
                this.slice = slice;
                index = -1;
            }

            public T Current => slice[index];
            object? IEnumerator.Current => Current;
            public bool MoveNext() => ++index < slice.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }

    interface IHasId
    {
        uint Id { get; }
    }

    static class Lists
    {
        // AddRange makes a temporary array on some runtimes.
        public static void Copy<T>(List<T> from, List<T> to)
        {
            to.Clear();
            foreach (T item in from) to.Add(item);
        }

        public static void Reserve<T>(List<T> list, int capacity)
        {
            if (list.Capacity < capacity) list.Capacity = capacity;
        }

        /// <summary>The index of an id in a list sorted by id, or -1.</summary>
        public static int IndexOf<T>(List<T> sorted, uint id) where T : struct, IHasId
        {
            for (int low = 0, high = sorted.Count; low < high;)
            {
                int middle = (low + high) / 2;
                uint found = sorted[middle].Id;
                if (found == id) return middle;
                if (found < id) low = middle + 1;
                else high = middle;
            }
            return -1;
        }

        public static bool TryGet<T>(List<T> sorted, uint id, out T item) where T : struct, IHasId
        {
            int index = IndexOf(sorted, id);
            item = index < 0 ? default : sorted[index];
            return index >= 0;
        }
    }
}
