using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

/// <summary>
/// Writes a member for each row of proto/fields.csv, and the code that fills it from a Record. A member's name comes
/// from the field's, and its type from the field's range, unless a table here says otherwise.
/// </summary>
static class FieldGenerator
{
    sealed class Row
    {
        public string Name, Record;
        public long Least, Most, Initial;

        /// <summary>Only a list has any.</summary>
        public List<Row> Elements;

        public string Word => Name.Split('.').Last();
    }

    // A record, the C# type that shows it, and that type's members which are not in the table.
    static readonly (string Record, string Sort, string Type, string Others)[] Owners =
    {
        ("unit", "struct", "Unit", "public uint Id { get; internal set; }|public string Name;"),
        ("thing", "struct", "Thing", "public uint Id { get; internal set; }"),
        ("scoreboard", "class", "World", "internal readonly WorldElements Elements = new WorldElements();"),
        ("own", "class", "Own", "internal readonly OwnElements Elements = new OwnElements();"),
        ("event", "struct", "MatchEvent", "public uint Tick;"),
    };

    static readonly Dictionary<string, string> ElementTypes = new Dictionary<string, string>
    {
        ["unit.effects"] = "ActiveEffect", ["scoreboard.scores"] = "Score", ["scoreboard.figures"] = "Figures",
        ["own.resources"] = "OwnResource", ["own.skills"] = "OwnSkill", ["own.items"] = "OwnItem",
        ["unit.more_tags"] = "MoreTag", ["unit.variables"] = "UnitVariable", ["own.variables"] = "OwnVariable",
        ["scoreboard.variables"] = "BoardVariable", ["scoreboard.timers"] = "RunningTimer",
        ["unit.part_damage"] = "DamagedPart",
    };

    // By the last word of a field's name. C# indexes its arrays by int.
    static readonly Dictionary<string, string> Types = new Dictionary<string, string>
    {
        ["int"] = "type state skill weapon effect resource slot item subject from hit_effect projectile "
            + "tag variable timer loadout next_loadout attachment part",
        ["long"] = "hp_bonus shield points kills deaths hits guards",
        ["ulong"] = "switches", ["byte"] = "entries", ["ThingStage"] = "stage", ["Phase"] = "phase",
        ["EventKind"] = "kind",
    };

    // Fields that are a part of a member, or that differ from it. The last is the statement, with @ for the value.
    static readonly (string Pattern, string Type, string Member, string Fill)[] Composed =
    {
        (@"unit\.([xyz])", "GridVec3", "Position", "Position.{axis} = (int)@"),
        (@"unit\.tags\[0\]", "ulong", "Tags", "Tags |= (uint)@"),
        (@"unit\.tags\[1\]", "ulong", "Tags", "Tags |= (ulong)@ << 32"),
        (@"thing\.position\[([012])\]", "GridVec3", "Position", "Position.{axis} = (int)@"),
        (@"thing\.velocity\[([012])\]", "GridVec3", "Velocity", "Velocity.{axis} = (int)@"),
        (@"scoreboard\.ends", "uint", "PhaseEnds", "PhaseEnds = (uint)@"),
        (@"scoreboard\.winner", "int", "Winner", "Winner = (int)@ - 1"),
        (@"event\.point\[([012])\]", "Vec3", "Point", "Point.{axis} = 0.001 * @"),
        (@"event\.normal\[([012])\]", "Vec3", "Normal", "Normal.{axis} = 0.001 * @"),
    };

    static readonly Regex OfMachine = new Regex(@"^machines\[([012])\]\.");
    static readonly List<string> lines = new List<string>();

    static int Main(string[] args)
    {
        try
        {
            Write(Read(args[0]));
            File.WriteAllText(args[1], string.Join("\n", lines) + "\n");
            return 0;
        }
        catch (FormatException fault)
        {
            Console.Error.WriteLine($"{args[0]}: {fault.Message}");
            return 1;
        }
    }

