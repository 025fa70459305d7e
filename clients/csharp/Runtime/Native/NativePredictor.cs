#nullable enable
#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Runtime.InteropServices;
using Riposte.Wire;
using static Riposte.Native.PredictorApi;

namespace Riposte.Native
{
    sealed class NativePredictor : IPredictor
    {
        readonly Handle handle;
        readonly PictureReader pictures = new PictureReader();
        readonly byte[] inputs = new byte[InputsWriter.MaxBytes];
        readonly ByteList text = new ByteList(256);
        readonly NameCache texts = new NameCache();

        NativePredictor(Handle handle) { this.handle = handle; }

        /// <summary>If there is none to be had, it gives null and says why.</summary>
        public static IPredictor? Create(out string reason)
        {
            try
            {
                uint abi = riposte_abi();
                reason = $"the riposte library has ABI {abi}, and this SDK needs {Abi}: take both from one release";
                if (abi != Abi) return null;
                var handle = new Handle(riposte_create());
                reason = handle.IsInvalid ? "the riposte library could not make a predictor" : "";
                return handle.IsInvalid ? null : new NativePredictor(handle);
            }
            catch (Exception failure) when (Libraries.IsMissing(failure))
            {
                reason = "prediction needs the riposte library, which cannot be loaded: " + failure.Message;
                return null;
            }
        }

        public uint Epoch => riposte_epoch(handle);

        public string Error
        {
            get
            {
                IntPtr error = riposte_error(handle);
                text.Count = 0;
                for (byte next; (next = Marshal.ReadByte(error, text.Count)) != 0;) text.Add(next, 1);
                return texts.Get(text.All);
            }
        }

        public bool Receive(ArraySegment<byte> message, double now) =>
            riposte_receive(handle, ref message.Array![message.Offset], (uint)message.Count, now) >= 0;

        public bool Update(Controls controls, double now)
        {
            uint pressed = controls.Gather();
            if (pressed != 0) riposte_tap(handle, pressed);
            var present = new riposte_controls
            {
                move_x = controls.MoveX, move_z = controls.MoveZ, aim_yaw = controls.AimYaw,
                aim_pitch = controls.AimPitch, point = controls.Point.GetValueOrDefault(),
                has_point = controls.Point.HasValue ? 1u : 0, target = controls.Target, held = controls.Held,
            };
            if (riposte_update(handle, ref present, now) == 0) return false;
            controls.EndFrame(now);
            return true;
        }

        public ArraySegment<byte> Inputs(double now, bool byStream) =>
            new ArraySegment<byte>(inputs, 0, (int)riposte_inputs(handle, now, byStream ? 1u : 0, ref inputs[0]));

        public bool Draw(double now, World newest, Welcome welcome, Picture into)
        {
            double tick = riposte_draw(handle, now);
            if (tick == 0) return false;
            pictures.Read(handle, tick, newest, welcome, into);
            return true;
        }

        public bool TakeEvent(out PredictedEvent next)
        {
            bool isThere = riposte_take_event(handle, out riposte_event e) != 0;
            next = new PredictedEvent
            {
                Id = e.id, Verdict = (Verdict)e.verdict,
                Event = new MatchEvent
                {
                    Tick = e.tick, Kind = (EventKind)e.kind, Unit = e.unit, Other = e.other, Subject = (int)e.subject,
                    From = (int)e.from, Amount = (long)e.amount, Crit = e.crit != 0, HitEffect = (int)e.hit_effect,
                    Layer = (int)e.layer, Projectile = (int)e.projectile, Thing = e.thing, Point = e.point,
                    Normal = e.normal,
                },
            };
            return isThere;
        }

        public bool TakeCorrection(out Correction next)
        {
            next = default;
            if (riposte_take_correction(handle, out riposte_correction c) == 0) return false;
            next = new Correction
            {
                Tick = c.tick, Distance = c.distance, WasInputLate = c.was_input_late != 0, Field = Text(c.field),
            };
            return true;
        }

        public void Dispose() => handle.Dispose();

        string Text(FieldName name)
        {
            text.Count = 0;
            text.Add(name.a, 8);
            text.Add(name.b, 8);
            text.Add(name.c, 8);
            text.Add(name.d, 8);
            text.Add(name.e, 8);
            text.Add(name.f, 8);
            text.Count = 0;
            while (text.Data[text.Count] != 0) text.Count++;
            return texts.Get(text.All);
        }
    }
}
#endif
