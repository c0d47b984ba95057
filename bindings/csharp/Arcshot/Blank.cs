using System;
using System.Runtime.InteropServices;

namespace Arcshot
{
    // Gives defaults to a struct that C reads in place, and that starts with a float. One that is all
    // zeros is blank, and takes its defaults when it is first changed. If a change leaves it all zeros,
    // that float becomes -0 until the next change, so that a field which was set to 0 stays so.
    internal static class Blank
    {
        private const int NegativeZero = int.MinValue;

        internal static bool Is<T>(T value) where T : unmanaged => AreZeros(Words(ref value));

        // Comes before a change, and says whether it is the first.
        internal static bool Open<T>(ref T value) where T : unmanaged
        {
            Span<int> words = Words(ref value);
            if (words[0] == NegativeZero && AreZeros(words[1..]))
            {
                words[0] = 0;
                return false;
            }
            return AreZeros(words);
        }

        // Comes after a change.
        internal static void Close<T>(ref T value) where T : unmanaged
        {
            if (Is(value))
            {
                Words(ref value)[0] = NegativeZero;
            }
        }

        private static Span<int> Words<T>(ref T value) where T : unmanaged => MemoryMarshal.Cast<T, int>(MemoryMarshal.CreateSpan(ref value, 1));

        private static bool AreZeros(Span<int> words)
        {
            foreach (int word in words)
            {
                if (word != 0)
                {
                    return false;
                }
            }
            return true;
        }
    }
}
