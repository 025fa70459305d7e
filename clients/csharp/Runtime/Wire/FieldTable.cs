#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Riposte.Wire
{
    enum Code { Change, Turn, Value, Clock, List }

    /// <summary>A row of the server's table of fields.</summary>
    sealed class Field
    {
        public string Name = "";
        public int Group, Order;
        public Code Code;
        public bool IsFlagged;
        public long Least, Most, Initial;

        /// <summary>Where a record keeps it, and for a clock where it keeps the rate.</summary>
        public int Slot, RateSlot;

        /// <summary>Of a list.</summary>
        public readonly List<Field> ElementFields = new List<Field>();
    }

    /// <summary>A field of proto/fields.csv, as this release knows it. Only a list has elements.</summary>
    sealed class KnownField
    {
        public readonly string Name;
        public readonly long Initial;
        public readonly KnownField[]? Elements;

        public KnownField(string name, long initial, KnownField[]? elements = null)
        {
            Name = name;
            Initial = initial;
            Elements = elements;
        }
    }

    /// <summary>
    /// How one sort of record is kept. The known fields have the first slots, in their own order and whether or not
    /// the server has them, so the generated code reads them by constants. The server's other fields follow.
    /// </summary>
    sealed class Layout
    {
        /// <summary>The server's, in its order.</summary>
        public readonly Field[] Fields, Clocks;

        /// <summary>By slot.</summary>
        public readonly long[] Blank;
        readonly Layout?[] elements;

        public Layout(KnownField[] known, List<Field> sent)
        {
            var blank = new List<long>();
            var elements = new List<Layout?>();
            foreach (KnownField field in known)
            {
                blank.Add(field.Initial);
                elements.Add(field.Elements == null ? null : new Layout(field.Elements, new List<Field>()));
            }
            foreach (Field field in sent)
            {
                bool isList = field.Code == Code.List;
                field.Slot = Array.FindIndex(known, k => k.Name == field.Name && isList == (k.Elements != null));
                KnownField[] knownElements =
                    (field.Slot < 0 ? null : known[field.Slot].Elements) ?? Array.Empty<KnownField>();
                if (field.Slot < 0)
                {
                    field.Slot = blank.Count;
                    blank.Add(0);
                    elements.Add(null);
                }
                blank[field.Slot] = isList ? 0 : field.Initial;
                if (isList) elements[field.Slot] = new Layout(knownElements, field.ElementFields);
            }
            for (int i = 1; i < sent.Count; i++) sent[i].RateSlot = sent[i - 1].Slot;
            Fields = sent.ToArray();
            Clocks = Array.FindAll(Fields, field => field.Code == Code.Clock);
            Blank = blank.ToArray();
            this.elements = elements.ToArray();
        }

        /// <summary>The layout of the elements of the list in that slot.</summary>
        public Layout Element(int slot) => elements[slot] ?? throw new ArgumentException("It is no list.", nameof(slot));
    }

    /// <summary>Content.fields, as docs/reference/packed.md, "The table of fields", has it.</summary>
    sealed class FieldTable
    {
        const int MaxFields = 1024, MaxGroup = 31, MaxOrder = 40;

        public readonly Layout Unit, Thing, Scoreboard, Own, Event;

        public FieldTable(ArraySegment<byte> packed)
        {
            var records = new List<Field>[5];
            for (int i = 0; i < records.Length; i++) records[i] = new List<Field>();
            var bits = new BitReader();
            bits.Open(packed, 0);
            for (int left = bits.AtMost(6, MaxFields, "the count of fields"); left > 0; left--)
            {
                Field field = ReadField(bits, out long record, out long width);
                for (long i = field.Code == Code.List ? width : 0; i > 0; i--)
                {
                    if (--left == 0) throw Fault(field, "is wider than the table");
                    field.ElementFields.Add(ReadField(bits, out long unusedRecord, out long unusedWidth));
                }
                if (record < records.Length) Add(records[record], field);
            }
            Unit = new Layout(Known.Unit, records[0]);
            Thing = new Layout(Known.Thing, records[1]);
            Scoreboard = new Layout(Known.Scoreboard, records[2]);
            Own = new Layout(Known.Own, records[3]);
            Event = new Layout(Known.Event, records[4]);
        }

        static Field ReadField(BitReader bits, out long record, out long width)
        {
            var field = new Field { Name = Encoding.UTF8.GetString(bits.Text().AsSpan()) };
            record = bits.Unsigned(1);
            field.Group = bits.AtMost(2, MaxGroup, "a field's group");
            field.Code = (Code)bits.AtMost(1, int.MaxValue, "a field's code");
            field.Order = bits.AtMost(2, MaxOrder, "a field's order");
            field.IsFlagged = bits.Flag();
            field.Least = bits.Signed(0);
            field.Most = bits.Signed(0);
            field.Initial = bits.Signed(0);
            width = bits.Unsigned(0);
            return field;
        }

        static void Add(List<Field> record, Field field)
        {
            Field? last = record.Count == 0 ? null : record[record.Count - 1];
            if (field.Group < last?.Group) throw Fault(field, "is in a lower group than the one before it");
            if (field.Code == Code.Clock && (last == null || last.Code == Code.List))
                throw Fault(field, "is a clock with no rate");
            Check(field);
            foreach (Field element in field.ElementFields)
            {
                if (element.Code >= Code.Clock) throw Fault(element, "cannot be in a list");
                Check(element);
            }
            record.Add(field);
        }

        static void Check(Field field)
        {
            if (field.Code > Code.List) throw Fault(field, "has an unknown code");
            if (field.Least > field.Most || (field.Code == Code.Turn && field.Most < 0))
                throw Fault(field, "has no range");
        }

        static MalformedException Fault(Field field, string what) =>
            new MalformedException($"the field {field.Name} {what}");
    }
}
