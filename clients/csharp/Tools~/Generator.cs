using System;
using System.IO;

/// <summary>The arguments are flatc's binary schema, the table of fields, and the folder to write in.</summary>
static class Generator
{
    static int Main(string[] args)
    {
        try
        {
            File.WriteAllText(Path.Combine(args[2], "Generated.cs"), SchemaGenerator.From(args[0]));
            File.WriteAllText(Path.Combine(args[2], "GeneratedFields.cs"), FieldGenerator.From(args[1]));
            return 0;
        }
        catch (FormatException fault)
        {
            Console.Error.WriteLine($"{args[1]}: {fault.Message}");
            return 1;
        }
    }
}
