#nullable enable
#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Runtime.InteropServices;

namespace Riposte.Native
{
    /// <summary>
    /// server/predict/riposte.h, name for name. Every struct is blittable and goes by reference, so a call neither
    /// copies nor allocates.
    /// </summary>
    static class PredictorApi
    {
        public const uint Abi = 1;

#if RIPOSTE_STATIC_PREDICTOR && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "riposte";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        /// <summary>It is freed by the collector if a game forgets to dispose of its client.</summary>
        public sealed class Handle : SafeHandle
        {
            public Handle(IntPtr predictor) : base(IntPtr.Zero, true) { SetHandle(predictor); }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                riposte_destroy(handle);
                return true;
            }
        }

#pragma warning disable CS0649 // The library writes these fields.
        public struct riposte_controls
        {
            public double move_x, move_z, aim_yaw, aim_pitch;
            public Vec3 point;
            public uint has_point, target, held, pressed;
        }

        public struct riposte_animation
        {
            public double time, rate;
            public uint running, state, entries, skill;
        }

        public struct riposte_unit
        {
            public Vec3 position;
            public double yaw, aim_yaw, aim_pitch, stoop;
            public Animations animations;
            public uint id, type, team, seat;
            public int hp;
            public uint grounded, switches, @lock, weapon, is_own, parent, attachment;
        }

        public struct Animations
        {
            public riposte_animation first, second, third;
        }

        public struct riposte_thing
        {
            public Vec3 position, velocity;
            public double yaw;
            public uint id, key, stage, type, owner, team;
            public int count;
            public uint is_own;
        }

        public struct riposte_own
        {
            public double charge, move_speed;
            public uint unit;
            public int air_jumps, combo, poise, guard_points;
            public uint tick;
        }

        public struct riposte_resource
        {
            public double amount, max;
            public uint resource, unused;
        }

        public struct riposte_skill
        {
            public uint slot, skill;
            public int level, charges, ready_in;
        }

        public struct riposte_item
        {
            public uint item;
            public int count, loaded;
            public uint equipped;
        }

        public struct riposte_cancel_window
        {
            public double opens, closes;
            public uint layer, button, target, is_open;
        }

        public struct riposte_event
        {
            public double amount;
            public Vec3 point, normal;
            public uint id, verdict, tick, kind, unit, other, subject, from, crit, hit_effect, layer, projectile;
            public uint thing, unused;
        }

        public struct riposte_correction
        {
            public double distance;
            public uint tick, was_input_late;
            public FieldName field;
        }

        /// <summary>48 characters, eight to a word.</summary>
        public struct FieldName
        {
            public long a, b, c, d, e, f;
        }
#pragma warning restore CS0649

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_abi();

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr riposte_create();

        [DllImport(Library, CallingConvention = C)]
        public static extern void riposte_destroy(IntPtr predictor);

        [DllImport(Library, CallingConvention = C)]
        public static extern int riposte_receive(Handle predictor, ref byte message, uint size, double now);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_epoch(Handle predictor);

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr riposte_error(Handle predictor);

        [DllImport(Library, CallingConvention = C)]
        public static extern void riposte_tap(Handle predictor, uint buttons);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_update(Handle predictor, ref riposte_controls controls, double now);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_inputs(Handle predictor, double now, uint byStream, ref byte message);

        [DllImport(Library, CallingConvention = C)]
        public static extern double riposte_draw(Handle predictor, double now);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_units(Handle predictor, ref riposte_unit first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_things(Handle predictor, ref riposte_thing first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_own_unit(Handle predictor, ref riposte_own first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_resources(Handle predictor, ref riposte_resource first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_skills(Handle predictor, ref riposte_skill first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_items(Handle predictor, ref riposte_item first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_cancel_windows(Handle predictor, ref riposte_cancel_window first, uint room);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_take_event(Handle predictor, out riposte_event next);

        [DllImport(Library, CallingConvention = C)]
        public static extern uint riposte_take_correction(Handle predictor, out riposte_correction next);
    }
}
#endif
