#nullable enable
using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Riposte.Transport
{
    /// <summary>
    /// Does a WebSocket's asynchronous reads and writes on the calling thread, with no Task. Stream's own versions
    /// take turns, so a read that waits would hold up every write to a plain stream from ClientOptions.Dial.
    /// </summary>
    sealed class BlockingStream : Stream
    {
        readonly Stream inner;

        // Mono's SslStream makes tens of kilobytes of garbage for a read of any size, so each takes all that it can.
        readonly byte[] ahead = new byte[16 << 10];
        int start, end;

        public BlockingStream(Stream inner) { this.inner = inner; }

        public override int Read(byte[] buffer, int offset, int count)
        {
            if (start == end)
            {
                end = inner.Read(ahead, 0, ahead.Length);
                start = 0;
            }
            count = Math.Min(count, end - start);
            Buffer.BlockCopy(ahead, start, buffer, offset, count);
            start += count;
            return count;
        }

        public override void Write(byte[] buffer, int offset, int count)
        {
            inner.Write(buffer, offset, count);
            inner.Flush();
        }

        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken token)
        {
            MemoryMarshal.TryGetArray<byte>(buffer, out ArraySegment<byte> bytes);
            return new ValueTask<int>(Read(bytes.Array!, bytes.Offset, bytes.Count));
        }

        public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken token)
        {
            MemoryMarshal.TryGetArray(buffer, out ArraySegment<byte> bytes);
            Write(bytes.Array!, bytes.Offset, bytes.Count);
            return default;
        }

        public override void Flush() { }
        public override Task FlushAsync(CancellationToken token) => Task.CompletedTask;
        public override bool CanRead => true;
        public override bool CanWrite => true;
        public override bool CanSeek => false;
        public override long Length => throw new NotSupportedException();
        public override long Position { get { return Length; } set { Seek(value, SeekOrigin.Begin); } }
        public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();
        public override void SetLength(long value) => throw new NotSupportedException();
    }
}
