// Package scenario runs scenario tests: Lua files that load a scene, let time pass and assert on what happens.
// It imports the root package and those below it.
//
// [Find] lists the test files under some paths, and [Run] runs one. What a test can call is listed in api.go.
package scenario
