using System;
using System.Numerics;
using static Arcshot.Tests.Expect;
using static Arcshot.Tests.Support;

namespace Arcshot.Tests
{
    public static class FeelTests
    {
        public static void SpringsTracksAndBatchesFollowACosine()
        {
            var spring = new Spring(SpringSpace.Scalar, 1);
            spring.Tune(Tuning.Frequency, 1, 0);
            spring.Retarget(0);
            TrackKey[] keys = spring.Bake(longest: 1);
            spring.Step(1.0 / 6);
            float[] position = { 1 };
            default(SpringBatch).Step(position, new float[1], new float[1], new[] { 1f }, new float[1], 1.0 / 6);
            Near(0.5, spring.Position.X);
            Near(0.5, position[0]);
            position[0] = 0; // undamped, it falls behind a steady target by speed sin(w t) / w
            default(SpringBatch).Follow(position, new float[1], new float[1], new[] { 1f }, new[] { 1f }, new float[1], 0.25);
            Near(1 - 2 / Math.PI, position[0]);
            Near(0.5, Track.Sample(keys, 7.0 / 6, Playback.Loop), 0.002);
            True(double.IsInfinity(spring.TimeToRest));
        }

        public static void ASpringIsDraggedAndThrown()
        {
            var spring = new Spring(SpringSpace.Vector3, V(1, 2, 3));
            spring.Hold(V(1, 2, 3), 0.5);
            spring.Hold(V(2, 2, 3), 0.5);
            True(spring.Held);
            spring.Release(0);
            spring.Nudge(V(0, 0, 4));
            Close(V(0, 0, 4), spring.Velocity.ToVector3());
            spring.SetRestDistance(0.01);
            spring.Step(spring.TimeToRest + 0.01);
            Equal((true, V(1, 2, 3)), (spring.Resting, spring.Position.ToVector3()));
            Equal(Quaternion.Identity, new Spring(SpringSpace.Rotation).Position.ToQuaternion());

            LinkEnd anchor = default, bob = new LinkEnd { Position = V(3, 0), Mass = 1 };
            new SpringLink { Length = 2, Ratio = 1 }.Step(ref anchor, ref bob, 10);
            Close(V(2, 0), bob.Position);
        }

        public static void TheClockStopsSlowsAndPauses()
        {
            Clock clock = Clock.Create();
            clock.SetScale(2);
            clock.HitStop(0.25);
            int slow = clock.Slow(new SlowMotion { Scale = 0.5, Duration = 9, Channels = 2 });
            clock.Step(1);
            Equal((1.5, 0.75), (clock.Read().Dt, clock.Read(1).Dt));
            True(clock.Cancel(slow));
            clock.Pause();
            Equal(0, clock.Read().Scale);
            clock.Resume();
            Equal(2, clock.Read(1).Scale);
        }

        public static void AShakeEndsAtZero()
        {
            var shaker = new Shaker(seed: 1);
            True(shaker.TryStart(new Shake { Type = ShakeType.Held }, out int id));
            shaker.Step(3.01);
            True(shaker.Position != Vector3.Zero && shaker.Stop(id));
            shaker.Step(1);
            Equal((Vector3.Zero, 0, false), (shaker.Position, shaker.Active, shaker.Stop(id)));
        }

        public static void TextMovesByItsPose()
        {
            TextEffect[] jitter = { default };
            Vector2[] rest = new Vector2[4], drawn = new Vector2[4];
            MovingText.Animate<Vector2>(jitter, 0.3, rest, drawn, clusters: new[] { 6 });
            ClusterPose pose = MovingText.Pose(jitter, 0.3, 6);
            Equal(new Vector2(pose.X, pose.Y), drawn[3]);
            Near(1.5, drawn[0].Length());
        }

        public static void ClustersHoldAccentsEmojiAndFlags()
        {
            const string Text = "e\u0301x\U0001F469\u200D\U0001F680\U0001F1F3\U0001F1F1\U0001F1EB\U0001F1F7\uD800";
            var clusters = new int[Text.Length];
            MovingText.NumberClusters(Text, clusters);
            Equal("00122222333344445", string.Concat(clusters));
        }

        public static void ALoanRespectsTheGamesOwnScale()
        {
            var loan = new TimeScaleLoan();
            float saved = loan.Apply(0.5f, 0);
            Equal(TimeScaleLoan.Stopped, saved);
            Equal(0, loan.Apply(0, 1)); // a menu saves the scale and pauses, and the stop runs out
            Equal(0.5f, loan.Apply(saved, 1));
            Equal(0.25f, loan.Apply(0.5f, 0.5));
            Equal(1, loan.Apply(2, 0.5));
            Equal(2, loan.Apply(1, 1));
        }

        public static void KeysForgetWhatIsGone()
        {
            var keys = new ObjectKeys<string>(name => name != "wall");
            ulong wall = keys.KeyOf("wall"), crate = keys.KeyOf("crate");
            for (int i = 0; i < 1000; i++)
            {
                keys.KeyOf($"shell {i}");
            }
            True(keys.Count <= 64 && keys.KeyOf("wall") == wall && keys.Find(wall) == "wall" && keys.Find(crate) == null);
        }
    }
}