    static List<Row> Read(string path)
    {
        string[][] table = File.ReadAllLines(path).Where(line => line != "").Select(line => line.Split(',')).ToArray();
        var rows = new List<Row>();
        long elementsLeft = 0;
        foreach (string[] cells in table.Skip(1))
        {
            Func<string, string> cell = column => cells.ElementAtOrDefault(Array.IndexOf(table[0], column))
                ?? throw new FormatException($"the row {cells[0]} has no {column}");
            var row = new Row
            {
                Name = cell("name"), Record = cell("record"), Least = long.Parse(cell("least")),
                Most = long.Parse(cell("most")), Initial = long.Parse(cell("initial")),
                Elements = cell("code") == "list" ? new List<Row>() : null,
            };
            if (row.Record == "event" && row.Elements != null)
                throw new FormatException($"{row.Name} is a list in an event, which a game could not keep by value");
            (elementsLeft-- > 0 ? rows.Last().Elements : rows).Add(row);
            if (row.Elements != null) elementsLeft = long.Parse(cell("width"));
        }
        return rows;
    }

    static void Write(List<Row> all)
    {
        Func<string, List<Row>> of = record => all.FindAll(row => row.Record == record);
        lines.Add("// <auto-generated> Tools~/generate writes this from proto/fields.csv. </auto-generated>");
        lines.Add("// docs/reference/protocol.md says what each field means.");
        lines.Add("using System.Collections.Generic;\nusing Riposte.Wire;\n\nnamespace Riposte\n{");
        foreach (var owner in Owners) WriteOwner(owner.Sort, owner.Type, owner.Others, of(owner.Record));
        Open("public struct Machine");
        foreach (Row row in of("unit").Where(row => row.Name.StartsWith("machines[0].")))
            lines.Add($"        public {TypeOf(row)} {Pascal(row.Word)};");
        Close();
        foreach (Row list in all.Where(row => row.Elements != null)) WriteElement(list);
        lines[lines.Count - 1] = "}\n\nnamespace Riposte.Wire\n{";
        foreach (var owner in Owners.Where(owner => owner.Record != "event")) WriteLists(owner.Type, of(owner.Record));
        Open("static class Known");
        foreach (var owner in Owners)
        {
            lines.Add($"        public static readonly KnownField[] {Pascal(owner.Record)} =\n        {{");
            foreach (Row row in of(owner.Record)) WriteKnown("            ", row);
            lines.Add("        };");
        }
        lines.Add("    }\n}");
    }

    static void WriteOwner(string sort, string type, string others, List<Row> rows)
    {
        bool isClass = sort == "class";
        var members = others.Split('|').ToList();
        var fills = new List<string>();
        for (int slot = 0; slot < rows.Count; slot++)
        {
            if (rows[slot].Elements != null) AddList(rows[slot], slot, isClass, members, fills);
            else AddValue(rows[slot], slot, isClass ? " { get; internal set; }" : ";", members, fills);
        }
        Open($"public partial {sort} {type}");
        lines.AddRange(members.Distinct().Select(member => "        " + member));
        string elements = isClass || type == "MatchEvent" ? "" : $", {type}Elements elements";
        lines.Add($"\n        internal void Fill(Record r{elements})\n        {{");
        if (isClass) lines.Add("            Elements.Clear();");
        lines.AddRange(fills.Select(fill => $"            {fill};"));
        lines.Add("        }");
        Close();
    }

    static void AddValue(Row row, int slot, string tail, List<string> members, List<string> fills)
    {
        foreach (var rule in Composed)
        {
            Match match = Regex.Match($"{row.Record}.{row.Name}", $"^{rule.Pattern}$");
            if (!match.Success) continue;
            string axis = "XYZXYZ"["xyz012".IndexOf(match.Groups[1].Value, StringComparison.Ordinal)].ToString();
            members.Add($"public {rule.Type} {rule.Member}{tail}");
            fills.Add(rule.Fill.Replace("{axis}", axis).Replace("@", $"r[{slot}]"));
            return;
        }
        Match machine = OfMachine.Match(row.Name);
        string member = machine.Success ? "Machine" + machine.Groups[1] : Pascal(row.Name);
        members.Add(machine.Success ? $"internal Machine {member};" : $"public {TypeOf(row)} {member}{tail}");
        fills.Add($"{member}{(machine.Success ? "." + Pascal(row.Word) : "")} = {ValueOf(row, slot)}");
    }

