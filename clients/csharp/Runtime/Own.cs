#nullable enable
namespace Riposte
{
    /// <summary>
    /// What only a unit's own player is told, in the whole numbers of docs/reference/protocol.md, "The visible world".
    /// It is reused: copy what must outlast the next Poll.
    /// </summary>
    public sealed partial class Own
    {
    }
}
