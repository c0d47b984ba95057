using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Color : IEquatable<Color>
    {
        public float r, g, b, a;
        public static Color clear => default;
        public static Color red => new Color { r = 1, a = 1 };
        public static Color green => new Color { g = 1, a = 1 };
        public static Color white => new Color { r = 1, g = 1, b = 1, a = 1 };
        public bool Equals(Color other) => (r, g, b, a) == (other.r, other.g, other.b, other.a);
        public override bool Equals(object obj) => obj is Color other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(r, g, b, a);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public sealed class LineRenderer : Component
    {
        internal readonly Vector3[] Points = new Vector3[4096];
        public bool useWorldSpace { get; set; }
        public int positionCount { get; set; }
        public float widthMultiplier { get; set; }
        public Material sharedMaterial { get; set; }
        public Color startColor { get; set; }
        public Color endColor { get; set; }
        public void SetPosition(int index, Vector3 position) => Points.AsSpan(0, positionCount)[index] = position;
    }

    public enum WeightedMode { None = 0, In = 1, Out = 2, Both = 3 }

    public enum WrapMode { Default = 0, Once = 1, Loop = 2, PingPong = 4, ClampForever = 8 }

    public struct Keyframe
    {
        public Keyframe(float time, float value, float inTangent, float outTangent) : this() =>
            (this.time, this.value, this.inTangent, this.outTangent) = (time, value, inTangent, outTangent);
        public float time { get; set; }
        public float value { get; set; }
        public float inTangent { get; set; }
        public float outTangent { get; set; }
        public WeightedMode weightedMode { get; set; }
    }

    public class AnimationCurve
    {
        private Keyframe[] sorted;
        public AnimationCurve(params Keyframe[] keys) => this.keys = keys;
        public WrapMode preWrapMode { get; set; } = WrapMode.ClampForever;
        public WrapMode postWrapMode { get; set; } = WrapMode.ClampForever;
        public int length => sorted.Length;
        public Keyframe this[int index] => sorted[index];

        // Each read is a new array.
        public Keyframe[] keys
        {
            get => (Keyframe[])sorted.Clone();
            set => sorted = value.OrderBy(key => key.time).ToArray();
        }

        public float Evaluate(float time)
        {
            int next = Array.FindIndex(sorted, key => key.time > time);
            if (next <= 0)
            {
                return sorted[next == 0 ? 0 : ^1].value;
            }
            (Keyframe a, Keyframe b) = (sorted[next - 1], sorted[next]);
            if (float.IsInfinity(a.outTangent) || float.IsInfinity(b.inTangent))
            {
                return a.value;
            }
            float span = b.time - a.time, t = (time - a.time) / span, u = 1 - t;
            return u * u * ((1 + 2 * t) * a.value + t * span * a.outTangent) + t * t * ((1 + 2 * u) * b.value - u * span * b.inTangent);
        }
    }

    public class Motion : Object { }

    public sealed class AnimationClip : Motion
    {
        internal readonly Dictionary<string, AnimationCurve> Curves = new Dictionary<string, AnimationCurve>();
        public bool legacy { get; set; }
        public void SetCurve(string relativePath, Type type, string propertyName, AnimationCurve curve) => Curves[propertyName] = curve;
    }

    public sealed class Animation : Behaviour
    {
        private readonly Dictionary<string, AnimationClip> clips = new Dictionary<string, AnimationClip>();
        internal AnimationClip Playing;
        public void AddClip(AnimationClip clip, string newName) => clips[newName] = clip;
        public bool Play(string animation) => clips.TryGetValue(animation, out Playing);
    }

    public struct UIVertex
    {
        public Vector3 position;
        public Color32 color;
    }
}
