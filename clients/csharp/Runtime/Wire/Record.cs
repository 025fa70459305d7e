#nullable enable
using System;

namespace Riposte.Wire
{
    /// <summary>
    /// The values of a unit, a thing or the like, by their layout's slots. A list's slot has its count in the low half,
    /// and in the high half where its elements start in the same store.
    /// </summary>
    struct Record
    {
        public readonly Layout Layout;
        public readonly long[] Values;
        public readonly int Start;

        public Record(Layout layout, long[] values, int start)
        {
            Layout = layout;
            Values = values;
            Start = start;
        }

        public static Record Blank(Layout layout) => new Record(layout, layout.Blank, 0);

        public long this[int slot] => Values[Start + slot];
        public int Count(int slot) => (int)this[slot];

        public Record Element(int slot, int index)
        {
            Layout element = Layout.Element(slot);
            return new Record(element, Values, (int)(this[slot] >> 32) + index * element.Blank.Length);
        }
    }

    /// <summary>Makes records and keeps them, in one array that keeps its room when cleared.</summary>
    sealed class RecordStore
    {
        // Several times what the largest world takes. A record can cost a few bits on the wire, and kilobytes here.
        const int MaxValues = 1 << 21;

        long[] values = new long[1024];
        int count;

        public void Clear() => count = 0;
        public Record At(Layout layout, int start) => new Record(layout, values, start);

        public void ReserveLike(RecordStore other)
        {
            if (values.Length < other.values.Length) Array.Resize(ref values, other.values.Length);
        }

        /// <summary>Adds a copy of a record, advanced by some ticks, and gives where it starts.</summary>
        public int Copy(Record old, long ticks) => Add(old, ticks, 0, null);

        /// <summary>The same, and then it reads the changes to that copy.</summary>
        public int ReadChanges(Record old, long ticks, BitReader bits) => Add(old, ticks, bits.Unsigned(3), bits);

        int Add(Record old, long ticks, long groups, BitReader? bits)
        {
            int start = Extend(old.Layout.Blank.Length);
            Array.Copy(old.Values, old.Start, values, start, old.Layout.Blank.Length);
            foreach (Field clock in old.Layout.Clocks)
            {
                long advanced = old[clock.Slot] + Times(ticks, old[clock.RateSlot]);
                values[start + clock.Slot] = Math.Min(advanced, clock.Most);
            }
            foreach (Field field in old.Layout.Fields)
            {
                bool isSent = bits != null && (groups >> field.Group & 1) != 0 && (!field.IsFlagged || bits.Flag());
                if (field.Code == Code.List)
                {
                    long list = isSent ? ReadList(old, field, bits!) : CopyList(old, field.Slot);
                    values[start + field.Slot] = list;
                }
                else if (isSent) ReadValue(start, field, bits!);
            }
            return start;
        }

        long CopyList(Record old, int slot)
        {
            Record first = old.Element(slot, 0);
            int size = old.Count(slot) * first.Layout.Blank.Length, start = Extend(size);
            Array.Copy(first.Values, first.Start, values, start, size);
            return (long)start << 32 | (uint)old.Count(slot);
        }

        long ReadList(Record old, Field list, BitReader bits)
        {
            Layout element = old.Layout.Element(list.Slot);
            long length = BitReader.Within(bits.Unsigned(list.Order), 0, Math.Min(list.Most, MaxValues), list.Name);
            int width = element.Blank.Length, start = Extend(length * width);
            for (int i = 0; i < length && width > 0; i++)
            {
                Record before = i < old.Count(list.Slot) ? old.Element(list.Slot, i) : Record.Blank(element);
                Array.Copy(before.Values, before.Start, values, start + i * width, width);
                foreach (Field field in element.Fields)
                {
                    if (!field.IsFlagged || bits.Flag()) ReadValue(start + i * width, field, bits);
                }
            }
            return (long)start << 32 | length;
        }

        void ReadValue(int start, Field field, BitReader bits)
        {
            long value = values[start + field.Slot];
            if (field.Code == Code.Value) value = field.Least + bits.Unsigned(field.Order);
            else if (field.Code != Code.Clock) value += bits.Signed(field.Order);
            else if (bits.Flag()) value = Times(bits.Unsigned(2), values[start + field.RateSlot]);
            else value = bits.Unsigned(field.Order);
            if (field.Code == Code.Turn) value = (value % (field.Most + 1) + field.Most + 1) % (field.Most + 1);
            values[start + field.Slot] = BitReader.Within(value, field.Least, field.Most, field.Name);
        }

        int Extend(long size)
        {
            if (count + size > MaxValues) throw new MalformedException("a world is too large");
            int start = count;
            count += (int)size;
            if (count > values.Length) Array.Resize(ref values, Math.Min(2 * count, MaxValues));
            return start;
        }

        // A product that is in any field's range is exact in a double. A greater one stays out of range.
        static long Times(long a, long b) => (long)Math.Max(-1e17, Math.Min((double)a * b, 1e17));
    }
}
