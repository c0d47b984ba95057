using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Arcshot.Tests
{
    // Runs each public static method of each class named *Tests. No test framework runs one build on both runtimes.
    internal static class Harness
    {
        private static int Main()
        {
            int passed = 0, failed = 0;
            foreach (Type type in typeof(Harness).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal)))
            {
                foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                {
                    try
                    {
                        Run(test);
                        passed++;
                    }
                    catch (TargetInvocationException error)
                    {
                        Console.WriteLine($"{type.Name}.{test.Name}: {error.InnerException}");
                        failed++;
                    }
                }
            }
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        // A class named Fixture can clean up after each test, and fail it.
        private static void Run(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
            }
            finally
            {
                Type.GetType("Arcshot.Tests.Fixture")?.GetMethod("Finish")?.Invoke(null, null);
            }
        }
    }

    internal static class Expect
    {
        internal static void True(bool condition, string problem = "not true", [CallerLineNumber] int line = 0)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"line {line}: {problem}");
            }
        }

        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0) =>
            True(Equals(expected, actual), $"expected {expected}, but got {actual}", line);

        internal static void Near(double expected, double actual, double tolerance = 1e-3, [CallerLineNumber] int line = 0) =>
            True(Math.Abs(expected - actual) <= tolerance, $"expected {expected}, but got {actual}", line);

        internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"line {line}: no {typeof(T).Name}");
        }

        internal static void Prints(string expected, Action action)
        {
            TextWriter console = Console.Out;
            using var printed = new StringWriter { NewLine = "\n" };
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            Console.SetOut(printed);
            try
            {
                action();
            }
            finally
            {
                Console.SetOut(console);
            }
            Equal(expected + "\n", printed.ToString());
        }

        internal static long BytesAllocatedBy(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
