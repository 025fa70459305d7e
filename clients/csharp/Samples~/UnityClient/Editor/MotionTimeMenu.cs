#nullable enable
using System;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace Riposte.Samples
{
    /// <summary>Gives each state of the selected controller the parameter that MotionTimeAnimator sets.</summary>
    public static class MotionTimeMenu
    {
        const string Item = "Assets/Riposte/Set Up Motion Times";

        [MenuItem(Item, true)]
        public static bool CanSetUp() => Selection.activeObject is AnimatorController;

        [MenuItem(Item)]
        public static void SetUp()
        {
            if (Selection.activeObject is not AnimatorController controller) return;
            for (int layer = 0; layer < controller.layers.Length; layer++)
            {
                foreach (ChildAnimatorState child in controller.layers[layer].stateMachine.states)
                {
                    string parameter = MotionTimeAnimator.TimeParameter(layer, child.state.name);
                    if (!Array.Exists(controller.parameters, each => each.name == parameter))
                        controller.AddParameter(parameter, AnimatorControllerParameterType.Float);
                    child.state.timeParameter = parameter;
                    child.state.timeParameterActive = true;
                    EditorUtility.SetDirty(child.state);
                }
            }
        }
    }
}
