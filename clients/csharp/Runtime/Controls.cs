#nullable enable
using System;
using System.Collections.Generic;
using Riposte.Wire;

namespace Riposte
{
    /// <summary>
    /// What the player is doing. Set it at any frame rate: changes of buttons wait in order for a tick to carry them.
    /// A button is an index into Description.Buttons.
    /// </summary>
    public sealed class Controls
    {
        const int MaxButtons = 32, StalledTicks = 2;
        const double FullSpeed = 10000, AimStepsPerDegree = 65536 / 360.0;

        // Metres. It is beyond any arena, and its millimetres fit 32 bits.
        const double FurthestPoint = 1e6;

        enum Act { Down, Up, EndOfTick }

        struct Change
        {
            public Act Act;
            public uint Button;
        }

        readonly Queue<Change> changes = new Queue<Change>(64);

        // What is down once every waiting change is made, and what the next frame has gathered so far.
        uint down, pressed;
        bool isUnmarked;
        double framedAt = double.NegativeInfinity;

        internal Controls() { }

        internal double MoveX { get; private set; }
        internal double MoveZ { get; private set; }
        internal double AimYaw { get; private set; }
        internal double AimPitch { get; private set; }
        internal Vec3? Point { get; private set; }
        internal uint Target { get; private set; }

        /// <summary>What is down in the next frame.</summary>
        internal uint Held { get; private set; }

        /// <summary>A direction on the ground in world space. Length 1 is full speed, and more is cut to it.</summary>
        public void Move(double x, double z)
        {
            x = Finite(x);
            z = Finite(z);
            double length = Math.Max(1, Math.Sqrt(x * x + z * z));
            MoveX = x / length;
            MoveZ = z / length;
        }

        /// <summary>Degrees. Yaw turns from +z toward +x, and pitch is positive upward.</summary>
        public void Aim(double yaw, double pitch)
        {
            AimYaw = Finite(yaw) % 360;
            AimPitch = Math.Max(-90, Math.Min(90, Finite(pitch)));
        }

        /// <summary>
        /// The point in the world that is under the cursor, or null; and the id of the unit that the player has chosen,
        /// or 0. Both hold until they are set again. Only a pack whose description UsesCursor reads them.
        /// </summary>
        public void Cursor(Vec3? point, uint target = 0)
        {
            Point = point is Vec3 at ? new Vec3(InReach(at.X), InReach(at.Y), InReach(at.Z)) : point;
            Target = target;
        }

        /// <summary>Puts a button down or lets it up. To repeat what is so already does nothing.</summary>
        public void Hold(int button, bool isDown)
        {
            uint bit = Bit(button);
            if (isDown == ((down & bit) != 0)) return;
            down ^= bit;
            Add(isDown ? Act.Down : Act.Up, bit);
        }

        /// <summary>One press. A second tap of a button within a tick goes on the next.</summary>
        public void Tap(int button)
        {
            uint bit = Bit(button);
            Add(Act.Down, bit);
            if ((down & bit) == 0) Add(Act.Up, bit);
        }

        /// <summary>Makes the changes that can share the next frame, and gives the buttons that they press.</summary>
        internal uint Gather()
        {
            uint before = pressed;
            for (; changes.Count > 0; changes.Dequeue())
            {
                Change change = changes.Peek();
                if (change.Act == Act.EndOfTick || (change.Act == Act.Down && (pressed & change.Button) != 0)) break;
                if (change.Act == Act.Down) pressed |= change.Button;
                Held = change.Act == Act.Down ? Held | change.Button : Held & ~change.Button;
            }
            return pressed & ~before;
        }

        /// <summary>A frame has taken what was gathered.</summary>
        internal void EndFrame(double now)
        {
            pressed = 0;
            framedAt = now;
            if (changes.Count > 0 && changes.Peek().Act == Act.EndOfTick) changes.Dequeue();
            if (changes.Count == 0) isUnmarked = false;
        }

        internal InputFrame TakeFrame(double now)
        {
            Gather();
            Vec3 point = 1000 * Point.GetValueOrDefault();
            var frame = new InputFrame
            {
                Held = Held, Pressed = pressed,
                MoveX = (short)Math.Round(MoveX * FullSpeed), MoveZ = (short)Math.Round(MoveZ * FullSpeed),
                AimYaw = (ushort)((int)Math.Round(AimYaw * AimStepsPerDegree) & 0xffff),
                AimPitch = (short)Math.Round(AimPitch * AimStepsPerDegree),
                Cursor = new InputCursor
                {
                    X = (int)Math.Round(point.X), Y = (int)Math.Round(point.Y), Z = (int)Math.Round(point.Z),
                    HasPoint = Point.HasValue, Unit = Target,
                },
            };
            EndFrame(now);
            return frame;
        }

        /// <summary>
        /// While no frames are made, this keeps the changes of different updates for different frames.
        /// </summary>
        internal void EndUpdate(double now, int tickRate)
        {
            if (!isUnmarked || (now - framedAt) * tickRate < StalledTicks) return;
            changes.Enqueue(new Change { Act = Act.EndOfTick });
            isUnmarked = false;
        }

        internal void DropChanges()
        {
            changes.Clear();
            isUnmarked = false;
            pressed = 0;
            Held = down;
        }

        void Add(Act act, uint button)
        {
            changes.Enqueue(new Change { Act = act, Button = button });
            isUnmarked = true;
        }

        static uint Bit(int button)
        {
            if (button < 0 || button >= MaxButtons) throw new ArgumentOutOfRangeException(nameof(button));
            return 1u << button;
        }

        static double InReach(double metres) => Math.Max(-FurthestPoint, Math.Min(FurthestPoint, Finite(metres)));
        static double Finite(double value) => double.IsNaN(value) || double.IsInfinity(value) ? 0 : value;
    }
}
