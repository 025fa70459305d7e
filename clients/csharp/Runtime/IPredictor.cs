#nullable enable
using System;

namespace Riposte
{
    /// <summary>
    /// server/predict/riposte.h in the SDK's own types. It is an interface so that a WebGL build, which would fail to
    /// link the native calls, can leave them out.
    /// </summary>
    interface IPredictor : IDisposable
    {
        /// <summary>The epoch in which it makes the inputs, or 0.</summary>
        uint Epoch { get; }
        string Error { get; }

        /// <summary>It gives false if the message is malformed.</summary>
        bool Receive(ArraySegment<byte> message, double now);

        /// <summary>Whether it made a frame.</summary>
        bool Update(Controls controls, double now);

        /// <summary>The message is empty if there is none, and is good until the next call.</summary>
        ArraySegment<byte> Inputs(double now, bool byStream);

        /// <summary>It gives false, and leaves the picture, if it has nothing to predict.</summary>
        bool Draw(double now, World newest, Welcome welcome, Picture into);

        bool TakeEvent(out PredictedEvent next);
        bool TakeCorrection(out Correction next);
    }
}
