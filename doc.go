// Package terrarium simulates game characters (NPCs) whose behaviour is written in Lua.
//
//   - Start a scene: [Load] a file, or make a [New] one from Go values; [Options], [Bundled].
//   - Run it: [Sim.Step], [Sim.Run].
//   - Look at it: [Sim.NPC], [Sim.NPCs], [Sim.Eval], [Sim.Watches], [Sim.Listen], [Sim.Hash], [Sim.FindPath].
//   - Change it between ticks: [Sim.SetParam], [Sim.Set], [Sim.Send] and the other kinds of [Input].
//   - Run it inside a game: [Sim.AppendBodies], [Sim.AppendEvents], [Sim.SetBody], [Sim.AppendRequests], [Sim.Answer], [Sim.Bring].
//   - Outlive a script error: [Options].OnError, [Sim.Recover], [Sim.Errors].
//   - Keep it: [Sim.Save], [Resume] and [ResumePatched]; [Sim.SnapshotTo] and [Sim.Rewind]; [Sim.Record], [Sim.SaveRecording] and [Replay].
//
// One scene and seed always give the same run. A Sim is for one goroutine at a time, and any number of
// them can run side by side. Package view shows one in a window, and package cmd/cli is the command line.
package terrarium
