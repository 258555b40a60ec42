// Package terrarium simulates game characters (NPCs) whose behaviour is written in Lua.
//
//   - Load a scene: [Load], [Options], [Bundled].
//   - Run it: [Sim.Step], [Sim.Run].
//   - Look at it: [Sim.NPC], [Sim.NPCs], [Sim.Eval], [Sim.Watches], [Sim.Listen], [Sim.Hash], [Sim.FindPath].
//   - Change it between ticks: [Sim.SetParam], [Sim.Set], [Sim.Send] and the other kinds of [Input].
//   - Keep it: [Sim.Save] and [Resume]; [Sim.Record], [Sim.SaveRecording] and [Replay].
//
// One scene and seed always give the same run. A Sim is for one goroutine at a time, and any number of
// them can run side by side. Package view shows one in a window, and package cmd/cli is the command line.
package terrarium