    // A class has its own lists. A struct has a slice of its world's.
    static void AddList(Row list, int slot, bool isClass, List<string> members, List<string> fills)
    {
        string name = Pascal(list.Name), element = ElementType(list), slice = $"Slice<{element}>";
        string all = (isClass ? "Elements." : "elements.") + name;
        members.Add($"public {slice} {name}{(isClass ? $" => new {slice}({all})" : "")};");
        if (!isClass) fills.Add($"{name} = new {slice}({all}, {all}.Count, r.Count({slot}))");
        fills.Add($"for (int i = 0; i < r.Count({slot}); i++) {all}.Add(new {element}(r.Element({slot}, i)))");
    }

    static void WriteElement(Row list)
    {
        Open($"public struct {ElementType(list)}");
        foreach (Row row in list.Elements) lines.Add($"        public {TypeOf(row)} {Pascal(row.Word)};");
        lines.Add($"\n        internal {ElementType(list)}(Record r)\n        {{");
        lines.AddRange(list.Elements.Select((row, slot) => $"            {Pascal(row.Word)} = {ValueOf(row, slot)};"));
        lines.Add("        }");
        Close();
    }

    static void WriteLists(string owner, List<Row> rows)
    {
        var lists = rows.Where(row => row.Elements != null)
            .Select(row => new { Name = Pascal(row.Name), Type = ElementType(row) }).ToList();
        Open($"sealed class {owner}Elements");
        foreach (var list in lists)
            lines.Add($"        public readonly List<{list.Type}> {list.Name} = new List<{list.Type}>(16);");
        lines.Add("        public void Clear()\n        {");
        foreach (var list in lists) lines.Add($"            {list.Name}.Clear();");
        lines.Add($"        }}\n        public void ReserveLike({owner}Elements other)\n        {{");
        foreach (var list in lists) lines.Add($"            Lists.Reserve({list.Name}, other.{list.Name}.Capacity);");
        lines.Add("        }");
        Close();
    }

    static void WriteKnown(string indent, Row row)
    {
        string start = $"{indent}new KnownField(\"{row.Name}\", {row.Initial}";
        lines.Add(start + (row.Elements == null ? ")," : $", new KnownField[]\n{indent}{{"));
        if (row.Elements == null) return;
        foreach (Row element in row.Elements) WriteKnown(indent + "    ", element);
        lines.Add(indent + "}),");
    }

    static string TypeOf(Row row)
    {
        string named = Types.Keys.FirstOrDefault(type => Types[type].Split(' ').Contains(row.Word));
        if (named != null) return named;
        if (row.Least == 0 && row.Most == 1) return "bool";
        if (row.Least >= int.MinValue && row.Most <= int.MaxValue) return "int";
        return row.Least >= 0 && row.Most <= uint.MaxValue ? "uint" : "long";
    }

    static string ValueOf(Row row, int slot) =>
        TypeOf(row) == "bool" ? $"r[{slot}] != 0" : TypeOf(row) == "long" ? $"r[{slot}]" : $"({TypeOf(row)})r[{slot}]";

    static string ElementType(Row list) =>
        ElementTypes.GetValueOrDefault($"{list.Record}.{list.Name}", Pascal($"{list.Record}_{list.Name}_element"));

    static string Pascal(string name) =>
        Regex.Replace(name, @"(?:^|[_.\[\]]+)(.?)", match => match.Groups[1].Value.ToUpperInvariant());

    static void Open(string heading) => lines.Add($"    {heading}\n    {{");
    static void Close() => lines.AddRange(new[] { "    }", "" });
}
