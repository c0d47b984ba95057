using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Arcshot.Interop;
using static Arcshot.Tests.Expect;

namespace Arcshot.Tests
{
    public static class BindingTests
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private static MethodInfo[] Imports => typeof(Native).GetMethods(Declared).Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl)).ToArray();

        public static void LayoutsAndBitsAreRight() => Library.SelfCheck();

        public static void EveryImportIsFound() => Marshal.PrelinkAll(typeof(Native));

        public static void TheNativeLibraryIsThisVersion()
        {
            Equal(typeof(World).Assembly.GetName().Version.ToString(3), Library.Version.ToString());
            True(Library.BestIsa.IsSupported() && Library.SimulationVersion > 0);
            Equal("scalar box2d-2", $"{Isa.Scalar.Name()} {Integrator.Box2DV2.Name()}");
        }

        // Follows the calls in the compiled code, from whatever a user or the runtime can call.
        public static void EveryCFunctionHasAWayIn()
        {
            Dictionary<int, MethodBase> methods = typeof(World).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared)))
                .ToDictionary(method => method.MetadataToken);
            var waiting = new Stack<MethodBase>(methods.Values.Where(method => method.DeclaringType != typeof(Native)
                && (method.Name == ".cctor" || (method.DeclaringType.IsVisible && (method.IsPublic || method.IsFamily)))));
            var reached = new HashSet<int>();
            while (waiting.TryPop(out MethodBase method))
            {
                byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
                for (int i = 0; i + 4 < code.Length; i++)
                {
                    int token = BitConverter.ToInt32(code, i + 1);
                    bool isCall = code[i] is 0x28 or 0x6F or 0x73; // call, callvirt, newobj
                    if (isCall && methods.TryGetValue(token, out MethodBase callee) && reached.Add(token))
                    {
                        waiting.Push(callee);
                    }
                }
            }
            True(Imports.Length > 100);
            Equal("", string.Join(", ", Imports.Where(import => !reached.Contains(import.MetadataToken)).Select(import => import.Name)));
        }

        public static void NoImportTakesACallback() =>
            True(!Imports.SelectMany(import => import.GetParameters()).Any(parameter => typeof(Delegate).IsAssignableFrom(parameter.ParameterType)));

        public static void NewOptionsHoldTheDefaults()
        {
            Equal(-9.81f, default(MotionModel).Gravity.Y);
            var kind = new Kind { Radius = 2, [3] = Response.Bounce };
            Equal((1f, Constants.Unlimited, Response.Stop, Response.Bounce), (kind.TimeScale, kind.MaxBounces, kind[31], kind[3]));
            Equal(0f, new Kind { Restitution = 0 }.Restitution);
            Equal(OwnSettings.Radius | OwnSettings.Lifetime, new ProjectileSettings { Radius = 1, Lifetime = 2 }.Own);
        }
    }
}
