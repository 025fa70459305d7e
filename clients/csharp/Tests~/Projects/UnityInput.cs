#nullable disable
using System.Collections.Generic;

// As much of Unity's input and screen as the sample uses. Members that begin with Test are not Unity's.
namespace UnityEngine
{
    public enum KeyCode
    {
        None, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Alpha0, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9, Keypad7, UpArrow,
        Space, Tab, Escape, Return, Comma, Period, Equals, BackQuote, RightBracket, LeftShift, LeftControl, LeftAlt,
        Mouse0, Mouse1, Mouse2, JoystickButton0,
    }

    public static class Input
    {
        public static readonly Dictionary<string, float> TestAxes = new Dictionary<string, float>();
        public static readonly HashSet<KeyCode> TestDown = new HashSet<KeyCode>();
        public static readonly HashSet<KeyCode> TestWentDown = new HashSet<KeyCode>();
        public static Vector3 mousePosition;

        public static float GetAxisRaw(string axis) => TestAxes.GetValueOrDefault(axis);
        public static bool GetKey(KeyCode key) => TestDown.Contains(key);
        public static bool GetKeyDown(KeyCode key) => TestWentDown.Contains(key);
    }

    public enum CursorLockMode { None, Locked }
    public static class Cursor { public static CursorLockMode lockState; }
    public static class Screen { public static int width = 1280, height = 720; }

    public enum EventType { Repaint }

    public sealed class Event
    {
        public static Event current = new Event();
        public EventType type;
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) { }
    }

    public sealed class GUIStyle
    {
        public bool richText = true;

        public GUIStyle(GUIStyle other) { }
    }

    public sealed class GUISkin { public GUIStyle label; }

    public static class GUI
    {
        public static readonly List<(string Text, bool IsRich)> TestLabels = new List<(string, bool)>();
        public static GUISkin skin = new GUISkin();

        public static void Label(Rect place, string text, GUIStyle style) => TestLabels.Add((text, style.richText));
    }
}
