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
        const int MaxButtons = 32;
        const double FullSpeed = 10000, AimStepsPerDegree = 65536 / 360.0;

        enum Act { Down, Up, EndOfTick }

        struct Change
        {
            public Act Act;
            public uint Button;
        }

        readonly Queue<Change> changes = new Queue<Change>(64);
        InputFrame frame;

        // What is down once every waiting change is made. frame.Held is what the server was last told.
        uint down;
        bool changedThisTick;

        internal Controls() { }

        /// <summary>A direction on the ground in world space. Length 1 is full speed, and more is cut to it.</summary>
        public void Move(double x, double z)
        {
            x = Finite(x);
            z = Finite(z);
            double scale = FullSpeed / Math.Max(1, Math.Sqrt(x * x + z * z));
            frame.MoveX = (short)Math.Round(x * scale);
            frame.MoveZ = (short)Math.Round(z * scale);
        }

        /// <summary>Degrees. Yaw turns from +z toward +x, and pitch is positive upward.</summary>
        public void Aim(double yaw, double pitch)
        {
            frame.AimYaw = (ushort)((int)Math.Round(Finite(yaw) % 360 * AimStepsPerDegree) & 0xffff);
            frame.AimPitch = (short)Math.Round(Math.Max(-90, Math.Min(90, Finite(pitch))) * AimStepsPerDegree);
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

        internal InputFrame TakeFrame(uint viewTick)
        {
            frame.Pressed = 0;
            frame.ViewTick = viewTick;
            while (changes.Count > 0)
            {
                Change change = changes.Peek();
                if (change.Act == Act.Down && (frame.Pressed & change.Button) != 0) break;
                changes.Dequeue();
                if (change.Act == Act.EndOfTick) break;
                if (change.Act == Act.Down) frame.Pressed |= change.Button;
                frame.Held = change.Act == Act.Down ? frame.Held | change.Button : frame.Held & ~change.Button;
            }
            return frame;
        }

        /// <summary>Keeps the changes of different ticks in different frames, however long they wait.</summary>
        internal void EndTick()
        {
            if (changedThisTick) changes.Enqueue(new Change { Act = Act.EndOfTick });
            changedThisTick = false;
        }

        internal void DropChanges()
        {
            changes.Clear();
            changedThisTick = false;
            frame.Held = down;
        }

        void Add(Act act, uint button)
        {
            changes.Enqueue(new Change { Act = act, Button = button });
            changedThisTick = true;
        }

        static uint Bit(int button)
        {
            if (button < 0 || button >= MaxButtons) throw new ArgumentOutOfRangeException(nameof(button));
            return 1u << button;
        }

        static double Finite(double value) => double.IsNaN(value) || double.IsInfinity(value) ? 0 : value;
    }
}
