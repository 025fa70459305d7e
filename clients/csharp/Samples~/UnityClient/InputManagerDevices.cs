#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>The keys and sticks of the Input Manager. For the Input System, write another IDevices.</summary>
    public sealed class InputManagerDevices : IDevices
    {
        readonly Dictionary<string, KeyCode> codes = new Dictionary<string, KeyCode>();

        public double Right => Input.GetAxisRaw("Horizontal");
        public double Ahead => Input.GetAxisRaw("Vertical");

        public bool HasKey(string key) => CodeOf(key) != KeyCode.None;
        public bool IsDown(string key) => Input.GetKey(CodeOf(key));
        public bool WentDown(string key) => Input.GetKeyDown(CodeOf(key));

        KeyCode CodeOf(string key)
        {
            if (!codes.TryGetValue(key, out KeyCode code))
                codes[key] = code = Enum.TryParse(key, out KeyCode parsed) ? parsed : KeyCode.None;
            return code;
        }
    }
}
